"""A plan in the terms of the store. resolver.proto explains the fields, and the enums have its numbers."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from cocite_knowledge.matching.times import ANY_TIME, Span


class Intent(IntEnum):
    FACT = 1
    TEMPORAL = 2
    MULTI_HOP = 3
    CAUSAL = 4


class Wanted(IntEnum):
    TIME = 1
    COUNT = 2
    OCCURRENCES = 3


class Order(IntEnum):
    BEFORE = 1
    AFTER = 2
    DURING = 3


class Pick(IntEnum):
    FIRST = 1
    LAST = 2


class Step(NamedTuple):
    relations: tuple[str, ...]
    from_agent: bool
    span: Span = ANY_TIME


class Reference(NamedTuple):
    """The event that sets the time of a question."""

    step: Step
    start: int
    other: int | None


@dataclass(frozen=True, slots=True)
class Query:
    intent: Intent
    """FACT for any plan with a path."""
    seed: int
    other: int | None
    steps: tuple[Step, ...]
    reference: Reference | None
    stand_in: int | None
    """Who stands in the reference where the answer would."""
    seed_may_answer: bool
    excluded_types: frozenset[str]
    consequences: tuple[str, ...]
    """What counts as a benefit, or as a motive."""
    wanted: Wanted | None
    order: Order | None
    pick: Pick | None
    grain_length: int | None
    """The length of an ISO time at the plan's grain."""
    limit: int
    window: int
