"""Verification, promotion and the judge."""

import json

import pytest

from cocite_knowledge.store import unjudged
from cocite_runtime.leases import Backoff
from tests.support.knowledge import running
from tests.support.language_models import Fail, OpenAIServer, Stall

BRONZE, SILVER, GOLD = 1, 2, 3
CAP = json.dumps([{"id": "cap", "statement": "No barge is dear.", "rule": {"predicate": "price", "max": 100}}])
WORDED = json.dumps([{"id": "fair", "statement": "The price of a barge is fair."}])
PASS = {"judgments": [{"fact": 1, "axiom": 1, "reasoning": "Fine.", "concerns": True, "score": 1}]}


def thrice(subject, predicate, value):
    return [(source, subject, predicate, value) for source in "abc"]


def test_gold_needs_axioms_and_is_lost_with_a_source(knowledge):
    knowledge.add(
        *thrice("Gull", "price", "$40"), *thrice("Tern", "price", "$900"), *thrice("Orla", "born in", "Tarsk")
    )
    gull = knowledge.fact("Gull")
    assert gull.tier == SILVER
    assert "axioms" in knowledge.call("PromoteIfEligible", fact_id=gull.id).missing[0]

    knowledge.call("PutAxioms", text=CAP)
    assert {fact.subject: fact.tier for fact in knowledge.facts()} == {"Gull": GOLD, "Tern": SILVER, "Orla": GOLD}
    judgment = knowledge.call("ExplainFact", fact_id=knowledge.fact("Tern").id).judgment
    assert (judgment.passes, dict(judgment.axiom_scores)) == (False, {"cap": 0})
    stats = knowledge.call("GetVerificationStats")
    assert (stats.sources, stats.claims, stats.facts, stats.verified, stats.silver, stats.gold) == (3, 9, 3, 3, 1, 2)

    knowledge.remove("c")
    explained = knowledge.call("ExplainFact", fact_id=gull.id)
    assert [change.tier for change in explained.history] == [SILVER, GOLD, SILVER]
    assert explained.history[-1].reason == "Fell to Silver: it has 2 independent origins and confidence 0.96."
    assert explained.missing[0] == "1 more independent origin"


def test_verifying_is_idempotent_and_a_source_cannot_confirm_itself(knowledge):
    knowledge.put("memo", "Sable Mills was bought by Keld Works in 2019.")
    fact = knowledge.fact("Keld", "Sable")

    def verify(source):
        reply = knowledge.call("VerifyTriplet", triplet_id=fact.id, source=source)
        names = [witness.source for witness in reply.verification_sources]
        return reply.verified, reply.should_promote, reply.origin_count, names, round(reply.confidence_change, 2)

    assert verify("memo") == (False, False, 1, ["memo"], 0)
    assert verify("auditor") == (True, True, 2, ["memo", "auditor"], 0.16)
    assert verify("auditor") == (True, True, 2, ["memo", "auditor"], 0)


@pytest.mark.parametrize("reply", [Fail(400), Stall(), "It looks fine to me.", {"judgments": "all pass"}])
def test_a_judge_that_errs_stalls_or_talks_nonsense_never_makes_gold(database_url, reply):
    with OpenAIServer() as server, running(database_url, judge_seconds_a_fact=0.3, **server.settings) as knowledge:
        server.script(*[reply] * 10)
        knowledge.call("PutAxioms", text=WORDED)
        knowledge.add(*thrice("Gull", "price", "$40"))
        (problem,) = knowledge.settle()
        assert "stay Silver" in problem
        assert server.requests
        promoted = knowledge.call("PromoteIfEligible", fact_id=knowledge.fact("Gull").id)
        assert (promoted.tier, promoted.missing) == (SILVER, ["a pass from the judge, which has not answered yet"])


def test_a_failed_judgment_is_tried_again_and_a_stored_one_is_not(database_url, monkeypatch):
    monkeypatch.setattr(unjudged, "_BACKOFF", Backoff(0, 0))
    with OpenAIServer() as server, running(database_url, **server.settings) as knowledge:
        server.script(Fail(400), PASS)
        knowledge.call("PutAxioms", text=WORDED)
        knowledge.add(*thrice("Gull", "price", "$40"))
        assert knowledge.fact("Gull").tier == GOLD
        knowledge.remove("c")
        knowledge.add(("d", "Gull", "price", "$40"))
        restored = knowledge.another()
        restored.call("LoadInputs", records=knowledge.dump())
        assert (knowledge.fact("Gull").tier, restored.fact("Gull").tier, len(server.requests)) == (GOLD, GOLD, 2)


def test_promoting_a_batch_asks_the_judge_again_and_counts(database_url):
    with OpenAIServer() as server, running(database_url, **server.settings) as knowledge:
        server.script(Fail(400), PASS)
        knowledge.call("PutAxioms", text=WORDED)
        knowledge.add(*thrice("Gull", "price", "$40"), ("a", "Tern", "price", "$9"))
        knowledge.settle()
        counts = knowledge.call("PromoteBatch")
        assert (counts.promoted, counts.demoted, counts.unchanged) == (1, 0, 1)
        assert knowledge.settle() == []
