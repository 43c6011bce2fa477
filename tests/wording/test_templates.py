import pytest

from cocite.v1 import common_pb2 as common
from cocite.v1 import resolver_pb2 as pb
from cocite_synthesis.api.result_messages import resolved_from
from cocite_synthesis.api.side_messages import fact_from
from cocite_synthesis.model.answers import Outcome
from cocite_synthesis.sides.tally import as_resolved
from cocite_synthesis.writing import statements
from cocite_synthesis.writing.templates import word_result


def fact(subject, predicate, object, *, sources=("a",), status="ACCEPTED", end=9, **triplet):
    return common.KnownFact(
        fact_id=subject + predicate + object,
        triplet={"subject": subject, "predicate": predicate, "object": object, **triplet},
        tier=common.TIER_BRONZE,
        status=f"FACT_STATUS_{status}",
        origin_count=1,
        evidence=[{"document_id": each, "origin": each[0], "quote": subject + object, "end": end} for each in sources],
    )


def item(name, known, **fields):
    return pb.AnswerItem(
        canonical_name=name, facts=[known], tier=known.tier, status=known.status, origin_count=1, **fields
    )


def event(*triplet):
    return pb.AnswerEvent(fact=fact(*triplet))


def word(answer_type, **fields):
    result = resolved_from(
        pb.AnswerResult(answer_type=f"ANSWER_TYPE_{answer_type}", confidence="CONFIDENCE_LOW", **fields)
    )
    return word_result(result, as_resolved(result), is_weighed=False)


def statement(known):
    return statements.statement(fact_from(known))


def test_other_origins_are_cited_before_reprints():
    killed = fact("Runa", "killed", "Hallbjorn", sources=("a1", "a2", "a3", "b", "c"))
    killed.evidence[0].anchor.page = 5
    answer = word("ENTITY", agents=[item("Runa", killed)])
    assert answer.text == "Runa killed Hallbjorn [C1][Page 5][C2][C3] (Bronze, 1 origin, low confidence)."
    assert [citation.document_id for citation in answer.citations] == ["a1", "b", "c"]


def test_a_dispute_gives_each_side():
    sides = [item(place, fact("Irene", "was born in", place, status="DISPUTED")) for place in ("Lucca", "Namur")]
    answer = word("ENTITY", patients=sides)
    assert (answer.outcome, answer.values) == (Outcome.DISPUTED, ("Lucca", "Namur"))
    assert answer.text.startswith("Sources disagree: by one account, Irene was born in Lucca [C1]")
    assert "By another account, Irene was born in Namur [C2]" in answer.text


def test_a_loser_is_mentioned_but_is_no_value():
    loser = fact("Irene", "was born in", "Namur", status="OVERRULED")
    answer = word("ENTITY", patients=[item("Lucca", fact("Irene", "was born in", "Lucca"), rivals=[loser])])
    assert answer.values == ("Lucca",)
    assert answer.text.endswith("By an overruled account, Irene was born in Namur [C2] (Bronze, 1 origin).")


def test_events_are_listed_after_their_anchor():
    answer = word(
        "EVENT_LIST",
        anchor=event("Runa", "killed", "Hallbjorn"),
        temporal_order=pb.TEMPORAL_ORDER_AFTER,
        events=[event("Runa", "crowned", "Einar")],
    )
    assert answer.text == "After Runa killed Hallbjorn [C1] (Bronze, low confidence):\n1. Runa crowned Einar [C2]."


def test_what_is_merely_earlier_or_later_is_not_worded_as_a_cause():
    chain = [{"event": event("Tormod", "vowed", "to guard it")}, {"event": event("Tormod", "supported", "Einar")}]
    assert "no cause, but earlier Tormod vowed to guard it [C2]" in word("CHAIN", chain=chain).text
    assert "Einar “because he was paid” [C1]" in word("CHAIN", chain=chain[1:], stated_cause="because he was paid").text
    gain = item("Einar", fact("Solveig", "crowned", "Einar"), merely_follows=True)
    assert "nothing ties the two" in word("ENTITY", beneficiaries=[gain]).text


def test_a_name_cannot_pose_as_a_citation():
    assert "[C7]" not in word("ENTITY", agents=[item("x", fact("Runa [C7]", "killed", "Hallbjorn"))]).text


@pytest.mark.parametrize(
    ("predicate", "fields", "clause"),
    [
        ("directed_by", {}, "A was directed by B"),
        ("is", {"negated": True}, "A is not B"),
        ("acquired", {"negated": True}, "it is not so that A acquired B"),
        ("acquired", {"time": "2006-03-09"}, "A acquired B on 9 March 2006"),
    ],
)
def test_an_imported_claim_reads_as_a_clause(predicate, fields, clause):
    assert statement(fact("A", predicate, "B", end=0, **fields)) == clause


@pytest.mark.parametrize(
    ("label", "fields", "clause"),
    [
        ({"noun": "price"}, {}, "the price of A is B"),
        ({"noun": "price"}, {"status": "SUPERSEDED"}, "the price of A was B"),
        ({"noun": "authors"}, {"negated": True}, "the authors of A are not B"),
        ({"verb": "paid a call on"}, {"time": "2006"}, "A paid a call on B in 2006"),
        ({}, {}, "A has “field” recorded as B"),
    ],
)
def test_a_label_is_worded_by_its_part_of_speech(label, fields, clause):
    known = fact("A", "field", "B", end=0, **fields)
    known.MergeFrom(common.KnownFact(**label))
    assert statement(known) == clause


def test_a_quote_can_show_that_a_predicate_is_a_noun():
    known = fact("Tay Viaduct", "span", "300 metres")
    known.evidence[0].quote = "The span of Tay Viaduct is 300 metres."
    assert statement(known) == "the span of Tay Viaduct is 300 metres"


def test_tense_and_preposition_suit_the_time():
    assert statement(fact("A", "was born on", "1950")) == "A was born in 1950"
    assert statement(fact("A", "is the mayor of", "B", time="2015")) == "A was the mayor of B in 2015"


def test_a_common_noun_keeps_its_article():
    triplet = common.Triplet(subject="annual fee", predicate="stands at", object="$250")
    evidence = common.Evidence(quote="The annual fee is $250.", end=23)
    assert statement(common.KnownFact(triplet=triplet, evidence=[evidence])) == "the annual fee stands at $250"
