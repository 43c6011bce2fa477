"""The one maker of citations."""

from collections.abc import Iterable
from dataclasses import replace

from cocite_synthesis.model.anchors import anchor_text
from cocite_synthesis.model.answers import Citation
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Sources
from cocite_synthesis.model.witnesses import Side


class Citer:
    """Remembers what one answer has cited."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._cited: dict[str, Quote] = {}

    def tags(self, quotes: Iterable[Quote]) -> str:
        """Their labels, each with its anchor."""
        tags = []
        for quote in quotes:
            label = quote.source.label
            self._cited[label] = self._cited.get(label, quote).joined(quote)
            tags.append(f"[{label}]{anchor_text(quote.source.chunk.anchor)}")
        return "".join(dict.fromkeys(tags))

    def cite(self, evidence: Iterable[Chunk]) -> str:
        return self.tags(map(self.sources.admit, evidence))

    def mention(self, evidence: Chunk) -> str:
        """The same, but without the anchor if the answer has given it already."""
        quote = self.sources.admit(evidence)
        is_new = quote.source.label not in self._cited
        tags = self.tags([quote])
        return tags if is_new else f"[{quote.source.label}]"

    def citations(self) -> tuple[Citation, ...]:
        """One for each label, in order of first use, whose quote holds all that was cited under it."""
        return tuple(map(citation_of, self._cited.values()))

    def labelled(self, side: Side) -> Side:
        """With the label of each witness that was cited."""
        found = ((witness, self.sources.find(witness.evidence)) for witness in side.witnesses)
        labels = ((witness, quote.source.label if quote else "") for witness, quote in found)
        return replace(side, witnesses=[replace(each, label=label * (label in self._cited)) for each, label in labels])


def citation_of(quote: Quote) -> Citation:
    chunk = quote.source.chunk
    return Citation(
        label=quote.source.label,
        document_id=chunk.document_id,
        quote=quote.text,
        version=chunk.version,
        title=chunk.metadata.title,
        anchor=chunk.anchor,
        start=chunk.start + quote.start if chunk.has_span else 0,
        end=chunk.start + quote.end if chunk.has_span else 0,
        support=quote.support,
        url=chunk.metadata.url,
        origin=chunk.metadata.origin,
    )
