"""Comparing statements, with the real models."""

import pytest

from cocite_knowledge.comparing import ALIKE, Relationship, compare, likeness
from cocite_knowledge.names import Aliases
from cocite_knowledge.records import ConflictType, Statement
from cocite_knowledge.vocabulary import general_vocabulary, parse_vocabulary
from cocite_models import local_models

SAME, COMPATIBLE = Relationship.SAME, Relationship.COMPATIBLE
NEGATION, OPPOSITE, CONTRADICTION, POSSIBLE = ConflictType


class NoModel:
    def judge(self, pairs):
        pytest.fail(f"the model was asked about {pairs}")


def outcome(one, other, entailer, vocabulary=None, aliases=()):
    one, other = (Statement(*text.split("|")) for text in (one, other))
    rules = vocabulary or general_vocabulary(), Aliases(aliases), entailer
    comparison = compare(one, other, *rules)
    assert comparison == compare(other, one, *rules)
    assert (comparison.relationship is Relationship.CONFLICT) == (comparison.conflict_type is not None)
    return comparison.conflict_type or comparison.relationship


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Corvane Ltd|bought|Ostrel", "OSTREL|was acquired by|Corvane", SAME),
        ("Corvane|revenue|$2.5 million", "Corvane|turnover|USD 2,500,000", SAME),
        ("Ines Roy|married|Peter Voss", "Voss, Peter|is married to|Ines Roy", SAME),
        ("Tessel|exports|salt and iron", "Tessel|exports|iron and salt", SAME),
        ("Corvane|bought|Ostrel", "Corvane|did not acquire|Ostrel", NEGATION),
        ("Solvent X|is|safe", "Solvent X|is|not safe", NEGATION),
        ("Solvent X|is|safe", "Solvent X|is|unsafe", OPPOSITE),
        ("Arden|approved|the merger", "Arden|rejected|the merger", OPPOSITE),
        ("Saver|interest rate|5%", "Saver|interest rate|15%", CONTRADICTION),
        ("Ines Roy|was born in|Lyon", "Ines Roy|birthplace|Nantes", CONTRADICTION),
        ("Ines Roy|is the CEO of|Corvane", "Peter Voss|is the chief executive of|Corvane", CONTRADICTION),
        ("Ines Roy|founded|Corvane|1990", "Ines Roy|founded|Corvane|1995", CONTRADICTION),
        ("Corvane|ticker|CVN", "Corvane|ticker|CRV", POSSIBLE),
        ("Corvane|was founded by|Ines Roy", "Corvane|was founded by|Peter Voss", POSSIBLE),
        ("Corvane|bought|Ostrel", "Corvane|bought|Bluefin", COMPATIBLE),
        ("Corvane|sued|Ostrel", "Ostrel|sued|Corvane", COMPATIBLE),
        ("Ines Roy|was born in|Lyon", "Peter Voss|was born in|Lyon", COMPATIBLE),
        ("Aldric|died|", "Osmund|died|", COMPATIBLE),
        ("Pump|price|$5", "Valve|price|$5", COMPATIBLE),
        ("Pump|price|$5|2019", "Pump|price|$6|2024", COMPATIBLE),
        ("Ines Roy|was born on|1970", "Ines Roy|was born on|4 May 1970", COMPATIBLE),
        ("Ines Roy|was born in|Lyon", "Ines Roy|was not born in|Nantes", COMPATIBLE),
        ("Pump|price|N/A", "Pump|price|$5", COMPATIBLE),
        ("Arden|population2000|900", "Arden|population2010|900", COMPATIBLE),
        ("Corvane|launched|Probe 11", "Corvane|launched|Probe 12", COMPATIBLE),
    ],
)
def test_code_settles_what_it_can_without_a_model(one, other, expected):
    assert outcome(one, other, NoModel()) is expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Ines Roy|travelled to|Lyon", "Ines Roy|went to|Lyon", SAME),
        ("The hall|is|big", "The hall|is|large", SAME),
        ("The hall|is|big", "The hall|is not|large", NEGATION),
        ("The guard|is|brave", "The guard|is|cowardly", POSSIBLE),
        ("Ines Roy|loves|Lyon", "Ines Roy|hates|Lyon", POSSIBLE),
        ("Corvane|sells|hot drinks", "Corvane|sells|cold drinks", COMPATIBLE),
        ("Ines Roy|is|a chemist", "Ines Roy|is|a mother", COMPATIBLE),
        ("Ines Roy|sued|Peter Roy", "Peter Roy|sued|Ines Roy", COMPATIBLE),
        ("The hall|is|red", "The hall|is|heavy", COMPATIBLE),
        ("Bramble|is|a dog", "Bramble|is|an animal", COMPATIBLE),
        ("Corvane|bought|Ostrel", "Corvane|plans to buy|Ostrel", COMPATIBLE),
        ("Corvane|bought|Ostrel", "Ostrel|paid money for|Corvane", COMPATIBLE),
        ("Aldric|killed|Berengar", "Aldric|killed|Berengar's son", COMPATIBLE),
        ("Ines Roy|travelled to|Lyon", "Ines Roy|travelled from|Lyon", COMPATIBLE),
        ("Ines Roy|works in|Lyon", "Peter Voss|works in|Nantes", COMPATIBLE),
        ("Ines Roy|was born in|Lyon", "Ines Roy|died in|Lyon", COMPATIBLE),
        ("Ines Roy|founded|Corvane", "Ines Roy|sold|Corvane", COMPATIBLE),
    ],
)
def test_the_model_reads_the_wording(one, other, expected):
    assert outcome(one, other, local_models().entailment) is expected


def test_a_collections_vocabulary_and_aliases_apply():
    vocabulary = parse_vocabulary("relations: {ticker: {attributes: [symbol], single_object: true}}")
    one, other = "Corvane|ticker|CVN", "Big C|symbol|CRV"
    assert outcome(one, other, NoModel(), vocabulary, [("Corvane", "Big C")]) is CONTRADICTION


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
