"""Resolve, for what came next, who gained and why."""

from cocite.v1 import resolver_pb2 as pb
from tests.support.resolver import chain, entity, event, ids, names, plan, resolve


def around(order, events, **fields):
    query = plan("TEMPORAL", "hallbjorn", constraints={"temporal_order": f"TEMPORAL_ORDER_{order}"}, **fields)
    return resolve(query, events)


def filler(first, count):
    return [event(f"E{number}", "BATTLE", "x", "y") for number in range(first, first + count)]


def test_what_follows_is_ordered_by_the_number_in_the_id():
    others = [event(f"E{number}", "BATTLE", "a", "b") for number in (10015, 999, 10001, 10010, 10005)]
    result = around("AFTER", [event("E9876", "DEATH", "hallbjorn"), *others])
    assert (ids(result.events), result.confidence) == (["E10001", "E10005", "E10010", "E10015"], pb.CONFIDENCE_MEDIUM)
    assert result.anchor.event_id == "E9876"


def test_the_five_nearest_come_in_ascending_order():
    events = [*filler(1, 8), event("E9", "KILL", "runa", "hallbjorn")]
    assert ids(around("BEFORE", events).events) == ["E4", "E5", "E6", "E7", "E8"]
    assert len(around("DURING", events).events) == 9


def test_time_orders_before_position_and_position_before_the_id():
    def told(event_id, kind, document, time=""):
        return event(event_id, kind, "hallbjorn", position={"document_id": document}, time=time)

    by_position = [told("3", "DEATH", "book-2"), told("1", "VOW", "book-10"), told("4", "VOW", "book-1")]
    assert ids(around("AFTER", by_position).events) == ["1"]
    by_time = [told("3", "DEATH", "2", "1902"), told("1", "VOW", "3", "1901"), told("2", "VOW", "1", "1903")]
    assert ids(around("AFTER", by_time).events) == ["2"]


def test_the_anchor_is_the_narration_and_a_retelling_is_no_other_event():
    events = [
        event("E1", "DEATH", "hallbjorn", narration=0.2),
        event("E2", "VOW", "a"),
        event("E3", "KILL", "runa", "hallbjorn", narration=0.9),
        event("E4", "DEATH", "hallbjorn", narration=0.1),
        event("E5", "VOW", "b"),
    ]
    assert ids(around("AFTER", events).events) == ["E5"]


def test_without_an_anchor_there_is_no_answer():
    result = around("AFTER", [event("E1", "KILL", "hallbjorn", "runa"), *filler(2, 3)])
    assert result.answer_type == pb.ANSWER_TYPE_NO_ANSWER


def test_beneficiaries_are_the_recipients_of_what_follows_the_trigger():
    events = [
        event("E5890", "BOON", "gyda", "too early"),
        event("E5891", "DEATH", "oswin", "hallbjorn"),
        event("E5892", "BOON", "gyda", "einar"),
        event("E5893", "APPOINTED_AS", "solveig"),
        event("E5894", "KILL", "hallbjorn", "einar"),
    ]
    result = resolve(plan("MULTI_HOP", "hallbjorn"), events)
    assert (names(result.beneficiaries), result.confidence) == (["einar", "solveig"], pb.CONFIDENCE_MEDIUM)
    assert all(item.merely_follows for item in result.beneficiaries)


def test_a_gain_that_shares_a_participant_ranks_first_however_late():
    events = [
        event("E1", "KILL", "runa", "hallbjorn"),
        event("E2", "BOON", "gyda", "soon"),
        event("E3", "RESCUED", "gyda", "hallbjorn"),
        event("E4", "SUPPORTED", agent="gyda", patient="army"),
        *filler(10, 20),
        event("E40", "BOON", "gyda", "late"),
        event("E41", "CORONATION", "runa", "einar"),
    ]
    army = [entity("army", "GROUP")]
    gained = resolve(plan("MULTI_HOP", "hallbjorn"), events, army).beneficiaries
    assert [(item.entity_id, item.merely_follows) for item in gained] == [("einar", False), ("soon", True)]
    assert "late" in names(resolve(plan("MULTI_HOP", "hallbjorn", constraints={"window": 30}), events).beneficiaries)


def test_a_plan_can_replace_the_types_of_trigger_and_benefit():
    events = [
        event("1", "ACQUIRE", "acme", "beta"),
        event("2", "PROMOTE", "acme", "lorch"),
        event("3", "BOON", "a", "b"),
    ]
    query = plan("MULTI_HOP", "beta", types=["ACQUIRE"], benefit_event_types=["PROMOTE"])
    assert names(resolve(query, events).beneficiaries) == ["lorch"]


WHY = plan("CAUSAL", "tormod", "einar")


def test_an_earlier_vow_explains_support():
    result = resolve(WHY, [event("E386", "SUPPORTED", "tormod", "einar"), event("E139", "VOW", "tormod")])
    assert (chain(result), result.confidence) == (["tormod", "E139", "einar", "E386"], pb.CONFIDENCE_MEDIUM)
    assert not result.stated_cause


def test_a_motive_naming_both_seeds_beats_a_vow_which_beats_the_nearest():
    events = [event("E2", "VOW", "tormod"), event("E3", "BOON", "tormod", "x"), event("E4", "VOW", "other")]
    events += [event("E5", "SUPPORTED", "tormod", "einar"), event("E6", "VOW", "tormod")]
    assert chain(resolve(WHY, events))[1] == "E2"
    assert chain(resolve(WHY, [event("E1", "BOON", "tormod", "einar"), *events]))[1] == "E1"


def test_a_stated_cause_comes_first():
    act = event("E2", "SUPPORTED", "tormod", "einar", stated_cause="he owed him a debt")
    result = resolve(WHY, [event("E1", "VOW", "tormod"), act])
    assert (result.stated_cause, chain(result)) == ("he owed him a debt", ["tormod", "E2", "einar"])


def test_no_cause_is_made_up():
    for events in (
        [event("E1", "SUPPORTED", "tormod", "einar"), event("E2", "VOW", "tormod")],
        [event("E1", "VOW", "tormod"), event("E2", "SUPPORTED", "tormod", "gyda")],
    ):
        assert resolve(WHY, events).answer_type == pb.ANSWER_TYPE_NO_ANSWER


def test_among_several_motives_one_with_no_tie_to_the_act_is_not_picked():
    def told(event_id, kind, patient, offset):
        return event(event_id, kind, agent="tormod", patient=patient, position={"document_id": "a", "offset": offset})

    act, to_fast = told("E9", "SUPPORTED", "einar", 90_000), told("E2", "VOW", "to fast", 2_000)
    assert chain(resolve(WHY, [to_fast, act]))[1] == "E2"
    assert not resolve(WHY, [told("E1", "VOW", "to slay the wolf", 0), to_fast, act]).chain
    assert chain(resolve(WHY, [told("E1", "VOW", "to stand by einar", 0), to_fast, act]))[1] == "E1"
    assert chain(resolve(WHY, [to_fast, told("E3", "VOW", "to guard the throne", 89_000), act]))[1] == "E3"
