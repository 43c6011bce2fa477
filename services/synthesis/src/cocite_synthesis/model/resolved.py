"""An answer from the graph, as far as wording it needs. See the message AnswerResult."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cocite_synthesis.model.inquiry import KnownFact, Status


class Shape(Enum):
    NOTHING = auto()
    ITEMS = auto()
    COUNT = auto()
    OCCURRENCES = auto()
    GAINS = auto()
    SEQUENCE = auto()
    EXPLANATION = auto()


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    status: Status
    tier: str
    origin_count: int
    facts: Sequence[KnownFact]
    via: Sequence[KnownFact]
    rivals: Sequence[KnownFact]
    merely_follows: bool


@dataclass(frozen=True, slots=True)
class Event:
    fact: KnownFact
    sentence: str
    """Stands in for the fact of a caller's own event."""


@dataclass(frozen=True, slots=True)
class Resolved:
    shape: Shape
    names: Sequence[str] = ()
    """Of every item, though `items` has only the first few."""
    items: Sequence[Item] = ()
    events: Sequence[Event] = ()
    anchor: Event | None = None
    order: str = ""
    """On which side of the anchor the events are: "before", "after" or "during"."""
    stated_cause: str = ""
    confidence: str = ""
    reason: str = ""
