"""What happened around an event, and who gained from it."""

from collections.abc import Iterable

from cocite_resolver.plan import TemporalOrder
from cocite_resolver.resolving.case import Case
from cocite_resolver.resolving.events import Event
from cocite_resolver.resolving.results import Answer, AnswerType, Confidence, Item, best_first, no_answer
from cocite_runtime import defaults

_USUAL_LIMIT = 5
_USUAL_WINDOW = 20


def resolve_temporal(case: Case) -> Answer:
    if (anchor := _anchor(case)) is None:
        return _no_anchor(case)
    order, limit = case.plan.constraints.temporal_order or TemporalOrder.AFTER, case.plan.limit
    if order is TemporalOrder.DURING:
        here = case.place[anchor.id]
        outwards = sorted(case.not_overruled(case.events), key=lambda event: abs(case.place[event.id] - here))
        nearest = _once_each(outwards)[: limit or None]
    else:
        nearest = _beside(case, anchor, later=order is TemporalOrder.AFTER)[: limit or _USUAL_LIMIT]
    if not nearest:
        return no_answer(f"nothing is known to have happened {order.name.lower()} that event")
    chosen = {event.id for event in nearest}
    events = tuple(event for event in case.events if event.id in chosen)
    return Answer(AnswerType.EVENT_LIST, Confidence.MEDIUM, events=events, anchor=anchor, temporal_order=order)


def resolve_benefit(case: Case) -> Answer:
    if (trigger := _anchor(case)) is None:
        return _no_anchor(case)
    plan, later = case.plan, _beside(case, trigger, later=True)
    involved = _involved(trigger)
    following = {event.id for event in later[: plan.constraints.window or _USUAL_WINDOW]}
    types = frozenset(map(defaults.event_type, plan.benefit_event_types or defaults.BENEFITS)) - defaults.NEVER_BENEFITS

    gains = case.keep(later, lambda event: event.type in types, "not a benefit")
    gains = case.keep(
        gains, lambda event: event.patient and case.may_answer(event.patient), "no one of the right type gains"
    )
    gains = case.keep(gains, lambda event: event.patient != trigger.patient, "a victim does not gain")
    gains = case.keep(
        gains, lambda event: event.id in following or involved & _involved(event), "unrelated and too late"
    )
    if not gains:
        return no_answer("no one is known to have gained after that event")

    by_beneficiary: dict[str, list[Event]] = {}
    for event in gains:
        by_beneficiary.setdefault(event.patient, []).append(event)
    ranked = []
    for entity, events in ((case.entity(key), events) for key, events in by_beneficiary.items()):
        linked = [event for event in events if involved & _involved(event)]
        item = Item(entity.id, entity.name, best_first(linked or events), merely_follows=not linked)
        closeness = case.place[(linked or events)[0].id]
        ranked.append(((not linked, -item.frequency, closeness, -entity.event_count, entity.id), item))
    items = tuple(item for _, item in sorted(ranked, key=lambda entry: entry[0]))
    case.note(lambda: "ranked " + ", ".join(f"{item.name} (frequency {item.frequency})" for item in items))
    chosen = items[: plan.limit or _USUAL_LIMIT]
    return Answer(
        AnswerType.ENTITY, Confidence.MEDIUM, beneficiaries=chosen, anchor=trigger, temporal_order=TemporalOrder.AFTER
    )


def _anchor(case: Case) -> Event | None:
    """The mention that narrates the event asked about, rather than summarising or recalling it."""
    anchor = max(case.asked_about(defaults.DEATHS), key=lambda event: (event.narration, event.confidence), default=None)
    if anchor:
        case.note(lambda: f"the anchor is {anchor.id} ({anchor.type})")
    return anchor


def _no_anchor(case: Case) -> Answer:
    return no_answer(f"no such event is known for {case.name_of_seed()}")


def _beside(case: Case, anchor: Event, *, later: bool) -> list[Event]:
    """The other events on one side of `anchor`, nearest first."""

    def is_another(event: Event) -> bool:
        is_same_death = (
            anchor.type in defaults.DEATHS and event.type in defaults.DEATHS and event.patient == anchor.patient
        )
        return event.fact != anchor.fact and not is_same_death

    here, side = case.events.index(anchor), "after" if later else "before"
    events = case.events[here + 1 :] if later else case.events[:here]
    case.reject(case.events[: here + 1] if later else case.events[here:], f"not {side} the anchor")
    events = case.keep(events, is_another, "it is the anchor")
    return _once_each(case.not_overruled(events if later else events[::-1]))


def _once_each(events: Iterable[Event]) -> list[Event]:
    first: dict[str, Event] = {}
    for event in events:
        first.setdefault(event.fact, event)
    return list(first.values())


def _involved(event: Event) -> frozenset[str]:
    return frozenset({*event.participants, event.agent, event.patient}) - {""}
