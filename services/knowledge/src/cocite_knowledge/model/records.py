"""Claims, facts and conflicts.

The named tuples have the columns of their tables, in order, because an import moves hundreds of thousands of them.
The enums have the numbers of their counterparts in the protos.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from cocite_knowledge.model.opposites import without_denial
from cocite_knowledge.model.vocabulary.relations import COPULA

DEFAULT_CONFIDENCE = 0.8


class Tier(IntEnum):
    BRONZE = 1
    SILVER = 2
    GOLD = 3


class Status(IntEnum):
    ACCEPTED = 1
    DISPUTED = 2
    OVERRULED = 3
    SUPERSEDED = 4


class ConflictType(IntEnum):
    NEGATION = 1
    SEMANTIC_OPPOSITE = 2
    CONTRADICTION = 3
    POSSIBLE_CONTRADICTION = 4

    @property
    def severity(self) -> float:
        return (1.0, 0.9, 0.75, 0.4)[self - 1]


class ConflictState(IntEnum):
    UNRESOLVED = 1
    FLAGGED = 2
    RESOLVED = 3


class Strategy(IntEnum):
    CONFIDENCE = 1
    SOURCES = 2
    RECENCY = 3
    MANUAL = 4


class Sort(IntEnum):
    """What dates mean for a value. See ValueSort."""

    LASTING = 1
    STATE = 2
    SERIES = 3
    CORRECTION = 4


class Verdict(IntEnum):
    """What the axiom judge says of a fact."""

    NOT_ASKED = 0
    """There are no axioms, or something else keeps the fact from Gold."""
    AWAITED = 1
    PASSED = 2
    FAILED = 3


class Statement(NamedTuple):
    """A triplet as its source words it."""

    subject: str
    predicate: str
    object: str
    time: str = ""
    denied: bool = False


class Key(NamedTuple):
    """What a statement says, whatever its wording, in the direction of the vocabulary's relation."""

    subject_id: int
    relation: str
    object_id: int
    negated: bool


class Participant(NamedTuple):
    id: int
    text: str
    type: str


class Claim(NamedTuple):
    """What one source says, in one place."""

    id: int
    source_id: int
    # The Statement.
    subject: str
    predicate: str
    object: str
    time: str
    denied: bool
    # The Key.
    subject_id: int
    relation: str
    object_id: int
    negated: bool
    object_key: str
    """The text that `object_id` derives from."""
    inverted: bool
    """The written subject is the key's object."""
    subject_type: str
    """An EntityType. This and the next are of the written subject and object."""
    object_type: str
    confidence: float
    position: int
    """The offset in the document, or the row in the imported file."""
    added_at: float
    passage_start: int | None = None
    """None for an imported claim."""
    quote_start: int = 0
    quote: str = ""
    sentence_id: int = 0
    """Shared by the claims of one long sentence, wherever it is repeated. Otherwise 0."""
    narration: float = 0.0
    cause: str = ""
    fact_id: int = 0

    @classmethod
    def read(cls, number: int, source_id: int, confidence: float, start: int, quote: str, sentence_id: int) -> "Claim":
        """One that was read in answer to a question. It has no statement and no key, and is never stored."""
        blank = cls(
            number, source_id, "", "", "", "", False, 0, "", 0, False, "", False, "", "", confidence, start, 0.0
        )
        return blank._replace(passage_start=start, quote_start=start, quote=quote, sentence_id=sentence_id)

    @property
    def statement(self) -> Statement:
        return Statement._make(self[2:7])

    @property
    def key(self) -> Key:
        return Key._make(self[7:11])

    @property
    def ends(self) -> tuple[Participant, Participant]:
        """The key's subject and object. A passive writes them the other way round, so never pair the fields by name."""
        # In "is | not safe" the denial has gone into the key, whose object is "safe".
        text = (
            without_denial(self.object)
            if self.relation == COPULA and without_denial(self.object_key) == self.object_key
            else self.object
        )
        written = (self.subject, self.subject_type), (text, self.object_type)
        subject, object_ = written[::-1] if self.inverted else written
        return Participant(self.subject_id, *subject), Participant(self.object_id, *object_)

    @property
    def imported(self) -> bool:
        return self.passage_start is None


class Fact(NamedTuple):
    """The claims with one key and time, in their commonest spelling."""

    id: int
    # The Statement.
    subject: str
    predicate: str
    object: str
    time: str
    denied: bool
    # The Key.
    subject_id: int
    relation: str
    object_id: int
    negated: bool
    object_key: str
    inverted: bool
    pair_id: int
    claim_count: int
    source_count: int
    origin_count: int
    confidence: float
    tier: Tier
    status: Status
    verdict: Verdict
    conflict_id: int | None
    """The conflict that matters most to its status."""
    in_open_conflict: bool
    valid_from: str
    """For a state that changes: when it is first known to hold. Empty if unknown."""
    valid_until: str
    """When the value that replaced it for good begins. Empty while it holds."""
    lapses: str
    """The times in between when another value held, as "from/until", separated by spaces."""

    @property
    def statement(self) -> Statement:
        return Statement._make(self[1:6])

    @property
    def key(self) -> Key:
        return Key._make(self[6:10])


class Conflict(NamedTuple):
    """One contested item. Its facts are its Rivals."""

    id: int
    type: ConflictType
    state: ConflictState
    strategy: Strategy
    by_person: bool
    reasoning: str


class Rival(NamedTuple):
    conflict_id: int
    fact_id: int
    side: int
    """From 0, strongest first. Facts that agree with each other share a side."""
    weight: float
    status: Status
    """How the fact fared in this conflict alone."""


@dataclass(frozen=True, slots=True)
class Source:
    """What weighing a claim needs to know about its source."""

    origin_id: int
    trust: float
    date: str = ""
    """Empty if all that is known is when its file was created."""
    text_id: int = 0
    """Shared with its copies. This and the next are 0 for none."""
    site_id: int = 0
    is_placed: bool = False
    """A user gave it its origin."""
    shown_date: str = ""
    """Its date, though that be only its file's."""

    @property
    def is_anonymous(self) -> bool:
        """Whether its text is all that it is known by."""
        return self.origin_id == -self.text_id


@dataclass(frozen=True, slots=True)
class Decision:
    """What a person chose for a conflict: a strategy, or with MANUAL the facts to keep. Keeping none flags it."""

    strategy: Strategy
    kept: frozenset[int] = frozenset()
    reasoning: str = ""
    decided_at: float = field(default=0.0, compare=False)
