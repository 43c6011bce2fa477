"""What every generator gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from cocite_synthesis.model.witnesses import Side
from cocite_text.documents import Anchor

EXTRACTIVE = "extractive"
LANGUAGE_MODEL = "language model"


class Outcome(Enum):
    ANSWERED = auto()
    DISPUTED = auto()
    NO_ANSWER = auto()


@dataclass(frozen=True, slots=True)
class Citation:
    """`quote` is the document's own text from `start` to `end`. Both are 0 for a summary or an imported claim."""

    label: str
    document_id: str
    quote: str
    version: str = ""
    title: str = ""
    anchor: Anchor = field(default_factory=Anchor)
    start: int = 0
    end: int = 0
    support: float = 1.0
    url: str = ""
    origin: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """`text` carries its labels and anchors. `degraded` maps what the answer had to do without to the reason."""

    outcome: Outcome
    text: str
    values: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()
    model: str = ""
    language: str = "en"
    notes: tuple[str, ...] = ()
    prompt: str = ""
    degraded: Mapping[str, str] = field(default_factory=dict)
    sides: tuple[Side, ...] = ()
    confidence: float = 0.0
    nearest: tuple[Citation, ...] = ()


def no_answer(reason: str, model: str = EXTRACTIVE) -> Answer:
    return Answer(Outcome.NO_ANSWER, f"No answer: {reason}.", model=model)
