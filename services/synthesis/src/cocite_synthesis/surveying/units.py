"""A document as the sentences and rows that are compared and quoted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cocite_synthesis.model.analysis import terms, tokens
from cocite_synthesis.model.records import Chunk
from cocite_text.folding import fold
from cocite_text.sentences import sentence_spans
from cocite_text.tables import Row, row_text

NUMBERING = re.compile(r"(?:[-*•]|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,4})[.)]|\d+(?:\.\d+)+(?= [A-Z]))\s+|")
"""What opens an item or a clause, if anything. It changes whenever another is put before it."""
_STOPS = ".;,"
_PAUSE = re.compile(r"\s|[.;,](?!\d)")


@dataclass(frozen=True, eq=False)
class Unit:
    evidence: Chunk
    row: Row | None = None
    columns: tuple[str, ...] = ()
    """Of a row, or of the line that heads a table."""

    @cached_property
    def key(self) -> str:
        """Equal for units that say the same, whatever their spacing, their numbering or the order of columns."""
        if self.row:
            cells = sorted(
                f"{column}={cell}" for column, cell in zip(self.columns, self.row.cells, strict=False) if cell
            )
            return _plain("|".join((*self.row.sections, *cells)))
        return _plain("|".join(sorted(self.columns)) or self.evidence.text)

    @cached_property
    def run_on(self) -> str:
        """Its text as a piece of a longer one, wherever that is cut."""
        return _PAUSE.sub("", fold(self.evidence.text))

    @cached_property
    def heading(self) -> str:
        return _plain(self.evidence.anchor.heading)

    @cached_property
    def terms(self) -> frozenset[int]:
        return frozenset(terms(tokens(self.evidence.text), self.evidence.language))


def units_of(chunks: Sequence[Chunk]) -> list[Unit]:
    """In order. The headings of a table come once, though each of its passages repeats them."""
    units: list[Unit] = []
    for previous, chunk in zip((None, *chunks), chunks, strict=False):
        units += (unit for unit in units_in(chunk) if unit.row or not continues_table(chunk, previous))
    return units


def continues_table(chunk: Chunk, previous: Chunk | None) -> bool:
    if not (chunk.table and previous and previous.table):
        return False
    return (chunk.document_id, chunk.table.number) == (previous.document_id, previous.table.number)


def units_in(chunk: Chunk) -> Iterator[Unit]:
    rows = {row.start: row for row in chunk.table.rows} if chunk.table else {}
    columns = tuple(chunk.table.columns) if chunk.table else ()
    if not rows:
        yield from (Unit(_part(chunk, *span)) for span in _unwrapped(chunk.text))
        return
    for line in re.finditer(r".*\S.*", chunk.text):
        part = _part(chunk, *line.span())
        if row := rows.get(line.start()):
            anchor = replace(chunk.anchor, **row.place(is_in_a_sheet=bool(chunk.anchor.sheet or chunk.anchor.row)))
            yield Unit(replace(part, anchor=anchor), row, columns)
        else:
            yield Unit(part, columns=columns if line[0].strip() == row_text(columns) else ())


def _unwrapped(text: str) -> list[tuple[int, int]]:
    """The sentences, where a line that goes on in lower case is part of the one before."""
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        goes_on = bool(spans) and text[start].islower() and text[spans[-1][1] - 1] not in ".!?:;"
        spans.append((spans.pop()[0] if goes_on else start, end))
    return spans


def _part(chunk: Chunk, start: int, end: int) -> Chunk:
    return replace(chunk, text=chunk.text[start:end], start=chunk.start + start, table=None)


def _plain(text: str) -> str:
    return "".join(fold(NUMBERING.sub("", text, count=1)).split()).rstrip(_STOPS)
