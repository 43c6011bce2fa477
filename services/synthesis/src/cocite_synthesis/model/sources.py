"""The labelled passages that one answer may cite."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from cocite_synthesis.model.overlap import Terms, content_terms, likely_language
from cocite_synthesis.model.records import Chunk, Results
from cocite_text.english.cues import is_order
from cocite_text.languages import primary_language
from cocite_text.sentences import sentence_spans
from cocite_text.values.dates import DateMention, read_date
from cocite_text.values.relative import relative_dates

_LONGEST_QUOTE = 500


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

    @cached_property
    def whole(self) -> "Quote":
        return Quote(self, 0, len(self.chunk.text))

    @cached_property
    def context(self) -> str:
        """Its text, and what its document says of itself: a passage seldom repeats whose it is, or when."""
        chunk, metadata = self.chunk, self.chunk.metadata
        voices = (chunk.anchor.speaker, metadata.speaker, metadata.author, metadata.organization)
        known = (metadata.title, *chunk.anchor.headings, *voices)
        dates = (mention.period.spelled for mention in self.relative_dates(chunk.text))
        said = (sentence.text for sentence in self.sentences)
        return "\n".join(filter(None, [*known, *self.definitions, metadata.date, *dates, *said]))

    @cached_property
    def lead_in(self) -> str:
        """What a model reads before any part of the text."""
        chunk = self.chunk
        titles = (
            part.rstrip(".")
            for part in dict.fromkeys((chunk.metadata.title, *chunk.anchor.headings, *self.definitions))
            if part
        )
        speaker = f"{name}: " if (name := chunk.anchor.speaker or chunk.metadata.speaker) else ""
        return "".join(f"{title}. " for title in titles if not chunk.text.startswith(title)) + speaker

    @cached_property
    def terms(self) -> Terms:
        return content_terms(self.context)

    @property
    def definitions(self) -> list[str]:
        return [f"{name} ({short})" for short, name in self.chunk.glossary]

    def relative_dates(self, text: str) -> list[DateMention]:
        """ "Yesterday" and the like in a part of its text, placed by its document's date."""
        return relative_dates(text, read_date(self.chunk.metadata.date))

    def dated(self, value: str) -> str:
        """The value, or its date if it is only "yesterday" or "last year"."""
        whole = (
            each for each in self.relative_dates(value) if not content_terms(value[: each.start] + value[each.end :])
        )
        return next((each.period.spelled for each in whole), value)

    def is_edition_of(self, other: "Source") -> bool:
        """Whether it is from a document of the same title and another date."""
        ours, theirs = self.chunk.metadata, other.chunk.metadata
        return ours.date != theirs.date and ours.title == theirs.title != ""

    def sentences_over(self, start: int, end: int) -> "Quote | None":
        """The sentences that a span lies in."""
        holders = [quote for quote in self.sentences if quote.start < end and start < quote.end]
        return holders[0].joined(holders[-1]) if holders else None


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

    @property
    def before(self) -> "Quote | None":
        """The sentence that comes before it."""
        return next((earlier for earlier in reversed(self.source.sentences) if earlier.end <= self.start), None)

    def tied_to(self, question: str) -> "Quote":
        """With the sentence before, if that is what ties it to the question: "Rask left. She went to Oslo."."""
        before = self.before
        if before is None or self.source.chunk.table or self.end - before.start > _LONGEST_QUOTE:
            return self
        lacking = content_terms(question) - content_terms(self.text)
        is_adjacent = not self.source.chunk.text[before.end : self.start].strip()
        return before.joined(self) if is_adjacent and lacking & content_terms(before.text) else self

    def joined(self, other: "Quote") -> "Quote":
        """The span that holds both, and is as well supported as the weaker."""
        return Quote(
            self.source, min(self.start, other.start), max(self.end, other.end), min(self.support, other.support)
        )

    def as_evidence(self) -> Chunk:
        """The span alone, in its place in the document."""
        chunk = self.source.chunk
        return replace(chunk, text=self.text, start=chunk.start + self.start, relevance=None)


class Sources:
    """Search results under their labels, and after them any evidence of known facts that the search did not find."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.chunks = [Source(f"C{number}", chunk) for number, chunk in enumerate(results.chunks, 1)]
        self.summaries = [
            Source(
                f"S{number}",
                Chunk(summary.document_id, summary.text, summary.version, summary.metadata, has_span=False),
            )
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

    def find(self, evidence: Chunk) -> Quote | None:
        """`evidence` as a quote of the source that holds it."""
        places = ((source, position_in(source.chunk, evidence)) for source in self)
        quote = next((Quote(source, at, at + len(evidence.text)) for source, at in places if at is not None), None)
        if quote and evidence.anchor.column:  # A cell's place is finer than its passage's.
            return replace(
                quote, source=Source(quote.source.label, replace(quote.source.chunk, anchor=evidence.anchor))
            )
        return quote

    def place(self, evidence: Chunk) -> Quote:
        """The same, or else a quote that has no label until it is admitted."""
        return self.find(evidence) or Source("", evidence).whole

    def admit(self, evidence: Chunk) -> Quote:
        """The same, or else it becomes a chunk of its own."""
        if quote := self.find(evidence):
            return quote
        self.chunks.append(Source(f"C{len(self.chunks) + 1}", evidence))
        return self.chunks[-1].whole


def position_in(chunk: Chunk, evidence: Chunk) -> int | None:
    """Where a piece of evidence starts in a chunk's text, if it is there."""
    if (chunk.document_id, chunk.has_span) != (evidence.document_id, evidence.has_span):
        return None
    if not chunk.has_span and chunk.anchor != evidence.anchor:
        return None
    start = evidence.start - chunk.start
    if start < 0 or not chunk.text.startswith(evidence.text, start):
        start = -1 if chunk.start else chunk.text.find(evidence.text)  # A caller's own results have no offsets.
    return start if start >= 0 else None
