"""Why someone did something: the cause that the text states, or else what they had earlier bound themselves to."""

import re
from collections.abc import Iterator

from cocite_resolver.resolving.case import Case
from cocite_resolver.resolving.events import Entity, Event
from cocite_resolver.resolving.results import Answer, AnswerType, Confidence, best_first, no_answer
from cocite_runtime import defaults

_REACH = 6_000  # In characters: a motive told further back than this does not lead up to the act.


def resolve_cause(case: Case) -> Answer:
    acts = case.asked_about(defaults.ACTS)
    if not acts:
        return no_answer(f"no such event is known for {case.name_of_seed()}")
    if explained := best_first([act for act in acts if act.stated_cause]):
        act = explained[0]
        case.note(lambda: f"{act.id} states its cause")
        confidence = Confidence.HIGH if len({act.stated_cause for act in explained}) == 1 else Confidence.MEDIUM
        chain = _chain(case, act.agent, act, act.patient)
        return Answer(AnswerType.CHAIN, confidence, chain=chain, stated_cause=act.stated_cause)

    strength = {
        defaults.event_type(name): rank for rank, name in enumerate(case.plan.cause_event_types or defaults.MOTIVES)
    }

    def rank(pair: tuple[Event, Event]) -> tuple[bool, bool, int, int]:
        motive, act = pair
        distance = case.place[act.id] - case.place[motive.id]
        return not act.patient, not _concerns(case, motive, act), strength[motive.type], distance

    pairs = list(_earlier_motives(case, acts, frozenset(strength)))
    # Among several things that someone once vowed or ordered, to pick one that has no tie to the act is to guess.
    if len({event.fact for event in case.events if event.type in strength} - {act.fact for act in acts}) > 1:
        pairs = [(motive, act) for motive, act in pairs if _concerns(case, motive, act) or _leads_up_to(motive, act)]
    best = min(pairs, key=rank, default=None)
    if best is None:
        return no_answer("no source says why, and no earlier event suggests a reason")
    motive, act = best
    case.note(lambda: f"{motive.id} ({motive.type}) is earlier than {act.id} ({act.type}), and has the same agent")
    return Answer(AnswerType.CHAIN, Confidence.MEDIUM, chain=_chain(case, act.agent, motive, act.patient, act))


def _earlier_motives(case: Case, acts: list[Event], types: frozenset[str]) -> Iterator[tuple[Event, Event]]:
    """In one pass, each act with the nearest motive of each type, and the nearest that names its patient too."""
    is_act = {act.id for act in acts}
    # By agent, type and another participant, who is "" for anyone.
    nearest: dict[tuple[str, str, str], Event] = {}
    seeds = sorted(frozenset[str]().union(*case.seeds))
    for event in case.not_overruled(case.events):
        if event.id in is_act:
            found = (nearest.get((event.agent, kind, other)) for kind in sorted(types) for other in (event.patient, ""))
            yield from ((motive, event) for motive in found if motive and motive.fact != event.fact)
        elif event.type in types and event.agent:
            named = (seed for seed in seeds if _speaks_of(case, event, seed))
            for other in ("", event.patient, *event.participants, *named):
                nearest[event.agent, event.type, other] = event


def _concerns(case: Case, motive: Event, act: Event) -> bool:
    takes_part = act.patient in (motive.patient, *motive.participants)
    return bool(act.patient) and (takes_part or _speaks_of(case, motive, act.patient))


def _speaks_of(case: Case, motive: Event, entity_id: str) -> bool:
    """The patient of a vow is what was vowed, such as "to avenge Ketil"."""
    name, words = case.entity(entity_id).name, case.entity(motive.patient).name
    return name in words and re.search(rf"(?<!\w){re.escape(name)}(?![\w'\u2019])", words) is not None


def _leads_up_to(motive: Event, act: Event) -> bool:
    """Without positions, the caller has chosen the events that belong together."""
    if motive.position is None or act.position is None:
        return True
    if motive.type in defaults.TO_ANOTHER:
        return False
    return motive.position[0] == act.position[0] and act.position[1] - motive.position[1] <= _REACH


def _chain(case: Case, *links: str | Event) -> tuple[Entity | Event, ...]:
    return tuple(case.entity(link) if isinstance(link, str) else link for link in links if link)
