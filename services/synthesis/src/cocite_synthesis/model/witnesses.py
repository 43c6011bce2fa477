"""An answer on its way from one passage to a side: proposed, checked, then weighed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from cocite_synthesis.model.inquiry import KnownFact, Status
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Sources
from cocite_synthesis.model.speech import reported_speaker
from cocite_text.english.lexicon import ARTICLES
from cocite_text.english.names import name_words
from cocite_text.publishers import publisher_of

YES, NO = "yes", "no"


@dataclass(frozen=True, slots=True)
class Proposal:
    """What one way of reading takes for the answer in one place. Nothing has checked it yet."""

    value: str
    sentence: Quote
    odds: float
    """In logits of the reading model, whose margin is about 15 for a plain answer and -10 for none."""
    is_cell: bool = False
    """It was chosen by row and column, which have settled its period and its role."""
    lead: float = 0.0
    """By how many logits the reading model prefers it to any other span of its passage, if it does."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """This and Asked are described with the messages of their names."""

    value: str
    quote: Quote
    confidence: float
    distinction: str = ""
    held: bool = False
    probability: float = 0.0
    time: str = ""
    ended: bool = False


class Sort(IntEnum):
    """See ValueSort."""

    UNSPECIFIED = 0
    LASTING = 1
    STATE = 2
    SERIES = 3
    CORRECTION = 4


@dataclass(frozen=True, slots=True)
class Asked:
    time: str = ""
    present: bool = False
    many: bool = False
    sort: Sort = Sort.UNSPECIFIED


@dataclass(frozen=True, slots=True)
class Found:
    """What the passages have to say: candidates, or else sentences, or else the reason why there are none."""

    candidates: Sequence[Candidate] = ()
    sentences: Sequence[Quote] = ()
    reason: str = ""
    asked: Asked = Asked()
    statement: str = ""
    """What the candidates say yes or no to. `sentences` are then the nearest others."""
    steps: Sequence[Quote] = ()
    working: str = ""
    """How the leading value follows from the steps."""
    notes: tuple[str, ...] = ()
    confidence: float = 0.0
    """That `sentences` answer."""
    nearest: Sequence[Quote] = ()
    trace: Sequence[str] = ()
    reader: str = ""
    """The language model that read, if one did. `read` is what it was shown."""
    read: Sequence[Chunk] = ()
    missing: str = ""

    @property
    def quotes(self) -> list[Quote]:
        return [*(each.quote for each in self.candidates), *self.steps, *self.sentences]

    def placed_in(self, sources: Sources) -> "Found":
        """With its quotes under the labels of other sources than those that were read."""

        def placed(quotes: Sequence[Quote]) -> list[Quote]:
            return [replace(sources.place(quote.as_evidence()), support=quote.support) for quote in quotes]

        return replace(self, sentences=placed(self.sentences), steps=placed(self.steps), nearest=placed(self.nearest))


@dataclass(frozen=True, slots=True)
class Witness:
    evidence: Chunk
    is_reprint: bool = False
    label: str = ""
    """If the answer's text cites it."""

    @property
    def origin(self) -> str:
        metadata = self.evidence.metadata
        return metadata.origin or publisher_of(metadata) or self.evidence.document_id

    @property
    def speaker(self) -> str:
        return reported_speaker(self.evidence.text)


@dataclass(frozen=True, slots=True)
class Side:
    value: str
    status: Status
    witnesses: Sequence[Witness]
    """Those of one origin stand together."""
    origin_count: int
    source_count: int
    tier: str = ""
    distinction: str = ""
    fact: KnownFact | None = None
    confidence: float = 0.0
    time: str = ""

    @property
    def speaker(self) -> str:
        """The one on whose word every witness rests, by the fullest name that any gives them; or ""."""
        if not (self.witnesses and self.witnesses[0].speaker):
            return ""
        names = [witness.speaker for witness in self.witnesses]
        fullest = max(names, key=len)
        known = {*name_words(fullest), *ARTICLES}
        return fullest if all(name and known.issuperset(name_words(name)) for name in names) else ""

    @property
    def is_denial(self) -> bool:
        """Whether it only contests another side, with no value of its own."""
        return self.fact is not None and self.value.startswith("not ")
