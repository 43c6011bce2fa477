"""The fitted scorer: what it must not be misled by, and its file."""

import json

import pytest

from cocite.v1 import synthesis_pb2 as pb
from cocite_models import ModelUnavailable, local_models
from cocite_synthesis.proposing.spans import whole_span
from cocite_synthesis.question import parse_question, to_the_point
from cocite_synthesis.scoring.scorer import WEIGHTS, load_scorer
from cocite_text.english.kinds import Kind
from tests.support.synthesis import request, synthesis

HIVES = (
    "Greta Voll kept 260 hives last summer. Her neighbour, Nils Aune, kept only 15.",
    "Nils Aune, a postman who kept just 15 hives, took the honey prize from Greta Voll.",
)


def witnesses(reply):
    return {side.value: [each.document_id for each in side.witnesses] for side in reply.sides}


def test_anothers_figure_is_no_witness(stub):
    assert witnesses(stub.Synthesize(request("How many hives did Voll keep?", *HIVES))) == {"260": ["d1"]}
    [agreeing] = witnesses(stub.Synthesize(request("How many hives did Aune keep?", *HIVES))).values()
    assert sorted(agreeing) == ["d1", "d2"]


def test_a_link_is_no_witness(stub):
    passages = ("The Eld lighthouse has five lamps.", "On the Eld lighthouse: https://example.org/five-lamps-at-eld")
    assert witnesses(stub.Synthesize(request("How many lamps does the Eld lighthouse have?", *passages))) == {
        "five": ["d1"]
    }


def test_a_favourite_is_not_a_winner(stub):
    passage = "Bookmakers make Tora Hals the favourite for next month's Varde regatta."
    assert stub.Synthesize(request("Who won the Varde regatta?", passage)).outcome == pb.OUTCOME_NO_ANSWER


def test_a_noun_that_looks_like_a_request_hides_no_dispute(stub):
    question, passages = (
        "When is the budget overview due?",
        [f"The budget overview is due on {n} May." for n in (3, 17)],
    )
    assert parse_question(question).kind is Kind.FACT
    reply = stub.Synthesize(request(question, *passages))
    assert (reply.outcome, sorted(reply.values)) == (pb.OUTCOME_DISPUTED, ["17 May", "3 May"])


def test_before_an_event_is_the_month_before_it_where_that_is_known(stub):
    passages = (
        "The fire was in October 2018.",
        "Bo Ek was the harbour master in 2017.",
        "Ada Lind was the harbour master from February 2018 until December 2019.",
    )
    assert stub.Synthesize(request("Who was the harbour master before the fire?", *passages)).values == ["Ada Lind"]


@pytest.mark.parametrize("question", ["How much is a pass at Tarn marina?", "how much is a pass at tarnvik marina"])
def test_another_of_the_same_kind_is_no_answer(stub, question):
    reply = stub.Synthesize(request(question, "Boats moor at Skarv marina all year. A day pass costs £9."))
    assert reply.answer.endswith("it is about Skarv marina.")


def test_a_sum_of_money_is_no_count(stub):
    passage = "Orla Glass sold $4 million of vases in 2020."
    assert not stub.Synthesize(request("How many vases did Orla Glass sell in 2020?", passage)).values


def test_a_post_is_not_its_holder(stub):
    passages = [f"Signed for Orla in {year} by the Chief Financial Officer." for year in (2020, 2021)]
    assert not stub.Synthesize(request("Who is Orla's CFO?", *passages)).values


def test_a_reference_number_is_no_count(stub):
    passages = [f"Eld Timber\nOrder number: {number}" for number in (512, 640)]
    assert not stub.Synthesize(request("How many orders are there from Eld Timber?", *passages)).values
    assert not stub.Synthesize(request("How many platforms does Eld have?", "Eld has rebuilt platform 4.")).values


@pytest.mark.parametrize(
    ("span", "text", "whole"),
    [
        ("June", "It is due on 9 June 2024.", "9 June"),
        ("Feb", "It is due by Feb. 5 at noon.", "Feb. 5"),
        ("1900–19", "He served 1900–1902.", "1900–1902"),
        ("$3", "It cost $3.1 million in all.", "$3.1 million"),
        ("2024", "It is due on 9 June 2024.", "2024"),
    ],
)
def test_a_span_does_not_cut_a_figure_or_a_day(span, text, whole):
    assert text[slice(*whole_span(text, text.index(span), text.index(span) + len(span)))] == whole


def test_an_acronym_is_read_as_the_name_that_it_stands_for(stub):
    passage = "Bo Ek is the Chief Executive Officer of Orla. Ada Lind is the Chief Technology Officer of Orla."
    assert stub.Synthesize(request("Who is the CTO of Orla?", passage)).values == ["Ada Lind"]


def test_a_list_in_lines_is_given_whole(stub):
    passage = "In May the yard launched these boats:\n• Petrel, a ketch;\n• Skua, a yawl; and\n• Tern."
    assert stub.Synthesize(request("Which boats did the yard launch in May?", passage)).values == [
        "Petrel",
        "Skua",
        "Tern",
    ]


def test_reasons_are_rivals_only_if_one_passage_denies_the_other(stub):
    passages = ["The inn closed because trade was poor.", "The inn closed because the roof fell in."]
    assert stub.Synthesize(request("Why did the inn close?", *passages)).outcome == pb.OUTCOME_ANSWERED
    passages[1] += " Trade was good that year."
    assert stub.Synthesize(request("Why did the inn close?", *passages)).outcome == pb.OUTCOME_DISPUTED


def test_a_higher_margin_abstains_more(tmp_path):
    with synthesis(tmp_path, answer_margin=40) as strict:
        reply = strict.Synthesize(request("How many hives did Voll keep?", *HIVES))
    assert (reply.outcome, "260 hives" in reply.nearest[0].quote) == (pb.OUTCOME_NO_ANSWER, True)


def test_the_trace_has_each_value_with_its_features_or_its_veto(stub):
    asked = request("Who killed Ketil?", "Tormund killed Ketil.", "It is rumoured that Ingolf killed Ketil.")
    fields = {"question": asked.question, "search_results": asked.search_results}
    trace = "\n".join(stub.FindAnswers(pb.FindAnswersRequest(**fields, include_trace=True)).trace)
    assert "READ: “Ingolf” in d2: vetoed, as it gives only a rumour" in trace
    assert "READ: “Tormund” in d1: 0.9" in trace and "entailment" in trace
    assert not stub.FindAnswers(pb.FindAnswersRequest(**fields)).trace


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("We talked for hours. " * 100 + "When was the mill built? Thanks!", "When was the mill built?"),
        ("Who built it? And when?", "Who built it? And when?"),
        ("mill " * 700 + "owner", "mill " * 58 + "owner"),
    ],
)
def test_a_long_question_is_cut_to_its_point(text, point):
    assert to_the_point(text) == point


def test_a_scorer_that_is_missing_or_was_fitted_for_another_model_is_refused(tmp_path):
    path, fitted = tmp_path / "weights.json", json.loads(WEIGHTS.read_text())
    with pytest.raises(ModelUnavailable, match=r"weights\.json.*make fit"):
        load_scorer(local_models(), path)
    path.write_text(json.dumps(fitted | {"models": fitted["models"] | {"reader": "other/reader@1"}}))
    with pytest.raises(ModelUnavailable, match="it was fitted for other/reader@1"):
        load_scorer(local_models(), path)
    with pytest.raises(ModelUnavailable, match="no weight for 'colour'"):
        load_scorer(local_models()).reading.logit({"colour": 1.0})


def test_whoever_says_i_can_be_the_answer(stub):
    talk = (
        "Host: And the harbour charts?\nSanna Leivo: Those took years. I drew the harbour charts, all forty of them.\n"
        "Host: Remarkable."
    )
    assert stub.Synthesize(request("Who drew the harbour charts?", talk)).values == ["Sanna Leivo"]


def test_a_figure_of_another_place_is_no_answer(stub):
    texts = "A small pit at Aldra stays open.", "The council met on Monday. Tarnby has 4,100 inhabitants and a school."
    assert stub.Synthesize(request("How many inhabitants does Aldra have?", *texts)).outcome == pb.OUTCOME_NO_ANSWER


def test_a_rival_name_is_shown(stub):
    texts = (
        "The mayor came with his wife, Karin, and their sons.",
        "The mayor and his wife Britta have two sons, and live by the harbour.",
    )
    reply = stub.Synthesize(request("What is the name of the mayor's wife?", *texts))
    assert {side.value for side in reply.sides} == {"Karin", "Britta"}


def test_a_namesake_with_an_initial_is_no_witness(stub):
    texts = ("Karla Moen won the vote for harbour master.", "Ida K. Moen narrowly won the vote for harbour master.")
    reply = stub.Synthesize(request("Who won the vote for harbour master?", *texts))
    assert witnesses(reply) == {"Karla Moen": ["d1"], "Ida K. Moen": ["d2"]}
