"""What Resolve is given. Event and Entity in resolver.proto explain the fields."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, NamedTuple

from cocite_resolver.query import EntityType

CLEAR = 0.5
"""A mention with less confidence than this was only weakly extracted."""
_NUMBER = re.compile(r"([0-9]+)")


class Status(IntEnum):
    ACCEPTED = 1
    DISPUTED = 2
    OVERRULED = 3
    SUPERSEDED = 4


class Entity(NamedTuple):
    id: str
    name: str = ""
    type: EntityType = EntityType.UNKNOWN
    event_count: int = 0


class Event(NamedTuple):
    id: str
    type: str
    participants: tuple[str, ...] = ()
    agent: str = ""
    patient: str = ""
    time: str = ""
    position: tuple[str, int] | None = None
    fact_id: str = ""
    tier: int = 0
    status: Status = Status.ACCEPTED
    origin_count: int = 0
    valid_from: str = ""
    valid_until: str = ""
    in_force: bool = False
    narration: float = 0.0
    stated_cause: str = ""
    confidence: float = 1.0

    @property
    def fact(self) -> str:
        """Equal for the mentions of one fact."""
        return self.fact_id or self.id

    @property
    def when(self) -> str:
        return self.time or self.valid_from


def in_order(events: Iterable[Event]) -> tuple[list[Event], str]:
    """The events by time, by position or by the number in their ids: the first that all of them have."""
    listed = list(events)
    key: Callable[[Event], Any]
    if all(event.time for event in listed):
        key, basis = lambda event: (event.time, _place(event)), "time"
    elif all(event.position for event in listed):
        key, basis = _place, "position"
    else:
        key, basis = _numbered, "id"
    return sorted(listed, key=key), basis


def _place(event: Event) -> tuple[object, ...]:
    document, offset = event.position or ("", 0)
    return _natural(document), document, offset, _numbered(event)


def _numbered(event: Event) -> tuple[object, ...]:
    parts = _natural(event.id)
    return parts[1::2], parts[::2], event.id


def _natural(text: str) -> tuple[object, ...]:
    """Text and numbers by turns. A number is compared by its length first, as it may be too long for an int."""
    parts = _NUMBER.split(text)
    return tuple((len(part.lstrip("0")), part.lstrip("0")) if index % 2 else part for index, part in enumerate(parts))
