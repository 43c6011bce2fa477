"""Several people decide, and each is told what stands and what their decision did."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from cocite.v1 import knowledge_pb2

OPEN = [knowledge_pb2.CONFLICT_STATE_UNRESOLVED]


@pytest.fixture
def conflict(knowledge):
    knowledge.add(("a", "Orla Venn", "born in", "Tarsk"), ("b", "Orla Venn", "born in", "Milbrook"))
    return knowledge.conflicts()[0]


def resolve(knowledge, conflict, keep=None, **fields):
    kept = next((fact.fact_id for fact in conflict.facts if fact.triplet.object == keep), None)
    return knowledge.call("ResolveConflict", conflict_id=conflict.id, keep_fact_id=kept, **fields).conflict


@pytest.mark.parametrize(
    "second",
    [
        {"keep": "Milbrook"},
        {"keep": "Tarsk"},
        {"keep": "Tarsk", "reasoning": "I agree."},
        {"keep_all": True, "replaces": "0" * 16},
        {"strategy": knowledge_pb2.STRATEGY_SOURCES},
        {"undo": True, "replaces": ""},
    ],
)
def test_one_who_has_not_seen_a_decision_is_told_of_it_and_changes_nothing(knowledge, conflict, second):
    first = resolve(knowledge, conflict, "Tarsk", reasoning="Her passport.")
    with pytest.raises(grpc.RpcError, match=first.decision.id) as refusal:
        resolve(knowledge, conflict, **second)
    assert refusal.value.code() == grpc.StatusCode.FAILED_PRECONDITION
    assert 'kept "Orla Venn born in Tarsk", because "Her passport."' in refusal.value.details()
    assert knowledge.conflicts() == [first]


def test_a_decision_is_repeated_freely_and_changed_or_undone_in_plain_sight(knowledge, conflict):
    first = resolve(knowledge, conflict, "Tarsk", reasoning="Her passport.")
    assert resolve(knowledge, conflict, "Tarsk", reasoning="Her passport.") == first
    second = resolve(knowledge, conflict, "Milbrook", replaces=first.decision.id)
    assert (second.facts[0].triplet.object, second.effects.replaced) == ("Milbrook", first.decision)
    with pytest.raises(grpc.RpcError, match="decided this already"):
        resolve(knowledge, conflict, keep_all=True, replaces=first.decision.id)
    undone = resolve(knowledge, conflict, undo=True)
    assert (undone.HasField("decision"), undone.effects.replaced) == (False, second.decision)


def test_of_many_who_decide_at_once_one_succeeds(knowledge, conflict):
    with ThreadPoolExecutor(6) as pool:
        tries = [pool.submit(resolve, knowledge, conflict, "Tarsk", reasoning=f"Reason {n}.") for n in range(6)]
    assert knowledge.conflicts() == [each.result() for each in tries if not each.exception()]


def test_a_decision_is_guarded_while_it_rests_after_a_join_and_once_restored(knowledge, conflict):
    resolve(knowledge, conflict, "Tarsk", reasoning="Her passport.")
    knowledge.add(("c", "Orla Venn", "born in", "Corle"), ("d", "Orla Keld", "is", "tall"))
    resting, joined = knowledge.another(), knowledge.another()
    for restored in (resting, joined):
        restored.call("LoadInputs", records=knowledge.dump())
    resting.remove("a")
    joined.call("DecideNames", name="Orla Venn", other="Orla Keld", join=True)
    for changed in (resting, joined):
        (now,) = changed.conflicts()
        with pytest.raises(grpc.RpcError, match="Her passport"):
            resolve(changed, now, "Corle")
        assert resolve(changed, now, "Corle", replaces=now.decision.id).decision.choice.endswith('Corle"')


def test_a_decision_on_two_names_is_guarded_too(knowledge, conflict):
    names = {"name": "Tarsk", "other": "Milbrook"}
    first = knowledge.call("DecideNames", **names, join=True, reasoning="Renamed.").decision
    for unseen in ({"part": True}, {"join": True, "reasoning": "Merged."}, {"undo": True, "replaces": ""}):
        with pytest.raises(grpc.RpcError, match="Renamed"):
            knowledge.call("DecideNames", **names, **unseen)
    assert list(knowledge.call("ListNameDecisions").decisions) == [first]
    second = knowledge.call("DecideNames", **names, join=True, reasoning="Merged.", replaces=first.id).decision
    assert not knowledge.call("DecideNames", **names, part=True, replaces=second.id).decision.joined


def test_a_decision_says_what_else_it_settled_and_its_undoing_what_it_reopened(knowledge):
    towns = {"register": "Ashby", "gossip": "Corle"}
    knowledge.add(*((source, f"Porter {n}", "born in", town) for n in range(12) for source, town in towns.items()))
    first, *others = knowledge.conflicts(states=OPEN)
    decided = resolve(knowledge, first, "Ashby")
    effects = decided.effects

    assert (effects.conflict_count, [each.id for each in effects.conflicts]) == (11, [each.id for each in others])
    assert {each.leader.object for each in effects.conflicts} == {"Ashby"}
    listed = knowledge.conflicts(ids=[each.id for each in others])
    assert [each.resolution for each in effects.conflicts] == [each.resolution for each in listed]
    assert not knowledge.conflicts(states=OPEN)
    learned = {name: source.trust for name, source in knowledge.sources().items()}
    assert learned["gossip"] < learned["register"]
    assert {each.source: each.after for each in effects.trust} == dict(decided.trust) == learned

    undone = resolve(knowledge, first, undo=True).effects
    assert [each.state for each in undone.conflicts] == OPEN * 11
    assert {each.source: each.after for each in undone.trust} == {each.source: each.before for each in effects.trust}

    assert not resolve(knowledge, first, "Ashby", no_wait=True).HasField("effects")
    assert {name: source.trust for name, source in knowledge.sources().items()} == learned


def test_an_overruled_fact_says_who_overruled_it_and_why(knowledge, conflict):
    resolve(knowledge, conflict, "Tarsk", reasoning="Her passport.")
    reasons = knowledge.call("ExplainFact", fact_id=knowledge.fact("Milbrook").id).reasons
    assert 'Overruled: a person kept "Orla Venn born in Tarsk". Her passport.' in reasons
