"""Picks the reducer for a plan."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from cocite_resolver.plan import Intent, QueryPlan
from cocite_resolver.resolving.case import Case
from cocite_resolver.resolving.causes import resolve_cause
from cocite_resolver.resolving.events import Entity, Event
from cocite_resolver.resolving.facts import resolve_fact, resolve_path
from cocite_resolver.resolving.results import Answer, Confidence
from cocite_resolver.resolving.sequence import resolve_benefit, resolve_temporal

_REDUCERS: dict[Intent, Callable[[Case], Answer]] = {
    Intent.FACT: resolve_fact,
    Intent.TEMPORAL: resolve_temporal,
    Intent.MULTI_HOP: resolve_benefit,
    Intent.CAUSAL: resolve_cause,
}


def resolve(plan: QueryPlan, events: Iterable[Event], entities: Iterable[Entity], *, debug: bool = False) -> Answer:
    """Events and entities must have distinct ids."""
    case = Case(plan, events, entities, debug=debug)
    answer = (resolve_path if plan.path else _REDUCERS[plan.intent])(case)
    if answer.is_weak:
        answer = replace(answer, confidence=Confidence.LOW)
    case.note(lambda: f"answer: {_summary(answer)} ({answer.confidence.name.lower()} confidence)")
    return replace(answer, trace=tuple(case.trace))


def _summary(answer: Answer) -> str:
    parts = [item.name for item in answer.items] or [link.id for link in answer.events + answer.chain]
    return ", ".join(parts) or f"none, as {answer.reason}"
