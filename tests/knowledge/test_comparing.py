"""Comparing statements, with the real models."""

import pytest

from cocite_knowledge.comparing import ALIKE, Relationship, compare, likeness
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import ConflictType, Statement
from cocite_models import local_models

SAME, COMPATIBLE = Relationship.SAME, Relationship.COMPATIBLE
NEGATION, OPPOSITE, CONTRADICTION, POSSIBLE = ConflictType


class NoModel:
    def judge(self, pairs):
        pytest.fail(f"the model was asked about {pairs}")


def outcome(one, other, entailer, vocabulary="", aliases=()):
    one, other = (Statement(*text.split("|")) for text in (one, other))
    rules = Rules(vocabulary, aliases), entailer
    comparison = compare(one, other, *rules)
    assert comparison == compare(other, one, *rules)
    assert (comparison.relationship is Relationship.CONFLICT) == (comparison.conflict_type is not None)
    return comparison.conflict_type or comparison.relationship


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Caldrin Ltd|bought|Orvane", "ORVANE|was acquired by|Caldrin", SAME),
        ("Caldrin|revenue|$2.5 million", "Caldrin|turnover|USD 2,500,000", SAME),
        ("Irene Rask|married|Peter Vidal", "Vidal, Peter|is married to|Irene Rask", SAME),
        ("Tavira|exports|salt and iron", "Tavira|exports|iron and salt", SAME),
        ("Caldrin|bought|Orvane", "Caldrin|did not acquire|Orvane", NEGATION),
        ("Clarox|is|safe", "Clarox|is|not safe", NEGATION),
        ("Clarox|is|safe", "Clarox|is|No longer safe", NEGATION),
        ("Clarox|is not|safe", "Clarox|is|not safe", SAME),
        ("Permit 7|status|approved", "Permit 7|status|Not yet approved", NEGATION),
        ("Clarox|is|safe", "Clarox|is|unsafe", OPPOSITE),
        ("Ashby|approved|the merger", "Ashby|rejected|the merger", OPPOSITE),
        ("Nestegg|interest rate|5%", "Nestegg|interest rate|15%", CONTRADICTION),
        ("Irene Rask|was born in|Lucca", "Irene Rask|birthplace|Namur", CONTRADICTION),
        ("Irene Rask|is the CEO of|Caldrin", "Peter Vidal|is the chief executive of|Caldrin", CONTRADICTION),
        ("Irene Rask|founded|Caldrin|1990", "Irene Rask|founded|Caldrin|1995", CONTRADICTION),
        ("Caldrin|ticker|CVN", "Caldrin|ticker|CRV", POSSIBLE),
        ("Caldrin|was founded by|Irene Rask", "Caldrin|was founded by|Peter Vidal", POSSIBLE),
        ("Caldrin|bought|Orvane", "Caldrin|bought|Birchel", COMPATIBLE),
        ("Caldrin|sued|Orvane", "Orvane|sued|Caldrin", COMPATIBLE),
        ("Irene Rask|was born in|Lucca", "Peter Vidal|was born in|Lucca", COMPATIBLE),
        ("Alaric|died|", "Oswin|died|", COMPATIBLE),
        ("Pump|price|$5", "Valve|price|$5", COMPATIBLE),
        ("Pump|price|$5|2019", "Pump|price|$6|2024", COMPATIBLE),
        ("Irene Rask|was born on|1970", "Irene Rask|was born on|4 May 1970", COMPATIBLE),
        ("Irene Rask|was born in|Lucca", "Irene Rask|was not born in|Namur", COMPATIBLE),
        ("Pump|price|N/A", "Pump|price|$5", COMPATIBLE),
        ("Ashby|population2000|900", "Ashby|population2010|900", COMPATIBLE),
        ("Caldrin|launched|Probe 11", "Caldrin|launched|Probe 12", COMPATIBLE),
    ],
)
def test_code_settles_what_it_can_without_a_model(one, other, expected):
    assert outcome(one, other, NoModel()) is expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Irene Rask|travelled to|Lucca", "Irene Rask|went to|Lucca", SAME),
        ("The hall|is|big", "The hall|is|large", SAME),
        ("The hall|is|big", "The hall|is not|large", NEGATION),
        ("The guard|is|brave", "The guard|is|cowardly", POSSIBLE),
        ("Irene Rask|loves|Lucca", "Irene Rask|hates|Lucca", POSSIBLE),
        ("Caldrin|sells|hot drinks", "Caldrin|sells|cold drinks", COMPATIBLE),
        ("Irene Rask|is|a chemist", "Irene Rask|is|a mother", COMPATIBLE),
        ("Irene Rask|sued|Peter Rask", "Peter Rask|sued|Irene Rask", COMPATIBLE),
        ("The hall|is|red", "The hall|is|heavy", COMPATIBLE),
        ("Bramble|is|a dog", "Bramble|is|an animal", COMPATIBLE),
        ("Caldrin|bought|Orvane", "Caldrin|plans to buy|Orvane", COMPATIBLE),
        ("Caldrin|bought|Orvane", "Orvane|paid money for|Caldrin", COMPATIBLE),
        ("Alaric|killed|Baldwin", "Alaric|killed|Baldwin's son", COMPATIBLE),
        ("Irene Rask|travelled to|Lucca", "Irene Rask|travelled from|Lucca", COMPATIBLE),
        ("Irene Rask|works in|Lucca", "Peter Vidal|works in|Namur", COMPATIBLE),
        ("Irene Rask|was born in|Lucca", "Irene Rask|died in|Lucca", COMPATIBLE),
        ("Irene Rask|founded|Caldrin", "Irene Rask|sold|Caldrin", COMPATIBLE),
    ],
)
def test_the_model_reads_the_wording(one, other, expected):
    assert outcome(one, other, local_models().entailment) is expected


def test_a_collections_vocabulary_and_aliases_apply():
    vocabulary = "relations: {ticker: {attributes: [symbol], single_object: true}}"
    one, other = "Caldrin|ticker|CVN", "Big C|symbol|CRV"
    assert outcome(one, other, NoModel(), vocabulary, [("Caldrin", "Big C")]) is CONTRADICTION


def test_only_predicates_that_entail_each_other_are_alike():
    alike = [("travelled to", "went to"), ("is close to", "is_near")]
    unlike = [
        ("killed", "attacked"),
        ("bought", "plans to buy"),
        ("travelled to", "travelled from"),
        ("is safe for", "is unsafe for"),
        ("visited", "never visited"),
        ("population in 2000", "population in 2001"),
        ("minimum price", "maximum price"),
        ("scheduled arrival", "actual arrival"),
    ]
    pairs = alike + unlike
    scores = likeness(local_models(), pairs)
    assert [pair for pair, score in zip(pairs, scores, strict=True) if score >= ALIKE] == alike
    assert [likeness(local_models(), [pair[::-1]])[0] for pair in pairs] == scores
