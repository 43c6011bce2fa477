"""Who, whom, when, where and how many: for one relation, or at the end of a path."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from cocite_resolver.plan import EntityType, Hop, Role, Wanted
from cocite_resolver.resolving import timing
from cocite_resolver.resolving.case import Case, playing
from cocite_resolver.resolving.events import Entity, Event, Status
from cocite_resolver.resolving.results import Answer, AnswerType, Confidence, Item, best_first, no_answer
from cocite_runtime import defaults
from cocite_text.values.dates import read_date
from cocite_text.values.quantities import parse_quantity

Trail = tuple[Event, ...]
_VALUES = (EntityType.TIME, EntityType.LITERAL)


def resolve_fact(case: Case) -> Answer:
    return _answer(case, case.asked_about(()), case.seed_role.opposite, {})


def resolve_path(case: Case) -> Answer:
    """Never comes back to the seed, and never crosses one fact twice."""
    trails: Mapping[str, list[Trail]] = {seed: [()] for seed in case.seeds[0]}
    *leading, last = case.plan.path
    for hop in leading:
        events, via = _cross(case, hop, trails)
        arrivals: dict[str, list[Trail]] = {}
        for event in best_first(timing.within(case, events, hop.not_before, hop.not_after)):
            ways = arrivals.setdefault(playing(event, hop.from_role.opposite), [])
            # A second way is enough for the next hop to find one that it does not retrace.
            if len(ways) < 2 and all(way[-1].fact != event.fact for way in ways):
                ways.append((*via[event.id], event))
        trails = arrivals
    events, via = _cross(case, last, trails)
    if last.not_before or last.not_after:
        events = timing.within(case, events, last.not_before, last.not_after)
    return _answer(case, events, last.from_role.opposite, via)


def _cross(case: Case, hop: Hop, trails: Mapping[str, list[Trail]]) -> tuple[list[Event], dict[str, Trail]]:
    """The events that go on from the ends of `trails`, and the trail to each."""
    types, events, via = frozenset(hop.event_types), [], {}
    for event in case.events:
        if (types and event.type not in types) or event.status is Status.OVERRULED:
            continue
        ways = trails.get(playing(event, hop.from_role), ())
        way = next((way for way in ways if all(step.fact != event.fact for step in way)), None)
        if way is not None and playing(event, hop.from_role.opposite) not in case.seeds[0]:
            events.append(event)
            via[event.id] = way
    case.note(lambda: f"{len(events)} events of {' or '.join(hop.event_types) or 'any type'} go on from {len(trails)}")
    return events, via


def _answer(case: Case, events: Sequence[Event], role: Role, via: Mapping[str, Trail]) -> Answer:
    """`role` is the one that is asked for."""
    plan, constraints = case.plan, case.plan.constraints
    about_participants = plan.wanted in (Wanted.PARTICIPANT, Wanted.COUNT)
    if not events:
        return no_answer(f"no such fact about {case.name_of_seed()} is known")
    if constraints.agent_required:
        events = case.keep(
            events, lambda e: e.agent and e.patient and e.agent != e.patient, "no distinct agent and patient"
        )
    if about_participants:
        events = case.keep(events, lambda e: playing(e, role), f"it has no {role.name.lower()}")
        events = case.keep(
            events, lambda e: e.type != defaults.KILL or e.agent != e.patient, "a victim is not their own killer"
        )
    if constraints.relative_to:
        events = timing.relative(case, events, role)
    if about_participants:
        events = case.keep(events, lambda event: case.may_answer(playing(event, role)), "not the type asked for")
    events = timing.within(case, events, constraints.not_before, constraints.not_after)
    if constraints.pick and events:
        events = timing.picked(case, events, constraints.pick)
    if plan.wanted is Wanted.TIME:
        events = case.keep(
            events, lambda event: timing.at_grain(event.when, plan.grain), "its time is not known so exactly"
        )
    if not events:
        return no_answer(f"no known fact about {case.name_of_seed()} meets every condition of the question")

    if plan.wanted is Wanted.TIME:
        times = _grouped(events, lambda event: timing.at_grain(event.when, plan.grain))
        items = [Item("", time, support, via.get(support[0].id, ())) for time, support in times]
    else:
        groups = _grouped(
            events, lambda event: event.fact if plan.wanted is Wanted.OCCURRENCES else playing(event, role)
        )
        items = [Item(key, _name(case, key), support, via.get(support[0].id, ())) for key, support in groups]
    ranked = _ranked(case, items)
    if plan.wanted is Wanted.COUNT and all(_is_amount(case.entity(item.entity_id)) for item in ranked):
        # "How many employees does X have?" is answered by a stated number, not by how many numbers there are.
        return replace(_chosen(case, ranked, role), wanted=Wanted.PARTICIPANT)
    if plan.wanted in (Wanted.COUNT, Wanted.OCCURRENCES):
        return _count(case, ranked)
    return _chosen(case, ranked, role)


def _grouped(events: Iterable[Event], key: Callable[[Event], str]) -> list[tuple[str, tuple[Event, ...]]]:
    groups: dict[str, list[Event]] = {}
    for event in events:
        groups.setdefault(key(event), []).append(event)
    return [(name, best_first(group)) for name, group in groups.items()]


def _name(case: Case, entity_id: str) -> str:
    """A date is given in ISO form, at the grain asked."""
    entity = case.entity(entity_id)
    is_date = entity.type is EntityType.TIME or case.plan.grain
    if not is_date or case.plan.constraints.temporal_order or (period := read_date(entity.name)) is None:
        return entity.name
    return timing.at_grain(period.iso, case.plan.grain) or period.iso


def _is_amount(entity: Entity) -> bool:
    return entity.type is EntityType.LITERAL and parse_quantity(entity.name) is not None


def _support(item: Item) -> tuple[int, int, int]:
    return item.tier, item.origin_count, item.frequency


def _ranked(case: Case, items: list[Item]) -> list[Item]:
    """What was only weakly extracted counts when there is nothing else, or as a side of a dispute."""
    ranked = sorted(items, key=lambda item: (item.entity_id, item.name))
    ranked.sort(key=lambda item: (*_support(item), case.entity(item.entity_id).event_count), reverse=True)
    for item in ranked:
        case.note(lambda: _described(item))  # noqa: B023 - it is called at once
    clear = [item for item in ranked if not item.is_weak]
    if any(item.status is Status.DISPUTED for item in clear):
        return [item for item in ranked if not item.is_weak or item.status is Status.DISPUTED]
    return clear or ranked


def _described(item: Item) -> str:
    weak = ", weakly extracted" if item.is_weak else ""
    return f"ranked {item.name}: tier {item.tier}, {item.origin_count} origins, frequency {item.frequency}{weak}"


def _count(case: Case, ranked: list[Item]) -> Answer:
    total = Item("", str(len(ranked)), tuple(item.support[0] for item in ranked), ranked[0].via)
    is_contested = any(item.status is Status.DISPUTED for item in ranked)
    confidence = Confidence.LOW if is_contested else Confidence.HIGH
    return Answer(AnswerType.VALUE, confidence, values=(total,), wanted=case.plan.wanted)


def _is_one_date(case: Case, *items: Item) -> bool:
    """A year and a day within it agree, and are no tie."""
    coarse, fine = sorted((item.name for item in items), key=len)
    are_dates = case.plan.wanted is Wanted.TIME or all(case.entity(i.entity_id).type is EntityType.TIME for i in items)
    return are_dates and fine.startswith(f"{coarse}-") and all(item.status is not Status.DISPUTED for item in items)


def _chosen(case: Case, ranked: list[Item], role: Role) -> Answer:
    plan = case.plan
    if not plan.all_answers and len(ranked) > 1 and _is_one_date(case, *ranked[:2]):
        ranked = [max(ranked[:2], key=lambda item: (_support(item), len(item.name))), *ranked[2:]]
    leader = ranked[0]
    is_tied = not plan.all_answers and len(ranked) > 1 and _support(ranked[1]) == _support(leader)
    count = min(len(ranked) if plan.all_answers else 1 + is_tied, plan.limit or len(ranked))
    chosen = ranked[:count]
    if is_disputed := any(item.status is Status.DISPUTED for item in chosen):
        chosen += [item for item in ranked[count:] if item.status is Status.DISPUTED]
    confidence = Confidence.HIGH if len(ranked) == 1 else Confidence.MEDIUM
    answer = Answer(AnswerType.ENTITY, Confidence.LOW if is_tied or is_disputed else confidence, wanted=plan.wanted)
    if plan.wanted is Wanted.TIME or all(case.entity(item.entity_id).type in _VALUES for item in chosen):
        return replace(answer, type=AnswerType.VALUE, values=tuple(chosen))
    return replace(answer, agents=tuple(chosen)) if role is Role.AGENT else replace(answer, patients=tuple(chosen))
