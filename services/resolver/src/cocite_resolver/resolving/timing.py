"""Narrows events by date, by another event, and to the first or the last."""

from collections.abc import Sequence

from cocite_resolver.plan import Grain, Pick, Role, TemporalOrder, Wanted
from cocite_resolver.resolving.case import Case, playing
from cocite_resolver.resolving.events import Event, Status
from cocite_text.values.dates import Period

_LENGTHS = {Grain.YEAR: 4, Grain.MONTH: 7, Grain.DAY: 10}


def at_grain(time: str, grain: Grain | None) -> str:
    """Empty if the time is not known that exactly."""
    if grain is None:
        return time
    return time[: _LENGTHS[grain]] if len(time) >= _LENGTHS[grain] else ""


def within(case: Case, events: Sequence[Event], not_before: str, not_after: str) -> list[Event]:
    """An event must surely have happened within the bounds. A state must have held at some time within them."""
    plan = case.plan
    if not (not_before or not_after):
        about_the_past = plan.constraints.pick or plan.wanted in (Wanted.TIME, Wanted.OCCURRENCES)
        return case.keep(
            events, lambda e: e.status is not Status.SUPERSEDED or e.in_force or about_the_past, "superseded"
        )
    first, last = Period.from_iso(not_before or "0001").first, Period.from_iso(not_after or "9999").last

    def fits(event: Event) -> bool:
        if event.valid_from:
            has_ended = event.valid_until and Period.from_iso(event.valid_until).first <= first
            return Period.from_iso(event.valid_from).first <= last and not has_ended
        return bool(event.time) and first <= (period := Period.from_iso(event.time)).first and period.last <= last

    return case.keep(events, fits, f"not from {not_before or 'the start'} to {not_after or 'the end'}")


def relative(case: Case, events: Sequence[Event], role: Role) -> list[Event]:
    """Those on the plan's side of the first event in which `relative_to` has `role`."""
    order, grain = case.plan.constraints.temporal_order, case.plan.grain
    stand_in = case.identify(case.plan.constraints.relative_to)
    references = [event for event in events if playing(event, role) in stand_in]
    if not references:
        case.note(lambda: "there is no event to be relative to")
        return []
    reference = min(references, key=lambda event: (not event.when, event.when, case.place[event.id]))
    case.note(lambda: f"relative to {reference.id} {reference.when}".strip())

    def fits(event: Event) -> bool:
        if playing(event, role) in stand_in:
            return False
        if order is TemporalOrder.DURING:
            return bool(period := at_grain(reference.when, grain)) and event.when.startswith(period)
        earlier, later = (event, reference) if order is TemporalOrder.BEFORE else (reference, event)
        if not reference.when:
            return case.place[earlier.id] < case.place[later.id]
        return bool(event.when) and Period.from_iso(earlier.when).precedes(Period.from_iso(later.when))

    return case.keep(events, fits, f"not {(order or TemporalOrder.AFTER).name.lower()} {reference.id}")


def picked(case: Case, events: Sequence[Event], pick: Pick) -> list[Event]:
    """All those at the first or last time. Without times, the mentions of what is told first or last."""
    reason = f"not the {pick.name.lower()}"
    if times := [event.when for event in events if event.when]:
        time = min(times) if pick is Pick.FIRST else max(times)
        return case.keep(events, lambda event: event.when == time, reason)
    # A later retelling does not make an event later.
    facts = list(dict.fromkeys(event.fact for event in events))
    return case.keep(events, lambda event: event.fact == facts[0 if pick is Pick.FIRST else -1], reason)
