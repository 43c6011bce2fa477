"""The judge at work in a running stack."""

import json
from contextlib import contextmanager

import pytest

import cocite
import cocite_local
from cocite.errors import InvalidArgument, Unavailable
from cocite.v1 import common_pb2
from tests.support.language_models import Fail, OpenAIServer, Stall

FAIR_PRICE = {"id": "sane", "statement": "Prices are sane.", "rule": {"predicate": "price", "max": 10000}}
NO_MIRACLES = {"id": "honest", "statement": "No product cures every disease."}
KETTLE = {"subject": "Kettle", "predicate": "price", "object": "$65"}
TONIC = {"subject": "Tonic Nine", "predicate": "cures", "object": "every disease"}


def add_thrice(client, *triplets):
    client.add_triplets([{"source": source, **triplet} for source in "abc" for triplet in triplets])


def settled_tiers(client):
    client.wait()
    return {fact.subject: common_pb2.Tier.Name(fact.tier).removeprefix("TIER_") for fact in client.facts()}


def test_evaluating_gives_scores_and_reasons_and_stores_nothing(client):
    client.put_axioms(json.dumps([FAIR_PRICE, NO_MIRACLES]))
    passed, dear, miracle = client.judge_all([KETTLE, KETTLE | {"object": "$90,000"}, TONIC])
    assert (passed.passes, dict(passed.axiom_scores)) == (True, {"sane": 1})
    assert (dear.passes, dear.reasoning) == (False, "sane: $90,000 is above the maximum of 10000")
    assert (miracle.passes, list(miracle.axiom_scores)) == (False, ["honest"])
    single = client.judge(KETTLE)
    assert (single.passes, single.judge, single.HasField("time")) == (True, passed.judge, True)
    assert list(client.facts()) == []
    with pytest.raises(InvalidArgument, match=r"triplets\[1\]\.subject"):
        client.judge_all([KETTLE, KETTLE | {"subject": ""}])


def test_gold_follows_the_axioms_and_a_bad_file_changes_nothing(client):
    add_thrice(client, KETTLE, TONIC)
    assert settled_tiers(client) == {"Kettle": "SILVER", "Tonic Nine": "SILVER"}
    assert not client.judge(KETTLE).passes
    client.put_axioms(json.dumps([FAIR_PRICE, NO_MIRACLES]))
    with pytest.raises(InvalidArgument, match="line 1: an axiom has no statement"):
        client.put_axioms("- id: half")
    assert settled_tiers(client) == {"Kettle": "GOLD", "Tonic Nine": "SILVER"}
    client.put_axioms(json.dumps([FAIR_PRICE | {"rule": {"predicate": "price", "max": 50}}]))
    assert settled_tiers(client) == {"Kettle": "SILVER", "Tonic Nine": "GOLD"}


@contextmanager
def judged_by(server, folder, monkeypatch):
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("COCITE_JUDGE_SECONDS_A_FACT", "1")
    with cocite_local.Stack(folder) as stack, cocite.Client(stack.target) as client:
        client.put_axioms(json.dumps([NO_MIRACLES]))
        add_thrice(client, KETTLE)
        yield client


@pytest.mark.parametrize("step", [Fail(500), Stall(), "Gold, surely!"], ids=["errs", "stalls", "talks nonsense"])
def test_a_failing_judge_makes_no_gold_and_settling_returns(step, tmp_path, monkeypatch):
    with OpenAIServer() as server:
        server.script(step)
        with judged_by(server, tmp_path, monkeypatch) as client:
            assert settled_tiers(client) == {"Kettle": "SILVER"}
            assert server.requests
            with pytest.raises(Unavailable, match="triplet: could not be judged: the language model"):
                client.judge(KETTLE)


def test_a_language_models_pass_makes_gold_and_is_stored(tmp_path, monkeypatch):
    with OpenAIServer() as server:
        server.script({"judgments": [{"fact": 1, "axiom": 1, "reasoning": "No cure.", "concerns": True, "score": 0.9}]})
        with judged_by(server, tmp_path, monkeypatch) as client:
            assert settled_tiers(client) == {"Kettle": "GOLD"}
            client.add_triplets([{"source": "d", **KETTLE}])
            assert settled_tiers(client) == {"Kettle": "GOLD"}
            (fact,) = client.facts()
            assert client.explain(fact.id).judgment.reasoning == "honest: No cure."
    assert len(server.requests) == 1
