"""Answers from all the rows that fit a question: their sum, average, number, names, or the largest of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from more_itertools import unique_everseen

from cocite_synthesis.model.overlap import Terms
from cocite_synthesis.proposing.cells.cells import Match, column_match, name_row, odds_of
from cocite_synthesis.proposing.cells.outcomes import Outcome, extreme_of, is_past_the_bound, worked_out
from cocite_synthesis.proposing.cells.request import Operation, Request
from cocite_synthesis.proposing.cells.sheets import Cell, Sheet
from cocite_synthesis.proposing.cells.timing import column_period, is_for, lies_in, period_of, row_period
from cocite_synthesis.proposing.cells.wording import FRAME, terms_of
from cocite_text.values.reporting import Reported

_WORKED = 2.0  # A total that the table gives comes before one that can be worked out.
_ROWS = terms_of("rows entries records lines items")
_ADDED = (Operation.SUM, Operation.AVERAGE, Operation.COUNT, Operation.NONE)


@dataclass(frozen=True)
class RowSets:
    sheet: Sheet
    request: Request

    def outcomes(self) -> Iterator[Outcome]:
        operation = self.request.operation
        if operation is Operation.PERIODS:
            yield from self._periods()
        elif operation is not Operation.NONE or self.request.bound or self.request.periods:
            yield from self._counted_or_listed()
            for column in self._columns:
                yield from self._of_column(column)

    @cached_property
    def _selection(self) -> tuple[list[int], Terms]:
        """The rows that the question says most about, totals aside, and the terms that select them."""
        sheet, request = self.sheet, self.request
        rows = [index for index in range(len(sheet.table.rows)) if not sheet.is_total(index)]
        if request.periods and any(row_period(sheet, index) for index in rows) and not self._dated_columns:
            rows = [index for index in rows if any(lies_in(row_period(sheet, index), each) for each in request.periods)]
        named = {index: name_row(sheet, index, request) for index in rows}
        terms = {
            index: frozenset()
            if each.has_other_words and not each.terms <= terms_of(" ".join(sheet.table.rows[index].sections))
            else each.terms
            for index, each in named.items()
        }
        most = max(terms.values(), key=len, default=frozenset())
        return [index for index in rows if terms[index] >= most], most

    @cached_property
    def _dated_columns(self) -> list[int]:
        return [column for column in self.sheet.figure_columns if column_period(self.sheet, column).year]

    @cached_property
    def _columns(self) -> list[int]:
        """Those of figures that are for the period asked about, the latest first."""
        sheet, asked = self.sheet, self.request.periods
        periods = {column: column_period(sheet, column) for column in sheet.figure_columns}
        fitting = [
            column
            for column, given in periods.items()
            if not asked
            or not any(periods.values())
            or (len(asked) == 1 and given and is_for(asked[0], given.over(Reported(asked[0].year)), sheet.year_end))
        ]
        return sorted(fitting, key=lambda column: periods[column].order, reverse=True)

    @cached_property
    def _name_column(self) -> int:
        """That of the things that are asked for: "Which skipper ..."."""
        sheet, terms = self.sheet, self._selection[1]
        columns = (column for column in range(len(sheet.table.columns)) if column not in sheet.figure_columns)
        return next(
            (column for column in columns if column_match(sheet, column, self.request)[0] - terms), sheet.label_column
        )

    def _odds(self, column: int, *, may_be_unnamed: bool = False) -> float:
        rows, terms = self._selection
        column_terms, unsaid = column_match(self.sheet, column, self.request)
        terms |= column_match(self.sheet, self._name_column, self.request)[0]
        match = Match(
            Cell(self.sheet, rows[0], column), Reported(), terms, column_terms, 0 if may_be_unnamed else unsaid, True
        )
        return odds_of(self.request, [match], self.request.cue | _ROWS) - _WORKED

    def _of_column(self, column: int) -> Iterator[Outcome]:
        request, sheet, (rows, terms) = self.request, self.sheet, self._selection
        cells = [cell for index in rows if (cell := Cell(sheet, index, column)).text]
        if not cells or (request.bound and request.wants_a_period and self._dated_columns):
            return
        odds = self._odds(column)
        is_named = bool(column_match(sheet, column, request)[0] - terms)
        if request.bound:
            cells = [cell for cell in cells if is_past_the_bound(request, cell)]
            yield from self._count_or_list(cells, odds, self._name_column)
        elif request.compares:
            by_period = request.wants_a_period and bool(row_period(sheet, rows[0]))
            yield from extreme_of(request, cells, odds, by_period=by_period, name_column=self._name_column)
        elif request.operation in _ADDED and request.wants_a_figure and self._may_be_added(cells, is_named):
            operation = Operation.AVERAGE if request.operation is Operation.AVERAGE else Operation.SUM
            yield from worked_out(operation, cells, odds, column_period(sheet, column))

    def _may_be_added(self, cells: Sequence[Cell], is_named: bool) -> bool:
        """A statement's lines are of different kinds, and only those of one section add up."""
        operation, amount = self.request.operation, cells[0].amount
        if operation is not Operation.AVERAGE and (not amount or amount.unit == "%"):
            return False
        if operation is Operation.NONE:
            return is_named and all(row_period(self.sheet, cell.index).month for cell in cells)
        rows = range(len(self.sheet.table.rows))
        is_one_measure = is_named and not any(map(self.sheet.is_total, rows))
        if operation is Operation.COUNT:
            return is_named and (is_one_measure or not self._dated_columns)
        is_section = len({tuple(cell.row.sections) for cell in cells}) == 1 and bool(
            cells[0].row.sections and self._selection[1]
        )
        return is_section or is_one_measure or not self._dated_columns

    def _counted_or_listed(self) -> Iterator[Outcome]:
        request, sheet, (rows, terms) = self.request, self.sheet, self._selection
        if not rows or request.bound or request.operation not in (Operation.COUNT, Operation.PARTS):
            return
        named = [
            column for column in range(len(sheet.table.columns)) if column_match(sheet, column, request)[0] - terms
        ]
        if any(column in sheet.figure_columns for column in named):
            return
        column = next(iter(named), sheet.label_column)
        cells = [Cell(sheet, index, column) for index in rows]
        is_about_it = named or (request.terms - terms - FRAME - request.cue) & (
            sheet.caption_terms | sheet.document_terms | _ROWS
        )
        if request.operation is Operation.COUNT and (
            not is_about_it or self._dated_columns or (terms and len(rows) == 1 and sheet.figure_columns)
        ):
            return
        if request.operation is Operation.PARTS and not (is_about_it or (terms and cells[0].row.sections)):
            return
        if named:
            cells = list(unique_everseen((cell for cell in cells if cell.text), key=lambda cell: cell.text))
        yield from self._count_or_list(
            cells, self._odds(column, may_be_unnamed=True) - _WORKED * (not named and not terms), column
        )

    def _count_or_list(self, cells: Sequence[Cell], odds: float, column: int = 0) -> Iterator[Outcome]:
        names = [cell.row.cells[column] for cell in cells]
        if cells and self.request.operation is Operation.COUNT:
            working = f"counted: {', '.join(names[:12])}{', …' * (len(names) > 12)}"
            yield Outcome([(f"{len(cells):,}", cells[0])], odds, working=working, operands=cells)
        elif cells and (len(cells) > 1 or self.request.bound):
            yield Outcome([(name, cell) for name, cell in zip(names, cells, strict=True) if name], odds)

    def _periods(self) -> Iterator[Outcome]:
        sheet = self.sheet
        across = [Cell(sheet, 0, column) for column in self._dated_columns]
        down = [
            Cell(sheet, index, column) for index in range(len(sheet.table.rows)) for column in sheet.figure_columns[:1]
        ]
        cells = list(
            unique_everseen(
                (cell for cell in across or down if period_of(cell).year), key=lambda cell: period_of(cell).year
            )
        )
        if cells and self.request.terms & (sheet.caption_terms | sheet.heading_terms | terms_of("table")):
            match = Match(
                cells[0],
                Reported(),
                self.request.terms & (sheet.heading_terms | sheet.prose_terms),
                frozenset(),
                0,
                False,
            )
            yield Outcome(
                [(str(period_of(cell).year), cell) for cell in cells], odds_of(self.request, [match], self.request.cue)
            )
