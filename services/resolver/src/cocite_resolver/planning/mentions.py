"""What Link found in a question. These compare by identity, which keeps the parser's tables quick."""

from dataclasses import dataclass
from enum import IntEnum

from cocite_resolver.plan import Role


class Form(IntEnum):
    """With the numbers of Form in resolver.proto."""

    VERB = 0
    STATE = 1
    ROLE_NOUN = 2
    EVENT_NOUN = 3
    BENEFIT = 4
    CAUSE = 5


@dataclass(frozen=True, eq=False, slots=True)
class Sense:
    """A relation that some words may mean. RelationCandidate in resolver.proto explains the fields."""

    event_type: str
    form: Form = Form.VERB
    role: Role = Role.AGENT
    prepositions: frozenset[str] = frozenset({""})
    score: float = 1.0
    single_agent: bool = False
    single_patient: bool = False
    value_type: str = ""
    agent_kinds: frozenset[str] = frozenset()
    patient_kinds: frozenset[str] = frozenset()

    def kinds(self, role: Role) -> frozenset[str]:
        return self.agent_kinds if role is Role.AGENT else self.patient_kinds

    def is_single(self, role: Role) -> bool:
        return self.single_agent if role is Role.AGENT else self.single_patient


@dataclass(frozen=True, eq=False, slots=True)
class Candidate:
    """An entity that some words may name."""

    id: str
    name: str
    score: float = 1.0
    agent_of: frozenset[str] = frozenset()
    patient_of: frozenset[str] = frozenset()

    def is_known_as(self, role: Role, event_type: str) -> bool:
        return event_type in (self.agent_of if role is Role.AGENT else self.patient_of)


@dataclass(frozen=True, eq=False, slots=True)
class Mention:
    start: int
    end: int
    candidates: tuple[Candidate, ...] = ()
    senses: tuple[Sense, ...] = ()
    kind: str = ""
    rest: tuple[int, int] | None = None
