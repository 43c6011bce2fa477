"""Each form of question, from its words to its answer."""

import pytest

import cocite_local
from tests.support.graph import answers, planned, populate

FORMS = {
    # Roles and voices.
    "Who killed Halvard?": "Ragna",
    "Whom did Ragna kill?": "Halvard",
    "By whom was Halvard slain?": "Ragna",
    "Who was Halvard killed by?": "Ragna",
    "Who was killed by Ragna?": "Halvard",
    "Halvard was murdered by whom?": "Ragna",
    "Who was it that slew Halvard?": "Ragna",
    "Who was responsible for Halvard's death?": "Ragna",
    "At whose hands did Halvard die?": "Ragna",
    "Who killed Ragna?": "",
    "Which companies has Corvane taken over?": "Bluefin Labs; Ostrel",
    "What did Amara Okafor found?": "Corvane",
    "Could you tell me who Peter Voss married?": "Ines Roy",
    "Whom did Ines Roy marry?": "Peter Voss",
    # Copulas and nouns.
    "Who is the founder of Corvane?": "Amara Okafor",
    "Who was Halvard's killer?": "Ragna",
    "What is Amara Okafor the founder of?": "Corvane",
    "List the founders of Ostrel.": "Ines Roy; Paul Roy",
    "What genre is Harbour?": "Comedy",
    "What is Corvane's motto?": "Ever onward",
    "Whom does Corvane audit?": "Quill Press",
    # When, where and how many.
    "When did Corvane buy Ostrel?": "2021-09-14",
    "In which month was Ostrel acquired?": "2021-09",
    "When was Corvane's purchase of Bluefin Labs?": "2018-04-02",
    "When was Ostrel founded?": "1999",
    "When was Corvane founded?": "2001",
    "In what year was Ines Roy born?": "1970",
    "Where was Ines Roy born?": "Lyon",
    "In which city is Corvane based?": "Leeds",
    "Where are the headquarters of Ostrel?": "Leeds",
    "How many firms did Corvane buy?": "2",
    "How many times did Denmark visit Peru?": "2",
    "How much does the Tern kettle cost?": "$42",
    "How tall is the Tern kettle?": "24 cm",
    "What costs 42 dollars?": "Tern kettle",
    "How many ships does Corvane have?": "300",
    # Dates, first and last, and other events.
    "Who visited Peru in March 2006?": "Maja Lind; Police (Denmark)",
    "Before 9 March 2006, who visited Peru?": "Denmark",
    "Who visited Peru after 2006?": "Denmark",
    "Who visited Peru between 2006-03-10 and 2006-10?": "Police (Denmark)",
    "In Nov, the year of 2006, who visited Peru?": "Defense / Security Ministry (Norway)",
    "Who was the first to visit Peru in 2006?": "Maja Lind",
    "When did Denmark visit Peru for the last time?": "2008-01-15",
    "After Maja Lind, who first visited Peru?": "Police (Denmark)",
    "Who last visited Peru before Maja Lind did?": "Denmark",
    "Who visited Peru in the same month as Maja Lind?": "Police (Denmark)",
    "Which firm did Corvane buy after Norvik Systems bought Talon Robotics?": "Ostrel",
    "Who visited Peru after Gudrun?": "",
    # Paths.
    "Who directed the films written by Vera Holm?": "Nils Ekdahl",
    "Where was the spouse of Peter Voss born?": "Lyon",
    "What is Peter Voss's wife's birthplace?": "Lyon",
    "Who founded the company that acquired Ostrel in 2021?": "Amara Okafor",
    "Who founded the company that acquired Ostrel in 2018?": "",
    "Which films have the same director as Who We Were?": "The Last Harbour",
    "Which firm is based in the same city as Corvane?": "Ostrel",
    "Who co-starred with Tove Aas?": "Jon Brekke",
    "With whom did Tove Aas co-star?": "Jon Brekke",
    "Who are Tove Aas's co-stars?": "Jon Brekke",
    "Who co-founded Ostrel?": "Ines Roy; Paul Roy",
    "What are the genres of the films that share actors with Harbour?": "Drama",
    "Who starred in the films whose director also directed The Last Harbour?": "Lena Foss",
    "When were the films that Nils Ekdahl directed released?": "2011",
    "How many films did the director of Harbour write?": "1",
    # Wordings.
    "With whom did Maja Lind want to hold negotiations?": "Peru",
    "Who announced their intention to meet with Peru?": "Maja Lind",
    "Who made the first optimistic comments about Peru?": "Denmark",
    "Who spoke optimistically of Peru?": "Denmark",
    "Who gave Peru humanitarian aid?": "Denmark",
    "From whom did Peru receive humanitarian aid?": "Denmark",
    "Who attacked Peru with artillery?": "Gudrun",
    # Names.
    "who killed HALVARD": "Ragna",
    "Whom did Sunniva's daughter kill?": "Halvard",
    "Who killed Ironhand?": "Ragna",
    "Who killed Ironhnad?": "Ragna",
    "Who killed Halvrad?": "Ragna",
    "What did Dr. Okafor found?": "Corvane",
    "What did Norvik buy?": "Talon Robotics",
    "When did the Danish police visit Peru?": "2006-03-20",
    "When did Norway's Department of Defence visit Peru?": "2006-11-02",
    "Who killed the son of Torvald?": "Eirik",
    "Who killed Torvald?": "Osmund",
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
        "Who killed Halvard's son?",
        "Who killed Berengar?",
        "Who killed Napoleon?",
        "Who did not kill Halvard?",
        "Who never visited Peru?",
        "Who wanted to kill Halvard?",
        "Who could kill Halvard?",
        "Who will visit Peru?",
        "Who killed Halvard with an axe?",
        "Who killed Halvard and Torvald?",
        "Who killed for Halvard?",
        "Where was Halvard killed?",
        "How was Halvard killed?",
        "Who did Corvane buy Ostrel from?",
        "Who sold Ostrel?",
        "How much did Corvane acquire?",
        "Which films did Corvane acquire?",
        "Which director wrote The Last Harbour?",
        "Who visited Tessel?",
        "Who directed the first film written by Vera Holm?",
        "Who founded the firm that acquired the firm founded by the spouse of Peter Voss?",
        "Did Ragna kill Halvard?",
        "Halvard",
    ],
)
def test_a_word_that_is_not_accounted_for_gives_no_plan(world, question):
    response = planned(world, question)
    assert not response.HasField("plan")
    assert response.reason


def test_the_reason_names_the_word(world):
    assert "embassy" in planned(world, "Who visited Peru's embassy?").reason


def test_an_ambiguous_name_gives_its_candidates(world):
    assert planned(world, "What did Roy found?").ambiguous_names == ["Ines Roy", "Paul Roy"]
    assert "Ines Roy or Paul Roy" in world.ask("What did Roy found?").answer


def test_only_one_of_the_candidates_may_fit_the_question(world):
    assert answers(world, "Where was Roy born?") == "Lyon"


def test_a_wording_that_no_vocabulary_lists_is_found_by_meaning(world):
    assert answers(world, "Who toured Peru in 2005?") == "Denmark"


def test_a_long_question_is_left_to_the_passages(world):
    assert "more than 60 words" in planned(world, "Who killed " + "Halvard " * 400).reason
