"""Conflicts, people's decisions, and what is learned."""

import grpc
import pytest

from cocite.v1 import common_pb2, knowledge_pb2
from tests.support.knowledge import running

ACCEPTED, DISPUTED, OVERRULED = 1, 2, 3


def born(source, town, who="Orla Venn"):
    return source, who, "born in", town


def standing(knowledge):
    return {fact.object: fact.status for fact in knowledge.facts(subject="Orla Venn")}


def test_a_decision_outlasts_later_evidence_until_it_is_undone(knowledge):
    knowledge.add(born("a", "Tarsk"), born("b", "Milbrook"))
    (conflict,) = knowledge.conflicts(states=[knowledge_pb2.CONFLICT_STATE_UNRESOLVED])
    assert (conflict.type, conflict.severity) == (knowledge_pb2.CONFLICT_TYPE_CONTRADICTION, 0.75)
    tarsk, milbrook = knowledge.fact("Tarsk").id, knowledge.fact("Milbrook").id

    decided = knowledge.call(
        "ResolveConflict", conflict_id=conflict.id, keep_fact_id=tarsk, reasoning="Saw it."
    ).conflict
    resolution = decided.resolution
    assert (resolution.kept_fact_ids, resolution.overruled_fact_ids) == ([tarsk], [milbrook])
    assert (resolution.by_person, resolution.reasoning, decided.detect_time) == (True, "Saw it.", conflict.detect_time)

    knowledge.add(born("c", "Milbrook"), born("d", "Milbrook"), (*born("e", "Tarsk"), "1970"))
    assert standing(knowledge) == {"Tarsk": ACCEPTED, "Milbrook": OVERRULED}
    assert not knowledge.conflicts(states=[knowledge_pb2.CONFLICT_STATE_UNRESOLVED])

    knowledge.call("ResolveConflict", conflict_id=conflict.id, undo=True)
    assert standing(knowledge) == {"Tarsk": OVERRULED, "Milbrook": ACCEPTED}
    history = knowledge.call("ExplainFact", fact_id=milbrook).history
    assert [change.status for change in history] == [DISPUTED, OVERRULED, ACCEPTED]
    assert history[-1].reason.endswith("Accepted: no rival prevails.")


def test_a_person_may_keep_all_or_flag(knowledge):
    knowledge.add(born("a", "Tarsk"), born("b", "Tarsk"), born("c", "Milbrook"))
    (conflict,) = knowledge.conflicts()
    kept = knowledge.call("ResolveConflict", conflict_id=conflict.id, keep_all=True).conflict.decision
    assert standing(knowledge) == {"Tarsk": ACCEPTED, "Milbrook": ACCEPTED}
    knowledge.call("ResolveConflict", conflict_id=conflict.id, strategy=knowledge_pb2.STRATEGY_MANUAL, replaces=kept.id)
    assert [conflict.state for conflict in knowledge.conflicts()] == [knowledge_pb2.CONFLICT_STATE_FLAGGED]
    assert standing(knowledge) == {"Tarsk": DISPUTED, "Milbrook": DISPUTED}

    for fields, words in (
        ({"conflict_id": conflict.id}, "give a strategy"),
        ({"conflict_id": conflict.id, "keep_fact_id": "0" * 16}, "not in this conflict"),
        ({"conflict_id": "0" * 16, "undo": True}, "no conflict"),
        ({"conflict_id": "x", "undo": True}, "not an id"),
    ):
        with pytest.raises(grpc.RpcError, match=words):
            knowledge.call("ResolveConflict", **fields)


def test_detecting_conflicts_stores_nothing(knowledge):
    knowledge.add(born("a", "Tarsk"))
    before = knowledge.rows()

    def rivals(town):
        triplet = common_pb2.Triplet(subject="VENN, Orla", predicate="birthplace", object=town)
        return [
            [f.triplet.object for f in c.facts] for c in knowledge.call("DetectConflicts", triplet=triplet).conflicts
        ]

    assert (rivals("Milbrook"), rivals("Tarsk"), rivals("N/A")) == ([["Tarsk"]], [], [])
    assert knowledge.rows() == before


def test_trust_is_learned_from_many_disagreements_and_then_breaks_a_tie(knowledge):
    knowledge.add(born("careful", "Tarsk"), born("sloppy", "Milbrook"))
    assert {source.trust for source in knowledge.sources().values()} == {0.8}
    towns = {"careful": "Ashby", "clerk": "Ashby", "sloppy": "Corle"}
    knowledge.add(*(born(source, town, f"Porter {n}") for n in range(15) for source, town in towns.items()))
    sources = knowledge.sources()
    assert sources["sloppy"].trust < 0.5 < 0.85 < sources["careful"].trust
    assert standing(knowledge) == {"Tarsk": ACCEPTED, "Milbrook": OVERRULED}

    for name, trust in (("sloppy", 0.99), ("careful", 0.3)):
        assert knowledge.call("UpdateSource", id=name, trust=trust).source.trust_set_by_user
    assert standing(knowledge) == {"Tarsk": OVERRULED, "Milbrook": ACCEPTED}
    assert knowledge.sources()["clerk"].trust < 0.5


def test_whether_a_relation_has_one_value_is_learned(knowledge):
    odd_one_out = [(source, "Barge", "berth", quay) for source, quay in (("a", "East"), ("b", "East"), ("c", "West"))]
    knowledge.add(*odd_one_out)
    assert [conflict.type for conflict in knowledge.conflicts()] == [knowledge_pb2.CONFLICT_TYPE_POSSIBLE_CONTRADICTION]

    knowledge.add(*((source, f"Skiff {n}", "berth", "North") for n in range(12) for source in "de"))
    assert knowledge.fact("West").status == OVERRULED

    knowledge.add(*((source, f"Skiff {n}", "berth", "South") for n in range(12) for source in "de"))
    assert (knowledge.fact("West").status, knowledge.conflicts()) == (ACCEPTED, [])


def test_changed_settings_apply_to_what_is_already_stored(database_url):
    with running(database_url) as before:
        before.add(born("a", "Tarsk"), born("b", "Tarsk"), born("c", "Milbrook"))
        assert standing(before) == {"Tarsk": ACCEPTED, "Milbrook": OVERRULED}
    with running(database_url, conflict_strategy="manual") as after:
        after.collection = before.collection
        assert standing(after) == {"Tarsk": DISPUTED, "Milbrook": DISPUTED}


def test_a_decision_outlasts_a_source_that_dates_the_conflict(knowledge):
    knowledge.add(("a", "Gull", "price", "$5"), ("b", "Gull", "price", "$6"))
    (conflict,) = knowledge.conflicts()
    knowledge.call("ResolveConflict", conflict_id=conflict.id, keep_fact_id=knowledge.fact("$5").id)
    knowledge.add(("c", "Gull", "price", "$6"))
    knowledge.call("UpdateSource", id="c", date="2020-03-01")
    assert (knowledge.fact("$5").status, knowledge.fact("$6").status) == (ACCEPTED, OVERRULED)

    undone = knowledge.call("ResolveConflict", conflict_id=conflict.id, undo=True).conflict
    assert undone.resolution.kept_fact_ids == [knowledge.fact("$6").id]
    undone.ClearField("effects")
    assert knowledge.conflicts() == [undone]


def test_claims_that_nobody_disputes_speak_faintly_for_their_source(knowledge):
    knowledge.add(*(born("busy", "Ashby", f"Clerk {n}") for n in range(40)))
    knowledge.add(*(born(source, source, f"Porter {n}") for n in range(12) for source in ("busy", f"passer-by {n}")))
    sources = knowledge.sources()
    assert sources["busy"].trust > sources["passer-by 0"].trust
