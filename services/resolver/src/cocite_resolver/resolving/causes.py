"""Why someone did something: the cause that the text states, or else what they had earlier bound themselves to."""

from collections.abc import Iterator

from cocite_resolver.resolving.case import Case, event_type
from cocite_resolver.resolving.events import Entity, Event
from cocite_resolver.resolving.results import Answer, AnswerType, Confidence, best_first, no_answer

_ACTS = ("SUPPORTED", "DEFENDED", "COMMAND")
_MOTIVES = ("VOW", "COMMAND", "BOON")


def resolve_cause(case: Case) -> Answer:
    acts = case.asked_about(_ACTS)
    if not acts:
        return no_answer(f"no such event is known for {case.name_of_seed()}")
    if explained := best_first([act for act in acts if act.stated_cause]):
        act = explained[0]
        case.note(lambda: f"{act.id} states its cause")
        confidence = Confidence.HIGH if len({act.stated_cause for act in explained}) == 1 else Confidence.MEDIUM
        chain = _chain(case, act.agent, act, act.patient)
        return Answer(AnswerType.CHAIN, confidence, chain=chain, stated_cause=act.stated_cause)

    strength = {event_type(name): rank for rank, name in enumerate(case.plan.cause_event_types or _MOTIVES)}

    def rank(pair: tuple[Event, Event]) -> tuple[bool, bool, int, int]:
        motive, act = pair
        distance = case.place[act.id] - case.place[motive.id]
        return not act.patient, not _concerns(motive, act), strength[motive.type], distance

    best = min(_earlier_motives(case, acts, frozenset(strength)), key=rank, default=None)
    if best is None:
        return no_answer(f"no source says why, and nothing that {case.name_of_seed()} did earlier suggests a reason")
    motive, act = best
    case.note(lambda: f"{motive.id} ({motive.type}) is earlier than {act.id} ({act.type}), and has the same agent")
    return Answer(AnswerType.CHAIN, Confidence.MEDIUM, chain=_chain(case, act.agent, motive, act.patient, act))


def _earlier_motives(case: Case, acts: list[Event], types: frozenset[str]) -> Iterator[tuple[Event, Event]]:
    """In one pass, each act with the nearest motive of each type, and the nearest that names its patient too."""
    is_act = {act.id for act in acts}
    # By agent, type and another participant, who is "" for anyone.
    nearest: dict[tuple[str, str, str], Event] = {}
    for event in case.not_overruled(case.events):
        if event.id in is_act:
            found = (nearest.get((event.agent, kind, other)) for kind in sorted(types) for other in (event.patient, ""))
            yield from ((motive, event) for motive in found if motive and motive.fact != event.fact)
        elif event.type in types and event.agent:
            nearest |= {(event.agent, event.type, other): event for other in ("", event.patient, *event.participants)}


def _concerns(motive: Event, act: Event) -> bool:
    return bool(act.patient) and act.patient in (motive.patient, *motive.participants)


def _chain(case: Case, *links: str | Event) -> tuple[Entity | Event, ...]:
    return tuple(case.entity(link) if isinstance(link, str) else link for link in links if link)
