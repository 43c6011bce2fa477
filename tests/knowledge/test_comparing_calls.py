"""Comparing, finding and confirming, through the gateway."""

import pytest

import cocite
import cocite_local
from cocite.errors import InvalidArgument
from cocite.v1 import common_pb2, knowledge_pb2

FACTS = [
    "Caldrin Ltd|bought|Orvane Labs",
    "Caldrin Ltd|bought|Birchel",
    "Orvane Labs|sued|Caldrin",
    "Irene Rask|travelled to|Lucca",
    "Irene Rask|married|Peter Vidal",
    "Clarox|is|safe",
    "Nestegg|interest rate|5%",
]


def triplet(text):
    return dict(zip(("subject", "predicate", "object", "time"), text.split("|"), strict=False))


def add(client, source, *facts):
    client.add_triplets([{"source": source, **triplet(fact)} for fact in facts])
    client.wait()


def similar(client, text, **options):
    found = client.similar(triplet(text), **options)
    return {f"{m.fact.subject}|{m.fact.predicate}|{m.fact.object}": m.similarity for m in found}


def test_comparing_needs_no_collection_but_uses_its_aliases(client):
    one, other = triplet("Irene Rask|was born in|Lucca"), triplet("Rask, Irene|birthplace|Lugdunum")
    reply = client.compare(one, other)
    assert reply.relation == knowledge_pb2.RELATION_CONFLICT
    assert (reply.conflict_type, bool(reply.reason)) == (knowledge_pb2.CONFLICT_TYPE_CONTRADICTION, True)
    client.put_aliases({"Lucca": "Lugdunum"})
    assert client.compare(one, other).relation == knowledge_pb2.RELATION_SAME


def test_similar_facts_are_found_and_opposites_are_not(storage):
    with cocite_local.Stack(**storage) as stack, cocite.Client(stack.target) as client:
        add(client, "register", *FACTS)
        assert similar(client, "Orvane Labs|was acquired by|CALDRIN") == {FACTS[0]: 1}
        assert similar(client, "Peter Vidal|is married to|Irene Rask") == {FACTS[4]: 1}
        assert 0.8 <= similar(client, "Caldrin|bought|Orvane Laboratories")[FACTS[0]] < 1
        assert list(similar(client, "Irene Rask|went to|Lucca")) == [FACTS[3]]
        assert list(similar(client, FACTS[0], threshold=0))[:2] == FACTS[:2]
        assert list(similar(client, FACTS[0], threshold=0, limit=1)) == FACTS[:1]
        for unlike in ("Clarox|is|unsafe", "Clarox|is not|safe", "Nestegg|interest rate|15%"):
            assert similar(client, unlike, threshold=0) == {}
        assert similar(client, "Caldrin|sued|Orvane Labs") == {}


def test_a_busy_entity_does_not_hide_an_exact_match(client):
    visits = [f"Irene Rask|visited|Lucca|{year}" for year in range(1700, 2000)]
    add(client, "diary", *visits)
    assert [match.fact.time for match in client.similar(triplet(visits[-7]))] == ["1993"]


def test_an_exact_match_is_found_whatever_its_subject_looks_like(client):
    visits = [f"Orla Venn and Ivo Berg|visited|Tarsk|{year}" for year in range(1700, 2000)]
    add(client, "diary", *visits)
    for visit in visits[::100]:
        assert [match.fact.time for match in client.similar(triplet(visit))] == [visit[-4:]]


def test_another_wording_confirms_a_fact_until_its_source_goes(client):
    def tiers():
        return {fact.predicate: fact.tier for fact in client.facts()}

    add(client, "paper", "Irene Rask|travelled to|Lucca", "Mette Lorch|was looked after by|Ivo Berg")
    add(client, "diary", "Irene Rask|went to|Lucca", "Ivo Berg|received care from|Mette Lorch")
    bronze, silver = common_pb2.TIER_BRONZE, common_pb2.TIER_SILVER
    assert tiers() == {
        "travelled to": silver,
        "went to": silver,
        "was looked after by": bronze,
        "received care from": bronze,
    }
    client.remove("diary")
    assert tiers() == {"travelled to": bronze, "was looked after by": bronze}


def test_bad_requests_name_their_field(client):
    add(client, "register", FACTS[0])
    with pytest.raises(InvalidArgument, match=r"b\.predicate"):
        client.compare(triplet(FACTS[0]), triplet("Caldrin||Orvane"))
    for options in ({"threshold": 1.5}, {"threshold": float("nan")}, {"limit": -1}, {"limit": 5000}):
        with pytest.raises(InvalidArgument, match=next(iter(options))):
            client.similar(triplet(FACTS[0]), **options)
