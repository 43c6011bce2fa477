"""Checks a ResolveRequest, and takes from it what the reducers need."""

import math
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from sys import intern
from typing import TypeVar

from cocite.v1 import resolver_pb2 as pb
from cocite_resolver.plan import (
    Constraints,
    EntityType,
    Grain,
    Hop,
    Intent,
    Pick,
    QueryPlan,
    Role,
    TemporalOrder,
    Wanted,
)
from cocite_resolver.resolving.events import Entity, Event, Status
from cocite_runtime.defaults import event_type
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.plans import check_plan, checked_time

Member = TypeVar("Member", bound=IntEnum)


def read_plan(plan: pb.QueryPlan) -> QueryPlan:
    check_plan(plan)
    first_role = _optional("plan.seed_roles", Role, plan.seed_roles[0]) if plan.seed_roles else None
    return QueryPlan(
        intent=_member("plan.intent", Intent, plan.intent),
        seed_entities=tuple(plan.seed_entities),
        seed_roles=(first_role,) if first_role else (),
        target_event_types=tuple(plan.target_event_types),
        constraints=_constraints(plan.constraints),
        path=tuple(_hop(f"plan.path[{index}]", hop) for index, hop in enumerate(plan.path)),
        wanted=_member("plan.wanted", Wanted, plan.wanted),
        grain=_optional("plan.grain", Grain, plan.grain),
        answer_types=tuple(_member("plan.answer_types", EntityType, kind) for kind in plan.answer_types),
        any_answer_type=plan.any_answer_type,
        all_answers=plan.all_answers,
        limit=plan.limit,
        benefit_event_types=tuple(plan.benefit_event_types),
        cause_event_types=tuple(plan.cause_event_types),
    )


def read_events(messages: Iterable[pb.Event]) -> list[Event]:
    events = [_event(index, message) for index, message in enumerate(messages)]
    _distinct("events", [event.id for event in events])
    return events


def read_entities(messages: Iterable[pb.Entity]) -> list[Entity]:
    entities = [
        Entity(intern(one.id), one.canonical_name, _member("entities.type", EntityType, one.type), one.event_count)
        for one in messages
    ]
    _distinct("entities", [entity.id for entity in entities])
    return entities


def _constraints(message: pb.Constraints) -> Constraints:
    return Constraints(
        agent_required=message.agent_required,
        temporal_order=_optional("plan.constraints.temporal_order", TemporalOrder, message.temporal_order),
        relative_to=message.relative_to,
        not_before=checked_time("plan.constraints.not_before", message.not_before),
        not_after=checked_time("plan.constraints.not_after", message.not_after),
        pick=_optional("plan.constraints.pick", Pick, message.pick),
        window=message.window,
    )


def _hop(field: str, message: pb.Hop) -> Hop:
    return Hop(
        tuple(map(event_type, message.event_types)),
        _member(f"{field}.from_role", Role, message.from_role),
        checked_time(f"{field}.not_before", message.not_before),
        checked_time(f"{field}.not_after", message.not_after),
    )


def _event(index: int, message: pb.Event) -> Event:
    """Names recur, and with one copy of each the passes over many events stay in the processor's cache."""
    field, fact = f"events[{index}]", message.fact
    if not message.type:
        raise InvalidArgument(f"{field}.type: is empty")
    if not math.isfinite(message.narration + message.confidence):
        raise InvalidArgument(f"{field}: narration and confidence must be numbers")
    return Event(
        message.id,
        intern(message.type),
        tuple([intern(name) for name in message.participants if name]),
        intern(message.agent),
        intern(message.patient),
        checked_time(f"{field}.time", message.time),
        (message.position.document_id, message.position.offset) if message.HasField("position") else None,
        fact.fact_id,
        fact.tier,
        _optional(f"{field}.fact.status", Status, fact.status) or Status.ACCEPTED,
        fact.origin_count,
        checked_time(f"{field}.valid_from", message.valid_from),
        checked_time(f"{field}.valid_until", message.valid_until),
        message.in_force,
        message.narration,
        message.stated_cause,
        message.confidence or 1.0,
    )


def _distinct(field: str, ids: list[str]) -> None:
    if "" in ids:
        raise InvalidArgument(f"{field}[{ids.index('')}].id: is empty")
    if len(set(ids)) < len(ids):
        repeated = min(name for name, count in Counter(ids).items() if count > 1)
        raise InvalidArgument(f"{field}: the id {repeated[:100]!r} is given more than once")


def _member(field: str, kind: type[Member], number: int) -> Member:
    try:
        return kind(number)
    except ValueError:
        raise InvalidArgument(f"{field}: must be one of {', '.join(kind.__members__)}") from None


def _optional(field: str, kind: type[Member], number: int) -> Member | None:
    return _member(field, kind, number) if number else None
