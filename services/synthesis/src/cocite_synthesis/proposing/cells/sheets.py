"""The tables among the sources, each put together from its passages."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from more_itertools import map_reduce, unique_everseen

from cocite_synthesis.model.overlap import Terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.proposing.cells.wording import terms_of
from cocite_text.cell_values import Amount, amount_at
from cocite_text.tables import Row, Table, is_amount, is_nothing, is_total
from cocite_text.values.reporting import Reported, periods_in, year_end_shown_by

_ROWS_EXAMINED = 40
_FEW = 4


@dataclass(frozen=True, eq=False)
class Sheet:
    table: Table
    sources: Sequence[Source]
    """That of each row."""
    siblings: Sequence[Source]
    """All that was found of its document."""

    @property
    def document_id(self) -> str:
        return self.sources[0].chunk.document_id

    @cached_property
    def figure_columns(self) -> list[int]:
        """Those that mostly hold figures. The first must have a heading, and another column must name its rows."""

        def holds_figures(column: int) -> bool:
            cells = [row.cells[column] for row in self.table.rows[:_ROWS_EXAMINED] if not is_nothing(row.cells[column])]
            return sum(map(is_amount, cells)) * 2 > len(cells) or not cells

        found = list(filter(holds_figures, range(len(self.table.columns))))
        return (
            found
            if self.table.columns[0] and len(found) < len(self.table.columns)
            else [each for each in found if each]
        )

    @cached_property
    def label_column(self) -> int:
        return next(column for column in range(len(self.table.columns)) if column not in self.figure_columns)

    @cached_property
    def caption_terms(self) -> Terms:
        anchor = self.sources[0].chunk.anchor
        return terms_of(
            f"{self.table.caption} {self.table.unit} {anchor.heading} {anchor.sheet} {self.table.columns[0]}"
        )

    @cached_property
    def document_terms(self) -> Terms:
        chunk = self.sources[0].chunk
        about = chunk.metadata
        return terms_of(
            f"{chunk.document_id} {chunk.anchor.attachment} {about.title} {about.organization} {about.author}"
        )

    @cached_property
    def prose_terms(self) -> Terms:
        return frozenset().union(*(terms_of(each.chunk.text) for each in self.siblings if not each.chunk.table))

    @cached_property
    def subject_terms(self) -> Terms:
        """Those that its document keeps coming back to, as it does to the firm that it is about."""
        prose = [terms_of(each.chunk.text) for each in self.siblings if not each.chunk.table]
        return frozenset(
            term for term, count in Counter(chain(*prose)).items() if count * 2 >= len(prose) or len(prose) <= _FEW
        )

    @cached_property
    def heading_terms(self) -> Terms:
        labels = chain(self.table.columns, *((row.cells[0], *row.sections) for row in self.table.rows))
        return frozenset().union(*map(terms_of, labels))

    @cached_property
    def year_end(self) -> int:
        """The last month of its document's business year, or 0."""
        tables = (each.chunk.table for each in self.siblings)
        headings = dict.fromkeys(heading for table in tables if table for heading in table.columns)
        return year_end_shown_by(period for heading in headings for period in periods_in(heading)[0])

    @cached_property
    def stated_periods(self) -> Sequence[Reported]:
        """Those of its caption, or else of its document's title, for cells that have none of their own."""
        chunk = self.sources[0].chunk
        texts = (self.table.caption, f"{chunk.anchor.sheet} {chunk.anchor.heading}", chunk.metadata.title)
        return next(filter(None, (periods_in(text)[0] for text in texts)), ())

    def label(self, index: int) -> str:
        """A row of figures without one is the total of those above."""
        cells = self.table.rows[index].cells
        is_sum = index > 1 and self.figure_columns[:1] == [1] and self.table.rows[index - 1].cells[0]
        return cells[self.label_column] or ("Total" if is_sum else "")

    def is_total(self, index: int) -> bool:
        return is_total(self.label(index))


@dataclass(frozen=True, slots=True)
class Cell:
    sheet: Sheet
    index: int
    column: int

    @property
    def row(self) -> Row:
        return self.sheet.table.rows[self.index]

    @property
    def text(self) -> str:
        return self.row.cells[self.column]

    @property
    def heading(self) -> str:
        return self.sheet.table.columns[self.column]

    @property
    def amount(self) -> Amount | None:
        if self.column not in self.sheet.figure_columns:
            return None
        rows = self.sheet.table.rows
        above = [*rows[: min(1, self.index)], *rows[max(1, self.index - _ROWS_EXAMINED) : self.index]]
        return amount_at(self.sheet.table, self.row, self.column, above)

    def value(self, *, briefly: bool = False) -> str:
        amount = self.amount
        is_bare = amount is None or not (amount.currency or amount.scale or amount.unit or amount.number < 0)
        return self.text if amount is None or is_bare else amount.spelled(briefly=briefly)

    @property
    def quote(self) -> Quote:
        """Its row, under an anchor that names its column."""
        source, row = self.sheet.sources[self.index], self.row
        whole = source.chunk.anchor
        anchor = replace(whole, column=self.heading, **row.place(is_in_a_sheet=bool(whole.sheet)))
        return Quote(Source(source.label, replace(source.chunk, anchor=anchor)), row.start, row.start + len(row.text))


def sheets_in(sources: Iterable[Source]) -> list[Sheet]:
    sheets = []
    for siblings in map_reduce(sources, lambda source: source.chunk.document_id).values():
        parts = [
            (each, each.chunk.table)
            for each in unique_everseen(siblings, lambda each: each.chunk.start)
            if each.chunk.table
        ]
        for own in map_reduce(parts, lambda part: part[1].number).values():
            placed = [
                (source, row)
                for source, table in sorted(own, key=lambda part: part[0].chunk.start)
                for row in table.rows
            ]
            sheets.append(
                Sheet(replace(own[0][1], rows=[row for _, row in placed]), [source for source, _ in placed], siblings)
            )
    return sheets
