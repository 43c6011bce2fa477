"""What a survey finds: a matter, and what each source says of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from cocite_synthesis.model.records import Chunk


class DisputeKind(Enum):
    """The numbers are those of cocite.v1.DisputeKind."""

    NONE = 0
    """The sources agree."""
    FIGURE = 1
    DATE = 2
    SPELLING = 3
    NAME = 4
    YES_OR_NO = 5
    OTHER = 6


@dataclass(frozen=True, slots=True)
class Statement:
    value: str
    evidence: Chunk

    @property
    def key(self) -> tuple[str, int, str]:
        return self.evidence.document_id, self.evidence.start, self.value


@dataclass(frozen=True, slots=True)
class Matter:
    """See the message of this name."""

    statements: Sequence[Statement]
    kind: DisputeKind = DisputeKind.NONE
    about: str = ""
    question: str = ""
    confidence: float = 0.0
    cue: str = ""
