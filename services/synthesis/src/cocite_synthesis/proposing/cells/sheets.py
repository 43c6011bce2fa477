"""Whole tables, put together from their passages, and from other tables with the same headings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from more_itertools import map_reduce, unique_everseen

from cocite_synthesis.model.records import Chunk, TablePassages
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.proposing.cells.query import Refused
from cocite_text.cell_values import Amount, amount_at
from cocite_text.columns import Column
from cocite_text.english.accounts import names_a_cost
from cocite_text.tables import Row, Table, is_amount, is_total
from cocite_text.values.reporting import Reported, periods_in

ROW, SECTION, PART = "Row no.", "Table section", "Source table"
_LEADING_DOCUMENTS = 3
_LONGEST_STATEMENT = 400
_ROWS_ABOVE = 40
_NAMES = ("name", "product", "product name", "item", "item name", "title")
_T = TypeVar("_T")
_of_document: WeakKeyDictionary[TablePassages, list["Sheet"]] = WeakKeyDictionary()


class Sheet:
    """It lives as long as its document is cached, and so keeps what is slow to work out."""

    def __init__(self, chunks: Sequence[Chunk], parts: Sequence["Sheet"] = ()) -> None:
        self.chunks, self.parts = chunks, parts
        self.table: Table = next(chunk.table for chunk in chunks if chunk.table)
        self.rows: list[Row] = [row for chunk in chunks if chunk.table for row in chunk.table.rows]
        self._chunk_of = [chunk for chunk in chunks if chunk.table for _ in chunk.table.rows]
        self._joined: Sheet | None = None
        self._kept: dict[object, object] = {}
        self.columns: list[Column] = []
        for at, cells in enumerate(zip(*(row.cells for row in self.rows), strict=True)):
            heading = self.table.columns[at]
            is_clear = heading and self.table.columns.count(heading) == 1 and heading not in (ROW, SECTION, PART)
            name = heading if is_clear else f"{heading} (column {at + 1})".strip()
            self.columns.append(Column(name, heading, cells, self.table.unit, self.table.caption))
        self.measures = [column for column in self.columns if column.kind == "number"]
        self.labels = [column for column in self.columns if column.kind != "number"] or [self.measures.pop(0)]
        if any(row.sections for row in self.rows):
            self.columns.append(Column(SECTION, "section", [" ".join(row.sections) for row in self.rows]))
        if parts:
            self.columns.append(Column(PART, "sheet", [*chain(*([part.name] * len(part.rows) for part in parts))]))

    @cached_property
    def name(self) -> str:
        chunk = self.chunks[0]
        within = (chunk.anchor.attachment, chunk.anchor.sheet or chunk.anchor.heading, self.table.caption[:80])
        return ", ".join(filter(None, dict.fromkeys([chunk.document_id, *within])))

    @cached_property
    def label(self) -> Column:
        """The column that names the rows."""
        named = [column for column in self.labels if column.kind == "text"]
        unique = [column for column in named if column.is_unique]
        # People know a product by its name, though its code may come first.
        return next(chain((each for each in unique[:2] if each.heading.lower() in _NAMES), unique, named, self.labels))

    @cached_property
    def totals(self) -> frozenset[int]:
        """The rows that sum others up. Such a row has one name or none, where the customer "Total Wine" has more."""
        first, found = self.labels[0], set()
        names = {cell for column in self.labels for cell in column.distinct if is_total(cell) or cell == "Average"}
        for at, cells in enumerate(zip(*(column.cells for column in self.labels), strict=True)):
            if cells[0] in names or not cells[0]:
                said = set(cells) - {""}
                is_bare = at > 1 and (len(cells) > 1 or not first.heading or self.is_dated or at == len(self.rows) - 1)
                if len(said) == 1 and said <= names if said else is_bare:
                    found.add(at)
        return frozenset(found if self.measures else ())

    @cached_property
    def is_dated(self) -> bool:
        return any(column.period for column in self.measures)

    @cached_property
    def has_line_items(self) -> bool:
        """Its rows may each measure something else, as in accounts."""
        is_named_once = len(self.labels) == 1 and self.label.is_unique
        is_laid_out = self.is_dated or not self.labels[0].heading or is_named_once
        return bool(self.measures) and is_laid_out and len(self.rows) <= _LONGEST_STATEMENT

    @cached_property
    def is_statement(self) -> bool:
        """Its rows are surely not of one kind, so that nothing can be asked of them all."""
        is_divided = min(self.totals, default=len(self.rows)) < len(self.rows) - len(self.totals)
        has_sections = any(row.sections for row in self.rows)
        is_of_accounts = (self.is_dated or not self.labels[0].heading) and len(self.labels) == 1
        return self.has_line_items and (is_divided or has_sections if is_of_accounts else is_divided > has_sections)

    @cached_property
    def deductions(self) -> frozenset[int]:
        """The rows of costs, if all are in brackets to show that they are taken off. Among bare ones it is a refund."""
        costs = [at for at, name in enumerate(self.label.cells) if names_a_cost(name)] if self.has_line_items else []
        cells = (column.cells[at] for column in self.measures if column.period or not self.is_dated for at in costs)
        return frozenset(costs if all("(" in cell for cell in cells if is_amount(cell) and "%" not in cell) else ())

    @cached_property
    def stated_periods(self) -> Sequence[Reported]:
        """Those of its caption, or else of its document's title, for cells that have none of their own."""
        chunk = self.chunks[0]
        texts = (self.table.caption, f"{chunk.anchor.sheet} {chunk.anchor.heading}", chunk.metadata.title)
        return () if self.parts else next(filter(None, (periods_in(text)[0] for text in texts)), ())

    @cached_property
    def repeats_rows(self) -> bool:
        """Its parts share rows, as two versions of a table do, and adding them up might count one thing twice."""
        first = self.columns[0]
        naming = [self.columns.index(each) for each in self.labels if each.kind != "flag"]
        keys = [0] if first.kind != "date" and all(part.columns[0].is_unique for part in self.parts) else naming
        rows = [set(zip(*(part.columns[at].cells for at in keys), strict=True)) for part in self.parts]
        shared = sum(map(len, rows)) - len(set().union(*rows))
        return shared > max(len(self.totals) - 1, 0)

    def column(self, name: str) -> Column:
        found = [each for each in self.columns if each.name == name]
        found = found or [each for each in self.columns if each.name.casefold() == name.casefold()]
        if len(found) != 1:
            raise Refused(f"the table has no column “{name[:80]}”")
        return found[0]

    def kept(self, make: Callable[["Sheet"], _T]) -> _T:
        """What `make` gives for it, made once."""
        if make not in self._kept:
            self._kept[make] = make(self)
        return cast(_T, self._kept[make])

    def amount(self, at: int, column: Column) -> Amount | None:
        """A line item's unit may stand in its name, or on a line above."""
        if not self.has_line_items:
            return column.amount(column.cells[at])
        above = [*self.rows[: min(1, at)], *self.rows[max(1, at - _ROWS_ABOVE) : at]]
        amount = amount_at(self.table, self.rows[at], self.columns.index(column), above)
        is_deducted = at in self.deductions and (column.period or not self.is_dated)  # A change keeps its sign.
        return replace(amount, number=abs(amount.number)) if amount and is_deducted and amount.unit != "%" else amount

    def quote(self, at: int, column: Column) -> Quote:
        """A row, under an anchor that names the column."""
        chunk, row = self._chunk_of[at], self.rows[at]
        heading = column.heading if column.name not in (SECTION, PART) else ""
        anchor = replace(chunk.anchor, column=heading, **row.place(is_in_a_sheet=bool(chunk.anchor.sheet)))
        return Quote(Source("", replace(chunk, anchor=anchor)), row.start, row.start + len(row.text))

    def joined(self, parts: Sequence["Sheet"]) -> "Sheet":
        joined = self._joined
        if joined is None or joined.parts != parts:
            joined = self._joined = Sheet([chunk for part in parts for chunk in part.chunks], parts)
        return joined


def sheets_among(sources: Sequence[Source]) -> Iterator[Sheet]:
    """The tables of the first documents, and of those in which a table was found. A row is seldom found by words."""
    chunks = list(unique_everseen((source.chunk for source in sources), lambda chunk: chunk.document_id))
    with_a_hit = {source.chunk.document_id for source in sources if source.chunk.table}
    chunks = [each for rank, each in enumerate(chunks) if each.document_id in with_a_hit or rank < _LEADING_DOCUMENTS]
    stores = [(chunk.tables, chunk.document_id) for chunk in chunks[: 2 * _LEADING_DOCUMENTS] if chunk.tables]
    found = [sheet for store, name in stores for tables in store.of_document(name) for sheet in _sheets_of(tables)]
    for headings, own in map_reduce(found, lambda sheet: sheet.table.headings_key).items():
        alike = stores[0][0].headed(headings) if headings else ()
        parts = [sheet for tables in alike for sheet in _sheets_of(tables) if sheet.table.headings_key == headings]
        whole = parts[0].joined(parts) if len(parts) > 1 and {*own} <= {*parts} else None
        yield from own if whole is None else [*own, whole] if whole.repeats_rows else [whole]


def _sheets_of(tables: TablePassages) -> list[Sheet]:
    if tables not in _of_document:
        numbered = map_reduce(tables.chunks, lambda chunk: chunk.table and chunk.table.number)
        _of_document[tables] = list(map(Sheet, numbered.values()))
    return _of_document[tables]
