"""A query plan. resolver.proto explains each field, and the enums have its numbers."""

from dataclasses import dataclass
from enum import IntEnum

MAX_HOPS = 3


class Intent(IntEnum):
    FACT = 1
    TEMPORAL = 2
    MULTI_HOP = 3
    CAUSAL = 4


class Role(IntEnum):
    AGENT = 1
    PATIENT = 2

    @property
    def opposite(self) -> "Role":
        return Role.PATIENT if self is Role.AGENT else Role.AGENT


class Wanted(IntEnum):
    PARTICIPANT = 0
    TIME = 1
    COUNT = 2
    OCCURRENCES = 3


class Grain(IntEnum):
    YEAR = 1
    MONTH = 2
    DAY = 3


class TemporalOrder(IntEnum):
    BEFORE = 1
    AFTER = 2
    DURING = 3


class Pick(IntEnum):
    FIRST = 1
    LAST = 2


class EntityType(IntEnum):
    UNKNOWN = 0
    PERSON = 1
    ORGANIZATION = 2
    GROUP = 3
    PLACE = 4
    TIME = 5
    LITERAL = 6


@dataclass(frozen=True, slots=True)
class Reference:
    event_types: tuple[str, ...]
    agent: str = ""
    patient: str = ""


@dataclass(frozen=True, slots=True)
class Constraints:
    agent_required: bool = False
    temporal_order: TemporalOrder | None = None
    relative_to: str = ""
    not_before: str = ""
    not_after: str = ""
    pick: Pick | None = None
    window: int = 0
    reference: Reference | None = None


@dataclass(frozen=True, slots=True)
class Hop:
    event_types: tuple[str, ...]
    from_role: Role
    not_before: str = ""
    not_after: str = ""


@dataclass(frozen=True, slots=True)
class QueryPlan:
    intent: Intent
    seed_entities: tuple[str, ...]
    seed_roles: tuple[Role, ...] = ()
    target_event_types: tuple[str, ...] = ()
    constraints: Constraints = Constraints()
    path: tuple[Hop, ...] = ()
    wanted: Wanted = Wanted.PARTICIPANT
    grain: Grain | None = None
    answer_types: tuple[EntityType, ...] = ()
    any_answer_type: bool = False
    all_answers: bool = False
    limit: int = 0
    benefit_event_types: tuple[str, ...] = ()
    cause_event_types: tuple[str, ...] = ()
