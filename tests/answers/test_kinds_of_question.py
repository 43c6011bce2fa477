"""Lists, views, decisions, summaries, times and two steps, from passages, with the real models."""

import pytest

from cocite.v1 import synthesis_pb2 as pb
from cocite_models import local_models
from cocite_synthesis.answering.lists import items_around
from cocite_synthesis.checking.particulars import missing_names
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.speech import as_reported
from cocite_synthesis.question import parse_question
from cocite_synthesis.scoring.context import Context
from cocite_text.english.kinds import Kind, description_in, kind_of_question
from tests.support.synthesis import request


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Which firm owns the mill?", Kind.FACT),
        ("What was the firm's revenue?", Kind.FACT),
        ("What were sales in May?", Kind.FACT),
        ("What makes the dough rise?", Kind.WHY),
        ("Which ports does the ferry serve?", Kind.LIST),
        ("What serves as the town's archive?", Kind.FACT),
        ("What belongs to the mill?", Kind.FACT),
        ("What ports in Orla are closed?", Kind.LIST),
        ("What are the ports in Orla?", Kind.LIST),
        ("List all tenants in the building.", Kind.LIST),
        ("List all tenants.", Kind.LIST),
        ("Name the owner.", Kind.FACT),
        ("How did the union feel about the sale?", Kind.OPINION),
        ("What was decided about the roof?", Kind.DECISION),
        ("Give me the gist of the minutes.", Kind.SUMMARY),
        ("Which sources say that the mill burned?", Kind.YES_OR_NO),
        ("Can you tell me about the mill?", Kind.SUMMARY),
    ],
)
def test_a_questions_form_gives_its_kind(question, kind):
    assert kind_of_question(question) is kind


@pytest.mark.parametrize(
    ("question", "description"),
    [
        ("Where did the founder of Bank of Orla study?", "the founder of Bank of Orla"),
        ("Which ward did the head of the inquiry represent on the council?", "the head of the inquiry"),
        ("Where was the woman who built the mill born?", "the woman who built the mill"),
        ("Who is the founder of Orla Glass?", ""),
        ("When did the price of fuel rise?", ""),
    ],
)
def test_a_person_who_is_described_is_a_first_step(question, description):
    assert description_in(question) == description


@pytest.mark.parametrize(
    ("value", "sentence", "items"),
    [
        ("Bergen", "It calls at Oslo, Bergen, Bodo and Narvik in summer.", ["Oslo", "Bergen", "Bodo", "Narvik"]),
        ("oats, rye", "They grow oats, rye and winter wheat.", ["oats", "rye", "winter wheat"]),
        ("Lucca, Italy", "She was born in Lucca, Italy.", ["Lucca, Italy"]),
        ("Ada Lind", "The prize went to Ada Lind, who thanked the jury and left.", ["Ada Lind"]),
    ],
)
def test_a_span_grows_to_its_whole_enumeration(value, sentence, items):
    assert items_around(value, sentence) == items


def test_a_list_is_gathered_across_documents_with_each_item_once(stub):
    passages = (
        "The Sula ferry serves the ports of Varde, Holmby and Eld.",
        "The Sula ferry also serves Eld and Skarv.",
    )
    reply = stub.Synthesize(request("Which ports does the Sula ferry serve?", *passages))
    assert (reply.outcome, sorted(reply.values)) == (pb.OUTCOME_ANSWERED, ["Eld", "Holmby", "Skarv", "Varde"])
    assert {side.value: side.origin_count for side in reply.sides}["Eld"] == 2


@pytest.mark.parametrize("question", ["List all witnesses.", "Who are the witnesses?"])
def test_a_list_is_gathered_from_documents_that_name_one_item_each(stub, question):
    passages = (
        "The court heard the witness Omar Diaz on Monday.",
        "An expert witness, Greta Sol, spoke on the brakes.",
        "Lev Marin, a reluctant witness, said little. The usher was Bob Hay.",
    )
    assert sorted(stub.Synthesize(request(question, *passages)).values) == ["Greta Sol", "Lev Marin", "Omar Diaz"]


INTERVIEW = (
    "Host: What about the new tram line?\n\nIda Moen: The tram line is a waste of money. It will never pay its way.\n\n"
    "Host: And the weather?\n\nIda Moen: It has rained for most of the week here.",
    {"date": "2024-03-02"},
)


def test_a_view_comes_with_who_gave_it_and_when(stub):
    reply = stub.Synthesize(request("What does Ida Moen think of the tram line?", INTERVIEW))
    assert "2 March 2024: " in reply.answer
    assert "Ida Moen: The tram line is a waste of money. It will never pay its way." in reply.answer
    assert "rained" not in reply.answer


@pytest.mark.parametrize(
    "question",
    [
        "What does Ida Moen think about Brexit?",
        "What does Ida Moen think about beekeeping?",
        "Does Ida Moen keep bees?",
    ],
)
def test_a_missing_topic_is_no_answer_however_near_the_passage(stub, question):
    assert stub.Synthesize(request(question, INTERVIEW)).outcome == pb.OUTCOME_NO_ANSWER


def test_another_role_is_no_answer(stub):
    passage = "Ida Moen is the chief executive of Orla Glass."
    assert not stub.Synthesize(request("Who is the chief financial officer of Orla Glass?", passage)).values
    assert stub.Synthesize(request("Who runs Orla Glass?", passage)).values == ["Ida Moen"]


def test_the_last_word_on_a_decision_comes_first(stub):
    early = ("The board agreed to repair the chapel roof with slate.", {"date": "2023-02-01"})
    late = ("The board decided to postpone the repair of the chapel roof.", {"date": "2023-09-01"})
    answer = stub.Synthesize(request("What did the board decide about the chapel roof?", early, late)).answer
    assert answer.index("postpone") < answer.index("slate")


def test_a_summary_of_a_named_document_leaves_others_out_and_does_not_repeat_itself(stub):
    minutes = (
        "The harbour board approved a new pier at Varde. The harbour board approved the new pier at Varde today. "
        "Dredging for the pier will cost two million crowns.",
        {"title": "Harbour minutes"},
    )
    answer = stub.Synthesize(
        request("Summarise the harbour minutes.", minutes, "The choir sang at the harbour fair on Sunday.")
    ).answer
    assert (answer.count("approved"), "Dredging" in answer, "choir" in answer) == (1, True, False)


CAREER = (
    "Per Dahl is a footballer. In 1998 he joined Brattvik. In 2004 he moved to Solheim United, and he retired in 2008."
)


@pytest.mark.parametrize(
    ("stretch", "values"), [("between 2004 and 2008", ["Solheim United"]), ("from Mar 1970 to Jun 1975", [])]
)
def test_a_stretch_of_time_gets_the_value_that_held_then(stub, stretch, values):
    assert stub.Synthesize(request(f"Which club did Per Dahl play for {stretch}?", CAREER)).values == values


def test_a_time_that_is_given_by_an_event_is_found_first(stub):
    passages = (
        "The merger took place in 2015.",
        "In 2014 Orla Glass had 90 staff.",
        "In 2016 Orla Glass had 210 staff.",
    )
    reply = stub.Synthesize(request("How many staff did Orla Glass have before the merger?", *passages))
    assert (reply.values, reply.notes) == (["90"], ["Read as: How many staff did Orla Glass have in 2014?"])


def test_two_steps_cite_both(stub):
    passages = (
        "Orla Glass was started by Ada Lind in a shed.",
        "Ada Lind studied at Uppsala.",
        "Bo Ek studied at Lund.",
    )
    reply = stub.Synthesize(request("Where did the founder of Orla Glass study?", *passages))
    assert (reply.values, [citation.document_id for citation in reply.citations]) == (["Uppsala"], ["d2", "d1"])


def test_a_noun_stands_for_the_name_that_ends_in_it(stub):
    reply = stub.Synthesize(request("When was the mill built?", "Eld Sawmill was built in 1871. The mill cut oak."))
    assert reply.values == ["1871"]


def test_talk_is_quoted_with_the_replies_and_without_the_murmurs(stub):
    talk = (
        "Site Manager: Next we come to the plans for the loading dock.\nLead Engineer: Mm-hmm, okay.\n"
        "Lead Engineer: The ramp must be two metres wider for the lorries.\nSite Manager: Right, yeah."
    )
    reply = stub.Synthesize(request("Summarise the discussion about the loading dock.", talk))
    assert "two metres wider" in reply.answer
    assert "Mm-hmm" not in reply.answer and "yeah" not in reply.answer


@pytest.mark.parametrize(
    ("evidence", "missing"),
    [("They joined Orla Works.", ("Tarn Works",)), ("The Works hired.", ()), ("It was Tarn that hired.", ())],
)
def test_a_name_is_not_given_by_another_firm_of_the_same_trade(evidence, missing):
    assert missing_names("Who joined Tarn Works?", evidence, lambda word: word.lower() == "works") == missing


@pytest.mark.parametrize(
    ("evidence", "missing"),
    [("Ida Moen was born in Lund.", ("Ida Brattli",)), ("In May, Ida was born in Lund.", ()), ("So Brattli was.", ())],
)
def test_a_name_is_not_given_by_another_person_of_the_same_first_name(evidence, missing):
    assert missing_names("Where was Ida Brattli born?", evidence, lambda word: False) == missing


@pytest.mark.parametrize(
    ("name", "evidence", "is_given"),
    [
        ("Aldra", "Tarn has a harbour.", False),
        ("Ida Thorne", "Tarn has it now.", False),
        ("Inland Tramways", "It went to I.T. in May.", True),
        ("Inland Tramways", "It went to IT in May.", True),
    ],
)
def test_a_small_word_is_no_acronym_of_a_name(name, evidence, is_given):
    assert missing_names(f"What does {name} own?", evidence, lambda word: False) == (() if is_given else (name,))


@pytest.mark.parametrize(
    ("passage", "fitting", "opposite"),
    [
        (
            "Ferry fares fell in May because fuel was cheap.",
            "Why did ferry fares fall in May?",
            "Why did ferry fares rise in May?",
        ),
        (
            "The judge said that the tenants were entitled to use the garden.",
            "What did the judge say that the tenants were entitled to do?",
            "What did the judge say that the tenants were not entitled to do?",
        ),
        (
            "Otters are found in the rivers Eld, Varde and Tarn.",
            "Which rivers are otters found in?",
            "Which rivers are otters not found in?",
        ),
    ],
)
def test_a_sentence_that_says_the_opposite_is_no_answer(stub, passage, fitting, opposite):
    outcomes = [stub.Synthesize(request(question, passage)).outcome for question in (fitting, opposite)]
    assert outcomes == [pb.OUTCOME_ANSWERED, pb.OUTCOME_NO_ANSWER]


def test_a_reading_that_is_only_punctuation_is_passed_over(stub):
    assert stub.Synthesize(request("What does the mill grind?", "The mill grinds rye.", "It grinds: ...")).values == [
        "rye"
    ]


def test_the_quote_runs_on_to_the_sentence_that_tells_what_the_named_person_did(stub):
    life = "Ida Moen is a potter from Lund. Her first kiln was small. She later designed the Varde Fountain. It leaks."
    reply = stub.Synthesize(request("Who designed the Varde Fountain?", life))
    assert (reply.values, reply.citations[0].quote) == (["Ida Moen"], life.removesuffix(" It leaks."))


def test_a_text_need_not_repeat_its_title(stub):
    text = "Winter Harbour is a film about fishing. It was shot in a month. The music was composed by Per Dahl."
    assert stub.Synthesize(request("Who composed Winter Harbour?", (text, {"title": "Winter Harbour"}))).values == [
        "Per Dahl"
    ]


def test_a_sentence_without_a_time_is_of_the_one_before(stub):
    text = "Orla Glass opened a second kiln in 2022. Its revenue reached a record of $18 million."
    values = [
        stub.Synthesize(request(f"What was Orla Glass's revenue in {year}?", text)).values for year in (2022, 2021)
    ]
    assert values == [["$18 million"], []]


def test_i_is_the_speaker_of_a_long_turn():
    turn = "Ida Moen: The hall was cold. I'm mending my loom.\nHost: I am glad."
    source = Source("C1", Chunk("talk", turn))
    said = [as_reported(sentence) for sentence in source.sentences[1:]]
    assert said == ["Ida Moen is mending Ida Moen's loom.", "Host: Host is glad."]


def test_a_figure_is_looked_for_in_the_passages_that_were_passed_over(stub):
    notices = [f"Tenants must return the {thing} keys to the porter when a lease ends." for thing in "ABCDEFG"]
    passages = [*notices, "Once a lease ends, tenants have 14 days to hand their keys back."]
    of_one_document = [(text, {"source_id": "rules"}) for text in passages]
    asked = request("How long do tenants have to return the keys when a lease ends?", *of_one_document)
    assert stub.Synthesize(asked).values == ["14 days"]


def test_a_year_is_answered_by_the_stretch_that_holds_it(stub):
    terms = (
        "Ida Moen chaired the club from May 2001 until June 2005. Per Lind chaired the club from July 2005 until "
        "March 2011. Eva Holm chaired the club from April 2011 until 2016."
    )
    assert stub.Synthesize(request("Who chaired the club in 2008?", terms)).values == ["Per Lind"]
    assert stub.Synthesize(request("Who chaired the club in 1990?", terms)).values == []


def test_a_colon_may_open_a_reason(stub):
    passage = "The summer regatta was never held: a storm had wrecked the jetty."
    [reason] = stub.Synthesize(request("Why was the summer regatta never held?", passage)).values
    assert "wrecked the jetty" in reason


@pytest.mark.parametrize(
    ("name", "understood"), [("Orla", ["Orla"]), ("Orla Ltd", ["Orla Ltd"]), ("Orla Skua", []), ("Petrel", [])]
)
def test_only_a_documents_own_subject_is_understood_where_it_is_left_out(name, understood):
    texts = ["This model has six berths.", "The first was Petrel.", *(f"Then Orla sold {n} boats." for n in range(4))]
    sources = [Source("", Chunk("boats", text)) for text in texts]
    context = Context(
        parse_question(f"How many berths does {name} have?"), sources, local_models().checker.is_common_word
    )
    assert context.names_understood_in(sources[0].whole) == understood
