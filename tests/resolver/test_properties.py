"""What holds for any input to Resolve."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from cocite.v1 import common_pb2
from cocite.v1 import resolver_pb2 as pb
from tests.support.resolver import entity, event, plan, resolve

PEOPLE = ["a", "b", "c", "d"]
TYPES = ["KILL", "DEATH", "BOON", "VOW", "SUPPORTED"]


@st.composite
def cases(draw):
    """Few people and types, so that most plans find an answer and many find ties."""
    random = draw(st.integers(0, 2**32).map(Random))
    times = random.choice([[""], ["2001", "2001-05", "2002-01-09"], ["", "2001", "2003"]])
    events = [
        event(
            f"E{number}",
            random.choice(TYPES),
            *random.sample(PEOPLE, random.randint(1, 3)),
            time=random.choice(times),
            position={"document_id": random.choice("xy"), "offset": random.randint(0, 3)} if len(times) == 1 else None,
            status=random.choice(["ACCEPTED"] * 4 + ["DISPUTED", "OVERRULED", "SUPERSEDED"]),
            origins=random.randint(1, 2),
            narration=random.choice([0, 1]),
            stated_cause=random.choice([""] * 9 + [f"cause {number}"]),
        )
        for number in random.sample(range(200), random.randint(10, 40))
    ]
    entities = [entity(name, random.choice(["PERSON"] * 5 + ["PLACE"]), name.upper()) for name in PEOPLE[1:]]
    intent = random.choice(["FACT", "TEMPORAL", "MULTI_HOP", "CAUSAL"])
    hops = [{"from_role": random.choice([1, 2])} for _ in range(random.choice([0, 2, 3]))]
    constraints = {"temporal_order": random.randint(0, 3), "pick": random.randint(0, 2)}
    query = plan(
        intent,
        random.choice(PEOPLE),
        constraints=constraints | {"relative_to": random.choice(["", "", "b"])},
        path=hops if intent == "MULTI_HOP" else [],
        wanted=random.choice([0, 0, 1, 2, 3]),
        all_answers=random.random() < 0.5,
    )
    return query, events, entities, random


@settings(max_examples=150)
@given(cases())
def test_the_order_of_the_input_never_changes_the_result(case):
    query, events, entities, random = case
    shuffled = resolve(query, random.sample(events, len(events)), random.sample(entities, len(entities)))
    assert shuffled == resolve(query, events, entities)


@settings(max_examples=150)
@given(cases())
def test_no_answer_names_anything_outside_its_input(case):
    query, events, entities, _ = case
    result = resolve(query, events, entities)
    by_id = {each.id: each for each in events}
    support = [by_id[event_id] for event_id in result.supporting_event_ids]
    items = [*result.agents, *result.patients, *result.beneficiaries]
    named = [item.entity_id for item in items] + [link.entity.id for link in result.chain if link.entity.id]
    assert set(named) <= {participant for each in support for participant in each.participants}
    assert all(item.canonical_name.lower() == item.entity_id for item in items)
    assert {each.event_id for each in result.events} <= set(result.supporting_event_ids)
    assert result.stated_cause in {"", *(each.stated_cause for each in support)}
    assert bool(support) == (result.answer_type != pb.ANSWER_TYPE_NO_ANSWER)
    assert all(each.fact.status != common_pb2.FACT_STATUS_OVERRULED for each in support)
    if result.wanted == pb.WANTED_TIME:
        assert {item.canonical_name for item in result.values} <= {each.time for each in support}
