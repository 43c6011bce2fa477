"""A request for an answer, as the generators see it."""

from dataclasses import dataclass, field
from enum import Enum, auto

from cocite_synthesis.model.records import Chunk


class Status(Enum):
    ACCEPTED = auto()
    DISPUTED = auto()
    OVERRULED = auto()
    SUPERSEDED = auto()
    OTHER = auto()
    """Of a side only: it is no rival of the others."""

    @property
    def stands(self) -> bool:
        return self in (Status.ACCEPTED, Status.DISPUTED)


@dataclass(frozen=True, slots=True)
class KnownFact:
    """Facts that share a `conflict` are rivals."""

    subject: str
    predicate: str
    object: str
    status: Status
    negated: bool = False
    time: str = ""
    tier: str = ""
    origin_count: int = 0
    source_count: int = 0
    conflict: str = ""
    evidence: tuple[Chunk, ...] = field(default=(), hash=False)
    id: str = ""
    noun: str = ""
    verb: str = ""
    """See the message KnownFact for these two."""

    @property
    def wording(self) -> str:
        parts = (self.subject, "not" if self.negated else "", self.predicate.replace("_", " "), self.object)
        return " ".join(part for part in parts if part)


@dataclass(frozen=True, slots=True)
class Seed:
    """An entity that the question's plan starts from, under every name that is known for it."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Premise:
    """The event that a question takes for granted, in asking why it happened or what came of it."""

    agent: Seed | None
    patient: Seed | None
    wordings: tuple[str, ...]
    asks_why: bool = False

    def worded(self, wording: str) -> str:
        agent, patient = (party.names[0] if party else "" for party in (self.agent, self.patient))
        return f"{agent} {wording} {patient}".strip()


@dataclass(frozen=True, slots=True)
class Turn:
    question: str
    answer: str


@dataclass(frozen=True, slots=True)
class Inquiry:
    question: str
    language: str = "en"
    k: int = 10
    """How many documents may be read."""
    history: tuple[Turn, ...] = ()
    instructions: str = ""
    facts: tuple[KnownFact, ...] = ()
    seeds: tuple[Seed, ...] = ()
    """Set when the question has a plan that asks for one participant of an event."""
    premise: Premise | None = None
    names: tuple[Seed, ...] = ()
    """The entities that it names, whatever its plan."""
