"""A plan, checked and put in the terms of matching."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from cocite.v1 import common_pb2
from cocite.v1 import resolver_pb2 as pb
from cocite_knowledge.api.link_messages import ENTITY_TYPES
from cocite_knowledge.matching.query import Intent, Order, Pick, Query, Reference, Step, Wanted
from cocite_knowledge.matching.times import Span
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.ids import entity_id, parse_id
from cocite_knowledge.model.vocabulary import Part, Vocabulary
from cocite_runtime import defaults
from cocite_runtime.errors import InvalidArgument, LimitExceeded
from cocite_runtime.plans import check_plan, checked_time

_MAX_EVENT_TYPES = 200
_DEFAULT_LIMIT = 5
_DEFAULT_WINDOW = 20
_GRAIN_LENGTHS = {pb.GRAIN_YEAR: 4, pb.GRAIN_MONTH: 7, pb.GRAIN_DAY: 10}

_Enum = TypeVar("_Enum", bound=IntEnum)


def read_query(plan: pb.QueryPlan, vocabulary: Vocabulary, aliases: Aliases) -> Query:
    check_plan(plan)
    constraints = plan.constraints
    seed, *others = (identify(name, aliases) for name in plan.seed_entities)
    steps = _steps(plan, vocabulary)
    stand_in = identify(constraints.relative_to, aliases) if constraints.relative_to else None
    reference = None
    if stand_in is not None:
        reference = Reference(Step(*steps[0][:2]), seed, stand_in)
    elif constraints.HasField("reference"):
        reference = _reference(constraints.reference, aliases)
    if plan.intent == pb.INTENT_CAUSAL:
        consequences = _relations(plan.cause_event_types) or vocabulary.playing(Part.MOTIVE)
    else:
        consequences = _relations(plan.benefit_event_types) or vocabulary.playing(Part.BENEFIT)
    return Query(
        intent=Intent.FACT if plan.path else Intent(plan.intent),
        seed=seed,
        other=others[0] if others and not plan.path else None,
        steps=steps,
        reference=reference,
        stand_in=stand_in,
        seed_may_answer=not (plan.path or constraints.agent_required),
        excluded_types=_excluded_types(plan),
        consequences=consequences,
        wanted=_member(Wanted, plan.wanted),
        order=_member(Order, constraints.temporal_order),
        pick=_member(Pick, constraints.pick),
        grain_length=_GRAIN_LENGTHS.get(plan.grain),
        limit=plan.limit or _DEFAULT_LIMIT,
        window=constraints.window or _DEFAULT_WINDOW,
    )


def _member(kind: type[_Enum], number: int) -> _Enum | None:
    """None if it is not set, or is from a later release."""
    return next((member for member in kind if member == number), None)


def identify(entity: str, aliases: Aliases) -> int:
    """An entity is given by its id or its name."""
    known = parse_id(entity)
    return entity_id(aliases.key(entity)) if known is None else known


def _steps(plan: pb.QueryPlan, vocabulary: Vocabulary) -> tuple[Step, ...]:
    span = _span("plan.constraints", plan.constraints)
    if plan.path:
        *leading, last = (
            Step(_relations(hop.event_types), hop.from_role == pb.ROLE_AGENT, _span("plan.path", hop))
            for hop in plan.path
        )
        return (*leading, last._replace(span=last.span.within(span)))
    is_causal = plan.intent == pb.INTENT_CAUSAL
    role = plan.seed_roles[0] if plan.seed_roles else pb.ROLE_UNSPECIFIED
    usual = () if plan.intent == pb.INTENT_FACT else vocabulary.playing(Part.ACT) if is_causal else defaults.DEATHS
    return (Step(_relations(plan.target_event_types) or usual, role == pb.ROLE_AGENT if role else is_causal, span),)


def _relations(event_types: Sequence[str]) -> tuple[str, ...]:
    if len(event_types) > _MAX_EVENT_TYPES:
        raise LimitExceeded(f"plan: {len(event_types)} event types is past the limit of {_MAX_EVENT_TYPES}")
    return tuple(dict.fromkeys(map(defaults.event_type, event_types)))


def _span(field: str, bounded: pb.Constraints | pb.Hop) -> Span:
    return Span(
        checked_time(f"{field}.not_before", bounded.not_before), checked_time(f"{field}.not_after", bounded.not_after)
    )


def _reference(event: pb.Reference, aliases: Aliases) -> Reference:
    given = [identify(name, aliases) for name in (event.agent, event.patient) if name]
    if not given:
        raise InvalidArgument("plan.constraints.reference: needs an agent or a patient")
    return Reference(Step(_relations(event.event_types), bool(event.agent)), given[0], given[1] if given[1:] else None)


def _excluded_types(plan: pb.QueryPlan) -> frozenset[str]:
    """An entity of unknown type passes every test."""
    if plan.any_answer_type or plan.wanted in (pb.WANTED_TIME, pb.WANTED_OCCURRENCES):
        return frozenset()
    allowed = set(plan.answer_types) or {common_pb2.ENTITY_TYPE_PERSON}
    return frozenset(name for name, number in ENTITY_TYPES.items() if number not in allowed)
