"""Each form of question, from its words to its answer."""

import pytest

import cocite_local
from tests.support.graph import answers, planned, populate

FORMS = {
    # Roles and voices.
    "Who killed Hallbjorn?": "Runa",
    "Whom did Runa kill?": "Hallbjorn",
    "By whom was Hallbjorn slain?": "Runa",
    "Who was Hallbjorn killed by?": "Runa",
    "Who was killed by Runa?": "Hallbjorn",
    "Hallbjorn was murdered by whom?": "Runa",
    "Who was it that slew Hallbjorn?": "Runa",
    "Who was responsible for Hallbjorn's death?": "Runa",
    "At whose hands did Hallbjorn die?": "Runa",
    "Who killed Runa?": "",
    "Which companies has Caldrin taken over?": "Birchel Labs; Orvane",
    "What did Adaeze Obiora found?": "Caldrin",
    "Could you tell me who Peter Vidal married?": "Irene Rask",
    "Whom did Irene Rask marry?": "Peter Vidal",
    "Whom did Tormod support?": "Einar",
    "Whom did Einar support?": "",
    "Who had the support of Tormod?": "Einar",
    "Who gave support to Tormod?": "",
    # Copulas and nouns.
    "Which warrior killed Hallbjorn?": "Runa",
    "films written by Vera Holm": "The Last Harbour",
    "Who is the founder of Caldrin?": "Adaeze Obiora",
    "Who was Hallbjorn's killer?": "Runa",
    "What is Adaeze Obiora the founder of?": "Caldrin",
    "List the founders of Orvane.": "Irene Rask; Paul Rask",
    "What genre is Harbour?": "Comedy",
    "motto Caldrin, briefly": "Ever onward",
    "What is Caldrin's motto?": "Ever onward",
    "Whom does Caldrin audit?": "Quern Press",
    # When, where and how many.
    "When did Caldrin buy Orvane?": "2021-09-14",
    "In which month was Orvane acquired?": "2021-09",
    "When was Caldrin's purchase of Birchel Labs?": "2018-04-02",
    "When was Orvane founded?": "1999",
    "When was Caldrin founded?": "2001",
    "In what year was Irene Rask born?": "1970",
    "Where was Irene Rask born?": "Lucca",
    "In which city is Caldrin based?": "Lisbon",
    "Where are the headquarters of Orvane?": "Lisbon",
    "How many firms did Caldrin buy?": "2",
    "How many times did Denmark visit Peru?": "2",
    "How much does the Tern kettle cost?": "$42",
    "How tall is the Tern kettle?": "24 cm",
    "What costs 42 dollars?": "Tern kettle",
    "How many ships does Caldrin have?": "300",
    "Where is Caldrin?": "Lisbon",
    "Where is the Tern mill?": "Dalby",
    "How much is the Tern kettle?": "$42",
    "How much is the annual fee?": "$250",
    "When is the deadline?": "2027-03-14",
    "When is the annual fee?": "",
    # Dates, first and last, and other events.
    "Who visited Peru in March 2006?": "Mette Lorch; Police (Denmark)",
    "Before 9 March 2006, who visited Peru?": "Denmark",
    "Who visited Peru after 2006?": "Denmark",
    "Who visited Peru between 2006-03-10 and 2006-10?": "Police (Denmark)",
    "In Nov, the year of 2006, who visited Peru?": "Defense / Security Ministry (Norway)",
    "Who was the first to visit Peru in 2006?": "Mette Lorch",
    "When did Denmark visit Peru for the last time?": "2008-01-15",
    "After Mette Lorch, who first visited Peru?": "Police (Denmark)",
    "Who last visited Peru before Mette Lorch did?": "Denmark",
    "Who visited Peru in the same month as Mette Lorch?": "Police (Denmark)",
    "Which firm did Caldrin buy after Nerrin Systems bought Thrush Robotics?": "Orvane",
    "Who visited Peru after Gyda?": "",
    "Who was next to visit Peru after Mette Lorch?": "Police (Denmark)",
    "Who was first to visit Peru in 2006?": "Mette Lorch",
    "Who visited Peru on or before 2005-03-01?": "Denmark",
    "After buying Birchel Labs, what did Caldrin buy?": "Orvane",
    # Paths.
    "Who has Tove Aas starred with?": "Jon Brekke",
    "What other films did the director of Who We Were direct?": "The Last Harbour",
    "Who directed the films written by Vera Holm?": "Nils Ekdahl",
    "Where was the spouse of Peter Vidal born?": "Lucca",
    "What is Peter Vidal's wife's birthplace?": "Lucca",
    "Who founded the company that acquired Orvane in 2021?": "Adaeze Obiora",
    "Who founded the company that acquired Orvane in 2018?": "",
    "Which films have the same director as Who We Were?": "The Last Harbour",
    "Which firm is based in the same city as Caldrin?": "Orvane",
    "Who co-starred with Tove Aas?": "Jon Brekke",
    "With whom did Tove Aas co-star?": "Jon Brekke",
    "Who are Tove Aas's co-stars?": "Jon Brekke",
    "Who co-founded Orvane?": "Irene Rask; Paul Rask",
    "What are the genres of the films that share actors with Harbour?": "Drama",
    "Who starred in the films whose director also directed The Last Harbour?": "Lena Foss",
    "When were the films that Nils Ekdahl directed released?": "2011",
    "How many films did the director of Harbour write?": "1",
    # Wordings.
    "With whom did Mette Lorch want to hold negotiations?": "Peru",
    "Who announced their intention to meet with Peru?": "Mette Lorch",
    "Who made the first optimistic comments about Peru?": "Denmark",
    "Who spoke optimistically of Peru?": "Denmark",
    "Who gave Peru humanitarian aid?": "Denmark",
    "From whom did Peru receive humanitarian aid?": "Denmark",
    "Who attacked Peru with artillery?": "Gyda",
    # Names.
    "who killed HALLBJORN": "Runa",
    "Whom did Solveig's daughter kill?": "Hallbjorn",
    "Who killed Ironhand?": "Runa",
    "Who killed Ironhnad?": "Runa",
    "Who killed Hallbjron?": "Runa",
    "What did Dr. Obiora found?": "Caldrin",
    "What did Nerrin buy?": "Thrush Robotics",
    "When did the Danish police visit Peru?": "2006-03-20",
    "When did Norway's Department of Defence visit Peru?": "2006-11-02",
    "Who killed the son of Tormod?": "Einar",
    "Who killed Tormod?": "Oswin",
    "Who directed The Last Harbour?": "Nils Ekdahl",
    "who directed the last harbour": "Nils Ekdahl",
    "Who directed After Dark in 1999?": "Vera Holm",
    "Who directed Who We Were?": "Nils Ekdahl",
}


@pytest.mark.parametrize(("question", "expected"), FORMS.items())
def test_a_question_gets_its_answer(world, question, expected):
    assert answers(world, question) == expected


def test_each_database_gives_the_same_answers(storage):
    with cocite_local.open(**storage) as client:
        populate(client)
        assert {question: answers(client, question) for question in FORMS} == FORMS


@pytest.mark.parametrize(
    "question",
    [
        "Who killed Hallbjorn's son?",
        "Who killed Baldwin?",
        "Who killed Napoleon?",
        "Who did not kill Hallbjorn?",
        "Who never visited Peru?",
        "Who wanted to kill Hallbjorn?",
        "Who could kill Hallbjorn?",
        "Who will visit Peru?",
        "Who killed Hallbjorn with an axe?",
        "Who killed Hallbjorn and Tormod?",
        "Who killed for Hallbjorn?",
        "Where was Hallbjorn killed?",
        "How was Hallbjorn killed?",
        "Who did Caldrin buy Orvane from?",
        "Who sold Orvane?",
        "Which warrior did Runa kill?",
        "Which weapon killed Hallbjorn?",
        "Who is next to visit Peru?",
        "After visiting Denmark, who visited Peru?",
        "How much did Caldrin acquire?",
        "Which films did Caldrin acquire?",
        "Which director wrote The Last Harbour?",
        "Who visited Tavira?",
        "Who directed the first film written by Vera Holm?",
        "Who founded the firm that acquired the firm founded by the spouse of Peter Vidal?",
        "Did Runa kill Hallbjorn?",
        "Hallbjorn",
    ],
)
def test_a_word_that_is_not_accounted_for_gives_no_plan(world, question):
    response = planned(world, question)
    assert not response.HasField("plan")
    assert response.reason


def test_the_reason_names_the_word(world):
    assert "embassy" in planned(world, "Who visited Peru's embassy?").reason


def test_an_ambiguous_name_gives_its_candidates(world):
    assert planned(world, "What did Rask found?").ambiguous_names == ["Irene Rask", "Paul Rask"]
    assert "Irene Rask or Paul Rask" in world.ask("What did Rask found?").answer


def test_only_one_of_the_candidates_may_fit_the_question(world):
    assert answers(world, "Where was Rask born?") == "Lucca"


def test_a_wording_that_no_vocabulary_lists_is_found_by_meaning(world):
    assert answers(world, "Who toured Peru in 2005?") == "Denmark"


def test_a_long_question_is_left_to_the_passages(world):
    assert "more than 60 words" in planned(world, "Who killed " + "Hallbjorn " * 300).reason
