"""Questions that ask what happened, who gained, and why."""

from cocite_resolver.plan import Intent, TemporalOrder
from cocite_resolver.planning.asking import Asking, Open, about, closed
from cocite_resolver.planning.chart import Grammar
from cocite_resolver.planning.meaning import (
    Clause,
    Predicate,
    Thing,
)

GRAMMAR = Grammar()
rule = GRAMMAR.rule


@rule("HAPPENED", "what events|event? happened|happens|occurred|came", "what events|event? took place")
@rule("HAPPENED", "which events|event happened|occurred|came", "which events|event took place", "what _be the events")
def _happened() -> tuple[()]:
    return ()


@rule("ASKING", "HAPPENED next? ORDER EVENT")
def _around(_asked: object, order: TemporalOrder, event: Clause) -> Asking | None:
    asking = about(Intent.TEMPORAL, event)
    return asking and asking._replace(order=order)


@rule("ASKING", "ORDER EVENT HAPPENED next?")
def _around_fronted(order: TemporalOrder, event: Clause, asked: object) -> Asking | None:
    return _around(asked, order, event)


@rule("ASKING", "HAPPENED during|when|while|around|at EVENT", "HAPPENED at the time of EVENT")
def _during(asked: object, event: Clause) -> Asking | None:
    return _around(asked, TemporalOrder.DURING, event)


@rule("ASKING", "_what events|event? followed|follows EVENT", "what _be the aftermath of EVENT")
def _followed(event: Clause) -> Asking | None:
    return _around((), TemporalOrder.AFTER, event)


@rule("ASKING", "_what events|event? preceded|precedes EVENT", "_what events|event? led up to EVENT")
def _preceded(event: Clause) -> Asking | None:
    return _around((), TemporalOrder.BEFORE, event)


@rule("ASKING", "who benefited|benefitted|benefits|gained|gains|profited|profits the? most? from|by|after|when EVENT")
@rule("ASKING", "who stood to gain|benefit from EVENT", "who _be the beneficiary|beneficiaries of EVENT")
def _who_gained(event: Clause) -> Asking | None:
    return about(Intent.MULTI_HOP, event)


@rule("ASKING", "why OPEN", "for what reason|reasons OPEN", "how come OPEN")
@rule("ASKING", "what _be the reason|reasons why|that? OPEN")
def _why(clause: Open) -> Asking | None:
    return _why_event(closed(clause))


@rule("ASKING", "what made|led|caused|motivated|prompted|drove NP to? VP")
def _what_made(subject: Thing, predicate: Predicate) -> Asking | None:
    return _why(Open(subject, predicate))


@rule("ASKING", "what _be the reason|reasons|motive for|behind NOMINAL", "what motivated|prompted NOMINAL")
def _why_event(event: Clause) -> Asking | None:
    return about(Intent.CAUSAL, event) if event.is_about_names else None
