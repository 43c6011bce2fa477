"""What Resolve is given. Event and Entity in resolver.proto explain the fields."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from cocite_resolver.plan import EntityType

CLEAR = 0.5
"""A mention with less confidence than this was only weakly extracted."""
_NUMBER = re.compile(r"[0-9]+")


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
    if all(event.time for event in listed):
        return sorted(listed, key=lambda event: f"{event.time}\0{_place(event)}"), "time"
    if all(event.position for event in listed):
        return sorted(listed, key=_place), "position"
    return sorted(listed, key=_numbered), "id"


# The keys are plain text, which sorts several times faster than tuples.


def _place(event: Event) -> str:
    document, offset = event.position or ("", 0)
    return f"{_natural(document)}\0{offset + 2**63:020}{_numbered(event)}"


def _numbered(event: Event) -> str:
    return "".join(map(_by_size, _NUMBER.findall(event.id))) + "\0" + event.id


@lru_cache(maxsize=1024)
def _natural(text: str) -> str:
    return _NUMBER.sub(lambda number: _by_size(number[0]), text) + "\0" + text


def _by_size(digits: str) -> str:
    """Sorts as the number does."""
    digits = digits.lstrip("0")
    return f"{len(digits):08}{digits}"
