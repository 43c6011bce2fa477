"""What Resolve gives. AnswerResult in resolver.proto explains the fields, and the enums have its numbers."""

from dataclasses import dataclass
from enum import IntEnum

from cocite_resolver.plan import TemporalOrder, Wanted
from cocite_resolver.resolving.events import CLEAR, Entity, Event, Status


class AnswerType(IntEnum):
    ENTITY = 1
    VALUE = 2
    EVENT_LIST = 3
    CHAIN = 4
    NO_ANSWER = 5


class Confidence(IntEnum):
    LOW = 1
    MEDIUM = 2
    HIGH = 3


@dataclass(frozen=True, slots=True)
class Item:
    """One entity or value of an answer."""

    entity_id: str
    name: str
    support: tuple[Event, ...]
    """Best first."""
    via: tuple[Event, ...] = ()
    merely_follows: bool = False

    @property
    def frequency(self) -> int:
        return len(self.support)

    @property
    def tier(self) -> int:
        return max(event.tier for event in self.support)

    @property
    def origin_count(self) -> int:
        return max(event.origin_count for event in self.support)

    @property
    def status(self) -> Status:
        return min(event.status for event in self.support)

    @property
    def is_weak(self) -> bool:
        return all(event.confidence < CLEAR for event in self.support)


@dataclass(frozen=True, slots=True)
class Answer:
    type: AnswerType
    confidence: Confidence
    agents: tuple[Item, ...] = ()
    patients: tuple[Item, ...] = ()
    beneficiaries: tuple[Item, ...] = ()
    values: tuple[Item, ...] = ()
    events: tuple[Event, ...] = ()
    chain: tuple[Entity | Event, ...] = ()
    anchor: Event | None = None
    temporal_order: TemporalOrder | None = None
    wanted: Wanted = Wanted.PARTICIPANT
    stated_cause: str = ""
    reason: str = ""
    trace: tuple[str, ...] = ()

    @property
    def items(self) -> tuple[Item, ...]:
        return self.agents + self.patients + self.beneficiaries + self.values

    @property
    def supporting_events(self) -> tuple[Event, ...]:
        events = [self.anchor] if self.anchor else []
        events += [event for item in self.items for event in item.via + item.support]
        events += [link for link in self.events + self.chain if isinstance(link, Event)]
        return tuple({event.id: event for event in events}.values())

    @property
    def is_weak(self) -> bool:
        """Nothing that it rests on was clearly extracted."""
        if self.anchor and self.anchor.confidence < CLEAR:
            return True
        if self.items:
            return all(item.is_weak for item in self.items)
        return bool(events := self.supporting_events) and all(event.confidence < CLEAR for event in events)


def no_answer(reason: str) -> Answer:
    return Answer(AnswerType.NO_ANSWER, Confidence.HIGH, reason=reason)


def best_first(events: list[Event]) -> tuple[Event, ...]:
    """The sort is stable, so equals stay in the order of the story."""
    return tuple(sorted(events, key=lambda e: (e.status, -e.tier, -e.origin_count, -e.confidence, -e.narration)))
