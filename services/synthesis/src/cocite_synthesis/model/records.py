"""What goes into the index, and what a search gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from cocite_text.documents import Anchor, Metadata
from cocite_text.filters import Filter
from cocite_text.tables import Table


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    start: int = 0
    anchor: Anchor = Anchor()
    table: Table | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """One whole version. `sequence` grows with each write to the id."""

    document_id: str
    version: str
    sequence: int
    metadata: Metadata
    passages: Sequence[Passage]


@dataclass(frozen=True, slots=True)
class Received:
    """A result of a search that cocite did not run, as it came, to be handed back to the caller."""

    id: str
    fields: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Summary:
    """Tier 1."""

    document_id: str
    text: str
    version: str = ""
    metadata: Metadata = field(default_factory=Metadata)
    score: float = 0.0
    received: Received | None = None


@dataclass(frozen=True, eq=False)
class TablePassages:
    """All those of one version of a document, in order."""

    chunks: Sequence["Chunk"]


class WholeTables(Protocol):
    """Where whole tables are to be had, within the collection and the filter of one search."""

    def of_document(self, document_id: str) -> Sequence[TablePassages]: ...

    def headed(self, headings_key: str) -> Sequence[TablePassages]:
        """Of each document that has a table with these headings."""


@dataclass(frozen=True, slots=True)
class Chunk:
    """Tier 2. `start` is where `text` starts in its document, and `language` is the text's own, or "" if unknown."""

    document_id: str
    text: str
    version: str = ""
    metadata: Metadata = field(default_factory=Metadata)
    score: float = 0.0
    start: int = 0
    anchor: Anchor = Anchor()
    language: str = ""
    has_span: bool = True
    """False for a summary or an imported claim, which is no part of a document's text."""
    relevance: float | None = None
    """The reranker's logit for the question and `in_context`, if it was asked."""
    table: Table | None = None
    glossary: tuple[tuple[str, str], ...] = ()
    """Acronyms with their long forms, as other passages define them."""
    received: Received | None = None
    tables: WholeTables | None = field(default=None, compare=False, repr=False)

    @property
    def in_context(self) -> str:
        return in_context(self.metadata.title, self.anchor, self.text)


@dataclass(frozen=True, slots=True)
class Search:
    """A question, and the quota of each tier."""

    collection: str
    question: str
    filter: Filter | None
    chunks: int
    summaries: int


@dataclass(frozen=True, slots=True)
class Results:
    """Each tier best first. `degraded` maps what the search had to do without to the reason."""

    summaries: Sequence[Summary] = ()
    chunks: Sequence[Chunk] = ()
    degraded: Mapping[str, str] = field(default_factory=dict)
    is_filtered_out: bool = False
    are_named: bool = False
    """They come only from documents that the question names."""
    """The collection has documents, but the filter allows none."""

    @property
    def total(self) -> int:
        return len(self.summaries) + len(self.chunks)


def in_context(title: str, anchor: Anchor, text: str) -> str:
    """A passage as it is indexed, embedded and reranked: it seldom repeats what it is about."""
    return "\n".join(part for part in dict.fromkeys((title, *anchor.headings, anchor.speaker, text)) if part)
