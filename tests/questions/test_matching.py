"""What Match applies before its cap, and what it returns beside the events."""

import pytest
import sqlalchemy as sa

import cocite
import cocite_local
from cocite.v1 import common_pb2
from tests.support.graph import answers, claims, planned, resolved

SAGA = """# The quarrel

Tormod vowed to guard the throne. Hallbjorn attacked Solveig. Then Runa killed Hallbjorn. Afterwards Runa crowned Einar.

# The peace

Tormod supported Einar. Runa defeated Gyda. Einar attacked Gyda because she had burned his farm.
"""


@pytest.fixture
def capped(storage):
    with cocite_local.open(**storage, max_matched_facts=5) as client:
        yield client


def told(result):
    return [f"{each.fact.triplet.subject} {each.event_type}" for each in result.events]


def test_every_condition_is_applied_before_the_cap(capped):
    crowd = "\n".join(f"Guest {number} | visited | Lund | {1950 + number}-06-01" for number in range(40))
    capped.add_triplets(
        claims(crowd)
        + claims("Guest 7 | visited | Lund | 1957-06-01\nMette Lorch | visited | Lund | 1970-01-01", "diary")
        + claims("Guest 31 | was born in | Lucca")
    )
    capped.wait()
    everyone = capped.match(planned(capped, "Who visited Lund?").plan)
    assert (len({event.fact.fact_id for event in everyone.events}), everyone.truncated) == (5, True)
    assert not capped.match(planned(capped, "Who visited Lund in 1980?").plan).truncated
    assert answers(capped, "Who visited Lund in 1980?") == "Guest 30"
    assert answers(capped, "Who last visited Lund?") == "Guest 39"
    assert answers(capped, "Who last visited Lund?", as_of="1960") == "Guest 10"
    assert answers(capped, "Who first visited Lund after Mette Lorch?") == "Guest 20"
    assert answers(capped, "Who visited Lund?", min_tier="silver") == "Guest 7"
    assert answers(capped, "Who visited Lund?", filter="document_id:diary") == "Guest 7; Mette Lorch"
    assert answers(capped, "Where were the people who visited Lund born?") == "Lucca"


def test_a_count_survives_more_facts_than_the_cap(capped):
    capped.add_triplets(claims("\n".join(f"Guest {n % 3} | visited | Lund | {1950 + n}" for n in range(30))))
    assert answers(capped, "How many people visited Lund?") == "3"


def test_states_and_disputes_come_with_their_rivals(capped):
    capped.add_triplets(
        claims("Peter Vidal | chief executive of | Hesper | 2019\nMette Lorch | chief executive of | Hesper | 2024-05")
        + claims("Irene Rask | born in | Lucca", "a")
        + claims("Irene Rask | born in | Lucca", "b")
        + claims("Irene Rask | born in | Namur", "c")
    )
    capped.wait()
    [chief] = resolved(capped, "Who is the chief executive of Hesper?").agents
    assert (chief.canonical_name, [rival.triplet.subject for rival in chief.rivals]) == ("Mette Lorch", ["Peter Vidal"])
    assert answers(capped, "Who was the chief executive of Hesper in 2020?") == "Peter Vidal"
    assert answers(capped, "Who is the chief executive of Hesper?", as_of="2020") == "Peter Vidal"
    assert answers(capped, "Who is the chief executive of Hesper?", as_of="2010") == ""
    [place] = resolved(capped, "Where was Irene Rask born?").patients
    assert [(rival.triplet.object, rival.evidence[0].document_id) for rival in place.rivals] == [("Namur", "c")]

    contests = {}
    for fact in capped.match(known_facts_about=["Hesper", "Irene Rask"]).known_facts:
        contests.setdefault(fact.conflict_id, set()).add(common_pb2.FactStatus.Name(fact.status))
    assert sorted(map(sorted, contests.values())) == [
        ["FACT_STATUS_ACCEPTED", "FACT_STATUS_OVERRULED"],
        ["FACT_STATUS_ACCEPTED", "FACT_STATUS_SUPERSEDED"],
    ]


def test_a_denial_is_no_answer(client):
    client.add_triplets([{**claims("Hexley | acquired | Farrow")[0], "negated": True}])
    assert answers(client, "Who acquired Farrow?") == ""


def test_a_story_gives_an_anchor_its_neighbours(storage):
    with cocite_local.open(**storage) as client:
        client.add_text("saga.md", SAGA)
        assert told(resolved(client, "What happened before Runa killed Hallbjorn?")) == [
            "Tormod VOW",
            "Hallbjorn ATTACKED",
        ]
        after = told(resolved(client, "What happened after the death of Hallbjorn?"))
        assert after[:3] == ["Runa CORONATION", "Tormod SUPPORTED", "Runa DEFEATED"]
        during = told(resolved(client, "What happened during Hallbjorn's death?"))
        assert "Runa CORONATION" in during
        assert "Runa DEFEATED" not in during
        assert resolved(client, "Who gained from Hallbjorn's death?").beneficiaries[0].canonical_name == "Einar"
        assert resolved(client, "Why did Tormod support Einar?").chain[1].event.event_type == "VOW"
        assert "burned" in resolved(client, "Why was Gyda attacked by Einar?").stated_cause
        assert answers(client, "Whom did Runa defeat after Hallbjorn's death?") == "Gyda"
        assert answers(client, "Whom did Runa defeat before Hallbjorn's death?") == ""


def test_a_dated_event_has_the_nearest_events_of_its_participants_as_neighbours(world):
    after = resolved(world, "What happened after Caldrin acquired Birchel Labs?")
    assert [each.fact.triplet.object for each in after.events] == ["Orvane"]


def test_a_plan_may_give_its_seed_by_name_and_gets_the_aliases(world):
    matched = world.match({"intent": "INTENT_FACT", "seed_entities": ["Ironhand"], "target_event_types": ["KILL"]})
    assert sorted(entity.canonical_name for entity in matched.entities) == ["Hallbjorn", "Runa"]
    assert [alias for entity in matched.entities for alias in entity.aliases] == ["ironhand"]


@pytest.mark.parametrize(
    ("plan", "options", "cause"),
    [
        ({"intent": "INTENT_UNSPECIFIED"}, {}, "plan.intent"),
        ({"seed_entities": []}, {}, "plan.seed_entities"),
        ({"path": [{}] * 4}, {}, "plan.path"),
        ({"constraints": {"not_before": "soon"}}, {}, "plan.constraints.not_before"),
        ({"constraints": {"reference": {"event_types": ["KILL"]}}}, {}, "plan.constraints.reference"),
        ({}, {"as_of": "yesterday"}, "as_of"),
        ({}, {"filter": "a: ("}, "filter"),
    ],
)
def test_a_bad_request_names_its_field(world, plan, options, cause):
    with pytest.raises(cocite.errors.InvalidArgument, match=cause):
        world.match({"intent": "INTENT_FACT", "seed_entities": ["Hallbjorn"], **plan}, **options)


def test_a_denial_that_ended_a_state_is_among_the_known_facts(client):
    said = {"subject": "Lars Ek", "object": "Dovre"}
    client.add_triplets(
        [
            {"source": "a", "predicate": "is the mayor of", "time": "2019", **said},
            {"source": "b", "predicate": "is no longer the mayor of", "time": "2023", **said},
        ]
    )
    client.wait()
    question = "Who is the mayor of Dovre?"
    plan = client.plan(question, client.link(question)).plan
    known = client.match(plan, known_facts_about=plan.seed_entities).known_facts
    assert {fact.triplet.time for fact in known} == {"2019", "2023"}


def test_known_facts_about_two_entities_are_found_without_reading_their_settled_ones(client):
    client.add_triplets(claims("Ada Moen | born in | Lucca", "a") + claims("Ada Moen | born in | Namur", "b"))
    client.wait()
    steps = []

    def explain(_connection, cursor, statement, parameters, *_):
        if "UNION" in statement:
            steps.extend(step for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters))

    sa.event.listen(sa.Engine, "before_cursor_execute", explain)
    try:
        known = client.match(known_facts_about=["Ada Moen", "Lucca"]).known_facts
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", explain)

    assert sorted(fact.triplet.object for fact in known) == ["Lucca", "Namur"]
    assert {"contested" in step for step in steps if "knowledge_facts" in step} == {True}


LULL = "The rain fell on the hills for many days and nights. " * 150


def test_what_followed_passes_over_a_digression_and_a_recollection(client):
    client.add_text(
        "tale",
        f"Hakon protected Wulfric. Then Brenna killed Wulfric. {LULL} Odo defeated Piers. "
        "Sigrid had surrounded Wulfric. Hakon pursued Brenna.",
    )
    assert told(resolved(client, "What happened after Wulfric's death?")) == ["Hakon PURSUED"]


def test_a_people_does_not_tie_another_tale_to_the_scene(client):
    client.add_text(
        "tale",
        f"Hakon attacked the Norrlings. Then Brenna killed Wulfric. {LULL} Odo defeated the Norrlings. "
        "Hakon pursued Brenna.",
    )
    assert told(resolved(client, "What happened after Wulfric's death?")) == ["Hakon PURSUED"]


def test_a_vow_that_is_told_three_times_followed_once(client):
    client.add_text(
        "tale",
        "Brenna killed Wulfric. Hakon took an oath. Hakon vowed to burn the hall of Brenna. "
        "Hakon swore to destroy the hall of Brenna. Hakon vowed to bury his brother.",
    )
    events = resolved(client, "What happened after Wulfric's death?").events
    assert [event.sentence for event in events] == [
        "Hakon vowed to burn the hall of Brenna.",
        "Hakon vowed to bury his brother.",
    ]


def test_a_gain_is_sought_after_any_telling_of_the_death_and_only_soon_after(client):
    client.add_text("war", f"Wulfric rode out. Wulfric fought on. Brenna killed Wulfric. {LULL} Odo rescued Piers.")
    client.add_text("peace", "After the death of Wulfric, Hakon crowned Cedric.")
    assert answers(client, "Who benefited from Wulfric's death?") == "Cedric"


def test_a_gain_long_after_a_retelling_is_not_a_gain_from_the_event(client):
    client.add_text("war", "Wulfric rode out. Wulfric fought on. Brenna killed Wulfric.")
    client.add_text("outline", f"Brenna killed Wulfric. Hakon crowned Cedric. {LULL} Odo blessed Brenna.")
    result = resolved(client, "Who benefited from Wulfric's death?")
    assert result.anchor.fact.evidence[0].document_id == "outline"
    assert [item.canonical_name for item in result.beneficiaries] == ["Cedric"]


def test_what_the_dead_are_said_to_have_done_did_not_follow_their_death(client):
    client.add_text("tale", "Brenna killed Wulfric. Wulfric had attacked Odo. Wulfric fled. Hakon pursued Brenna.")
    assert told(resolved(client, "What happened after Wulfric's death?")) == ["Hakon PURSUED"]


def test_a_death_that_is_only_recalled_did_not_follow(client):
    client.add_text("first", "Cedric rode to the ford. Sigrid attacked Cedric. Then Sigrid killed Cedric with a spear.")
    client.add_text("second", 'Brenna killed Wulfric. Hakon said, "Sigrid killed Cedric." Hakon pursued Brenna.')
    assert told(resolved(client, "What happened after Wulfric's death?")) == ["Hakon PURSUED"]
