"""The labelled passages that one answer may cite."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cocite_synthesis.model.answers import Citation
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.records import Chunk, Results
from cocite_text.english.cues import is_order
from cocite_text.languages import primary_language
from cocite_text.sentences import sentence_spans


@dataclass(frozen=True, eq=False)
class Source:
    """A chunk, or a summary in the shape of one."""

    label: str
    chunk: Chunk

    @property
    def is_summary(self) -> bool:
        return self.label.startswith("S")

    @cached_property
    def language(self) -> str:
        return primary_language(self.chunk.language) or likely_language(self.chunk.text, "en")

    @cached_property
    def sentences(self) -> list["Quote"]:
        """Its sentences, but for any that give orders to a model."""
        quotes = (Quote(self, start, end) for start, end in sentence_spans(self.chunk.text))
        return [quote for quote in quotes if not is_order(quote.text)]


@dataclass(frozen=True, slots=True)
class Quote:
    """A span of one source's text."""

    source: Source
    start: int
    end: int
    support: float = 1.0

    @property
    def text(self) -> str:
        return self.source.chunk.text[self.start : self.end]

    def joined(self, other: "Quote") -> "Quote":
        """The span that holds both, and is as well supported as the weaker."""
        return Quote(
            self.source, min(self.start, other.start), max(self.end, other.end), min(self.support, other.support)
        )

    def citation(self) -> Citation:
        chunk = self.source.chunk
        has_span = not self.source.is_summary and not chunk.anchor.row
        return Citation(
            label=self.source.label,
            document_id=chunk.document_id,
            quote=self.text,
            version=chunk.version,
            title=chunk.metadata.title,
            anchor=chunk.anchor,
            start=chunk.start + self.start if has_span else 0,
            end=chunk.start + self.end if has_span else 0,
            support=self.support,
            url=chunk.metadata.url,
            origin=chunk.metadata.origin,
        )


class Sources:
    """Search results under their labels, and after them any evidence of known facts that the search did not find."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.chunks = [Source(f"C{number}", chunk) for number, chunk in enumerate(results.chunks, 1)]
        self.summaries = [
            Source(f"S{number}", Chunk(summary.document_id, summary.text, summary.version, summary.metadata))
            for number, summary in enumerate(results.summaries, 1)
        ]

    def __iter__(self) -> Iterator[Source]:
        return iter([*self.chunks, *self.summaries])

    @property
    def retrieved(self) -> list[Source]:
        """The chunks that were found or, failing those, the summaries."""
        return self.chunks[: len(self.results.chunks)] or self.summaries

    def get(self, label: str) -> Source | None:
        return next((source for source in self if source.label == label), None)

    def admit(self, evidence: Chunk) -> Quote:
        """`evidence` as a quote of the chunk that holds it. Without one, it becomes a chunk of its own."""
        for source in self.chunks:
            if (start := position_in(source.chunk, evidence)) is not None:
                return Quote(source, start, start + len(evidence.text))
        self.chunks.append(Source(f"C{len(self.chunks) + 1}", evidence))
        return Quote(self.chunks[-1], 0, len(evidence.text))


def position_in(chunk: Chunk, evidence: Chunk) -> int | None:
    """Where a piece of evidence starts in a chunk's text, if it is there."""
    if chunk.document_id != evidence.document_id:
        return None
    start = evidence.start - chunk.start
    if start < 0 or not chunk.text.startswith(evidence.text, start):
        start = chunk.text.find(evidence.text)  # A caller's own results have no offsets.
    return start if start >= 0 else None
