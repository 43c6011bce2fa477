"""Resolve, for who, when and how many."""

import pytest

from cocite.v1 import common_pb2
from cocite.v1 import resolver_pb2 as pb
from tests.support.resolver import entity, event, names, plan, resolve

WHO_KILLED = plan("FACT", "person_hallbjorn", types=["KILL"], constraints={"agent_required": True})
VISITS = [
    event("1", "VISIT", "ada", "lund", time="2005-03-01"),
    event("2", "VISIT", "bo", "lund", time="2006-03-09"),
    event("3", "VISIT", "cy", "lund", time="2006-03-20"),
    event("4", "VISIT", "di", "lund", time="2006"),
    event("5", "VISIT", "ada", "lund", time="2007-01-01"),
    event("6", "VISIT", "ed", "lund"),
]


def visitors(**constraints):
    grain = constraints.pop("grain", None)
    query = plan("FACT", "lund", types=["VISIT"], constraints=constraints, all_answers=True, grain=grain)
    return sorted(names(resolve(query, VISITS).agents))


def test_a_participant_missing_from_the_entities_is_still_a_person():
    events = [event("E11719", "KILL", "person_runa", "person_hallbjorn")]
    result = resolve(WHO_KILLED, events, [entity("person_runa", name="Runa")])
    assert (result.answer_type, result.confidence) == (pb.ANSWER_TYPE_ENTITY, pb.CONFIDENCE_HIGH)
    assert [(agent.entity_id, agent.canonical_name) for agent in result.agents] == [("person_runa", "Runa")]
    assert result.supporting_event_ids == ["E11719"]


def test_the_commonest_agent_leads_and_the_trace_says_what_was_rejected():
    events = [
        event("E1", "KILL", "runa", "person_hallbjorn"),
        event("E2", "KILL", "runa", "person_hallbjorn"),
        event("E3", "KILL", "oswin", "person_hallbjorn"),
        event("E4", "BATTLE", "einar", "person_hallbjorn"),
        event("E5", "KILL", "person_hallbjorn"),
    ]
    result = resolve(WHO_KILLED, events)
    assert [(agent.entity_id, agent.frequency) for agent in result.agents] == [("runa", 2)]
    assert result.confidence == pb.CONFIDENCE_MEDIUM
    assert "FACT: rejected E4 (BATTLE): not KILL" in result.debug_trace
    assert "FACT: rejected E5 (KILL): no distinct agent and patient" in result.debug_trace
    assert "FACT: guessed that runa is the agent of E1" in result.debug_trace
    assert result.debug_trace[-1] == "FACT: answer: runa (medium confidence)"


def test_stated_roles_win_over_the_order_of_participants():
    stated = event("1", "KILL", "person_hallbjorn", "runa", agent="runa", patient="person_hallbjorn")
    assert names(resolve(WHO_KILLED, [stated]).agents) == ["runa"]


def test_only_people_get_guessed_roles():
    events = [event("1", "KILL", "the ford", "runa", "person_hallbjorn")]
    assert names(resolve(WHO_KILLED, events, [entity("the ford", "PLACE")]).agents) == ["runa"]


def test_a_victim_is_never_their_own_killer():
    own = event("1", "KILL", agent="hallbjorn", patient="hallbjorn")
    result = resolve(plan("FACT", "hallbjorn", types=["KILL"]), [own])
    assert (result.answer_type, result.confidence) == (pb.ANSWER_TYPE_NO_ANSWER, pb.CONFIDENCE_HIGH)
    assert "hallbjorn" in result.reason


def test_a_seed_may_be_a_name_and_blessed_reads_as_boon():
    query = plan("FACT", "RUNA", types=["BOON"], role="AGENT")
    result = resolve(query, [event("1", "BLESSED", "p1", "p2")], [entity("p1", name="Runa")])
    assert names(result.patients) == ["p2"]


def test_an_answer_is_a_person_unless_the_plan_says_otherwise():
    events, firm = [event("1", "BUY", agent="acme", patient="beta")], [entity("acme", "ORGANIZATION")]
    assert not resolve(plan("FACT", "beta"), events, firm).agents
    assert names(resolve(plan("FACT", "beta", answer_types=["ENTITY_TYPE_ORGANIZATION"]), events, firm).agents)


def test_tier_outranks_origins_which_outrank_frequency():
    often = [event(f"o{n}", "KILL", "often", "person_hallbjorn") for n in range(5)]
    wide, gold = (
        event("w", "KILL", "wide", "person_hallbjorn", origins=4),
        event("g", "KILL", "gold", "person_hallbjorn", tier="GOLD", origins=3),
    )
    assert names(resolve(WHO_KILLED, [*often, wide]).agents) == ["wide"]
    assert names(resolve(WHO_KILLED, [*often, wide, gold]).agents) == ["gold"]


def test_a_tie_gives_a_second_answer_and_low_confidence():
    events = [event(name, "KILL", name, "person_hallbjorn") for name in ("a", "b", "c")]
    result = resolve(WHO_KILLED, events, [entity("c", event_count=9)])
    assert (names(result.agents), result.confidence) == (["c", "a"], pb.CONFIDENCE_LOW)


def test_every_side_of_a_dispute_is_returned_and_a_loser_is_only_a_rival():
    sides = [event(n, "KILL", n, "person_hallbjorn", status="DISPUTED", origins=i + 1) for i, n in enumerate("abc")]
    sides[2].rivals.add(fact_id="lost", status="FACT_STATUS_OVERRULED")
    result = resolve(WHO_KILLED, [*sides, event("d", "KILL", "d", "person_hallbjorn", status="OVERRULED", origins=9)])
    assert (names(result.agents), result.confidence) == (["c", "b", "a"], pb.CONFIDENCE_LOW)
    assert [rival.fact_id for rival in result.agents[0].rivals] == ["lost"]


def test_weak_mentions_answer_only_alone_and_are_marked():
    weak = [event(f"w{n}", "KILL", "rumoured", "person_hallbjorn", confidence=0.4) for n in range(3)]
    alone = resolve(WHO_KILLED, weak)
    assert (alone.weakly_supported, alone.confidence) == (True, pb.CONFIDENCE_LOW)
    beside = resolve(WHO_KILLED, [*weak, event("c", "KILL", "runa", "person_hallbjorn", confidence=0.8)])
    assert (names(beside.agents), beside.weakly_supported) == (["runa"], False)


def test_a_superseded_fact_answers_only_for_its_time():
    events = [
        event("1", "LEAD", "vidal", "firm", status="SUPERSEDED", valid_from="2019-02", valid_until="2024-05"),
        event("2", "LEAD", "lorch", "firm", valid_from="2024-05"),
    ]

    def leader(**constraints):
        return names(resolve(plan("FACT", "firm", constraints=constraints), events).agents)

    assert leader() == ["lorch"]
    assert leader(not_before="2020", not_after="2020") == ["vidal"]
    assert leader(not_before="2025") == ["lorch"]
    assert leader(not_after="2018") == []
    assert leader(pick="PICK_FIRST") == ["vidal"]


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ({}, ["ada", "bo", "cy", "di", "ed"]),
        ({"not_before": "2006", "not_after": "2006"}, ["bo", "cy", "di"]),
        ({"not_before": "2006-03", "not_after": "2006-03"}, ["bo", "cy"]),
        ({"not_after": "2006-03-08"}, ["ada"]),
        ({"pick": "PICK_FIRST"}, ["ada"]),
        ({"pick": "PICK_LAST", "not_after": "2006"}, ["cy"]),
        ({"relative_to": "bo", "temporal_order": "TEMPORAL_ORDER_BEFORE"}, ["ada"]),
        ({"relative_to": "bo", "temporal_order": "TEMPORAL_ORDER_AFTER"}, ["ada", "cy"]),
        ({"relative_to": "bo", "temporal_order": "TEMPORAL_ORDER_AFTER", "pick": "PICK_FIRST"}, ["cy"]),
        ({"relative_to": "bo", "temporal_order": "TEMPORAL_ORDER_DURING", "grain": "GRAIN_MONTH"}, ["cy"]),
        ({"relative_to": "nobody", "temporal_order": "TEMPORAL_ORDER_AFTER"}, []),
    ],
)
def test_only_what_surely_falls_in_the_time_asked_answers(constraints, expected):
    assert visitors(**constraints) == expected


def test_a_time_is_given_at_the_grain_asked_and_never_finer_than_known():
    def when(visitor, grain):
        query = plan("FACT", visitor, "lund", role="AGENT", wanted="WANTED_TIME", grain=grain, all_answers=True)
        return names(resolve(query, VISITS).values)

    assert when("bo", None) == ["2006-03-09"]
    assert when("ada", "GRAIN_YEAR") == ["2005", "2007"]
    assert when("di", "GRAIN_MONTH") == []


def test_a_date_as_an_object_is_given_in_iso_form():
    events = [event("1", "BORN_ON", agent="ada", patient="day")]
    query = plan("FACT", "ada", role="AGENT", any_answer_type=True, grain="GRAIN_MONTH")
    assert names(resolve(query, events, [entity("day", "TIME", "9 March 1970")]).values) == ["1970-03"]


def test_counts_are_of_participants_or_of_facts_and_not_of_mentions():
    events = [*VISITS, event("7", "VISIT", "ed", "lund", fact="6")]
    assert names(resolve(plan("FACT", "lund", wanted="WANTED_COUNT"), events).values) == ["5"]
    assert names(resolve(plan("FACT", "lund", wanted="WANTED_OCCURRENCES"), events).values) == ["6"]


def test_evidence_from_each_origin_comes_before_a_second_from_one():
    mentions = [event(f"{n}", "KILL", "runa", "person_hallbjorn", fact="f") for n in range(7)]
    for mention, origin in zip(mentions, "aaaaaab", strict=True):
        mention.fact.evidence.append(common_pb2.Evidence(origin=origin, quote=mention.id))
    [fact] = resolve(WHO_KILLED, mentions).agents[0].facts
    assert [evidence.origin for evidence in fact.evidence[:2]] == ["a", "b"]


def test_a_path_cites_each_hop_and_never_returns_to_its_seed():
    cast = [("ada", "dawn"), ("bo", "dawn"), ("bo", "dusk"), ("cy", "dusk"), ("di", "noon")]
    events = [event(f"{actor}-{film}", "STAR", actor, film, fact=f"{actor}-{film}") for actor, film in cast]
    hops = [{"event_types": ["STAR"], "from_role": role} for role in ("ROLE_AGENT", "ROLE_PATIENT", "ROLE_AGENT")]
    assert names(resolve(plan("MULTI_HOP", "ada", path=hops[:2], all_answers=True), events).agents) == ["bo"]
    [film] = resolve(plan("MULTI_HOP", "ada", path=hops, all_answers=True), events).patients
    assert (film.entity_id, [fact.fact_id for fact in film.via]) == ("dusk", ["ada-dawn", "bo-dawn"])


def test_a_year_and_a_day_within_it_are_one_answer():
    births = [event("1", "BORN_ON", agent="ada", patient="year"), event("2", "BORN_ON", agent="ada", patient="day")]
    dates = [entity("year", "TIME", "1950"), entity("day", "TIME", "3 May 1950")]
    result = resolve(plan("FACT", "ada", types=["BORN_ON"], role="AGENT", any_answer_type=True), births, dates)
    assert (names(result.values), result.confidence) == (["1950-05-03"], pb.CONFIDENCE_HIGH)


def test_a_weakly_stated_side_of_a_dispute_is_still_returned():
    events = [
        event("1", "KILL", "runa", "person_hallbjorn", status="DISPUTED", confidence=0.99),
        event("2", "KILL", "oswin", "person_hallbjorn", status="DISPUTED", confidence=0.4, origins=3),
    ]
    assert names(resolve(WHO_KILLED, events).agents) == ["oswin", "runa"]
