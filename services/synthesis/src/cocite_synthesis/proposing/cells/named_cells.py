"""Answers from cells that a question names one by one: a cell, the same in several periods, or a pair."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from more_itertools import map_reduce

from cocite_synthesis.proposing.cells.cells import Match, for_period, matches_in, odds_of
from cocite_synthesis.proposing.cells.outcomes import Outcome, extreme_of, is_past_the_bound, period_name, worked_out
from cocite_synthesis.proposing.cells.request import Operation, Request
from cocite_synthesis.proposing.cells.sheets import Cell, Sheet
from cocite_synthesis.proposing.cells.timing import column_period, lies_in, row_period
from cocite_synthesis.proposing.cells.wording import FRAME, terms_of
from cocite_text.tables import is_nothing
from cocite_text.values.reporting import periods_in

_OVER_PERIODS = (Operation.CHANGE, Operation.PERCENT_CHANGE, Operation.LARGEST, Operation.SMALLEST)
_OF_TWO = (Operation.CHANGE, Operation.SHARE, Operation.RATIO, Operation.SUM, Operation.AVERAGE)
_TIE = 0.01
_OTHER_PERIOD = 1.5
_OF_A_PERCENTAGE = 2.0  # "Percentage" then names the result, and not a column.
_WORKED = 1.0  # What the table says itself comes before what can be worked out from it.
_MOST_PAIRED = 40
_RANGE = re.compile(r"(?i)\b(?:from|between|over|during)\b.*\d{4}|\d{4} ?(?:-|–|to|through) ?\d{4}")


@dataclass(frozen=True)
class NamedCells:
    sheet: Sheet
    request: Request

    def outcomes(self) -> Iterator[Outcome]:
        yield from self._single()
        yield from self._over_periods()
        yield from self._of_two()

    @cached_property
    def _matches(self) -> list[Match]:
        return list(matches_in(self.sheet, self.request))

    @cached_property
    def _in_period(self) -> list[Match]:
        """Best first. Of equals the latest, and then the first in the table."""
        found = for_period(self._matches, self.request.periods)
        return sorted(found, key=lambda match: (round(self._odds([match]), 2), match.period.order), reverse=True)

    def _odds(self, matches: Sequence[Match], *, is_worked: bool = False) -> float:
        return odds_of(self.request, matches, self.request.cue if is_worked else frozenset()) - _WORKED * is_worked

    def _single(self) -> Iterator[Outcome]:
        request = self.request
        if self._matches:
            # What is asked for is here, so a row that only resembles it is no answer for a period that it lacks.
            yield Outcome([], max(self._odds([each]) for each in self._matches) - _OTHER_PERIOD)
        if not self._in_period or request.bound:
            return
        best = self._in_period[0]
        # "The change in sales" is not the sales.
        needs_working = request.operation not in (Operation.NONE, Operation.SUM, Operation.COUNT)
        described = (
            self.sheet.caption_terms if request.operation in (Operation.AVERAGE, Operation.PARTS) else frozenset()
        )
        if needs_working and not request.cue & (best.terms | described):
            return
        if request.operation is Operation.PERCENT_CHANGE and not best.cell.value().endswith("%"):
            return
        odds = self._odds([best])
        equals = [each for each in self._in_period if self._odds([each]) > odds - _TIE]
        if self._is_only_a_part(best, odds):
            return
        if request.wants_a_list and not request.periods and best.cell.column not in self.sheet.figure_columns:
            # Every row that fits, and not only the latest.
            cells = [each.cell for each in equals if each.cell.column == best.cell.column and each.cell.text]
            named = {cell.text: cell for cell in sorted(cells, key=lambda cell: cell.index)}
            yield Outcome(list(named.items()), odds)
            return
        is_series = best.period.year and len({each.period for each in equals}) == len(equals)
        equals = (
            [best]
            if is_series
            else [
                each for each in equals if each.cell.column == best.cell.column and each.period.year == best.period.year
            ]
        )
        is_list = (
            len(equals) > 1
            and not any(each.cell.row.sections for each in equals)
            and len({each.row_terms for each in equals}) == 1
            and not best.has_other_words
        )
        cells = [each.cell for each in (equals if is_list else [best]) if each.cell.text]
        yield Outcome([(cell.value(briefly=is_list), cell) for cell in cells], odds, best.period)

    def _is_only_a_part(self, best: Match, odds: float) -> bool:
        """One month is not the year, and one order not the total, where other rows fit as well."""
        request, cell = self.request, best.cell
        rows = [each for each in self._matches if each.cell.column == cell.column and self._odds([each]) > odds - _TIE]
        if cell.row.sections or self.sheet.is_total(cell.index) or len(rows) < 2:
            return False
        if request.periods and best.period.month and not column_period(self.sheet, cell.column).year:
            inside = [each for each in rows if any(lies_in(each.period, asked) for asked in request.periods)]
            return len({each.period for each in inside}) > 1
        is_yearly = len({each.period.year for each in rows}) == len(rows)
        return request.operation in (Operation.SUM, Operation.COUNT) and not is_yearly

    def _over_periods(self) -> Iterator[Outcome]:
        request, operation = self.request, self.request.operation
        for series in self._series():
            odds = self._odds(series, is_worked=True)
            if request.compares:
                yield from extreme_of(request, [each.cell for each in series], odds, by_period=True)
                continue
            if request.bound:
                yield from self._past_the_bound(series)
                continue
            if operation is Operation.PERCENT_CHANGE and series[0].cell.value().endswith("%"):
                odds -= _OF_A_PERCENTAGE
            # "Total assets in 2019 and 2018" are two figures, and "the total of assets" is one.
            is_in_heading = bool(request.cue) and request.cue <= series[0].terms and "total of" not in request.text
            is_listed = re.search(r"(?i)\brespective", request.text) or operation in (Operation.NONE, Operation.COUNT)
            if is_listed or (is_in_heading and operation not in (Operation.AVERAGE, *_OVER_PERIODS)):
                if len(request.periods) > 1:
                    cells = [each.cell for each in series if each.cell.text]
                    yield Outcome([(_listed(cell), cell) for cell in cells], self._odds(series), series[0].period)
            elif operation in (Operation.SUM, Operation.AVERAGE, *_OVER_PERIODS):
                in_order = sorted(series, key=lambda match: match.period.order)
                is_change = operation in _OVER_PERIODS
                cells = [each.cell for each in ([in_order[0], in_order[-1]] if is_change else in_order)]
                yield from worked_out(operation, cells, odds, in_order[-1].period)

    def _past_the_bound(self, series: Sequence[Match]) -> Iterator[Outcome]:
        """ "In how many years did sales exceed $5 million?", or in which."""
        cells = [each.cell for each in series if is_past_the_bound(self.request, each.cell)]
        odds, names = self._odds(series, is_worked=True), list(map(period_name, cells))
        if self.request.operation is Operation.COUNT:
            working = f"counted: {', '.join(names) or 'none'}"
            yield Outcome(
                [(str(len(cells)), series[-1].cell)], odds, working=working, operands=[each.cell for each in series]
            )
        elif cells:
            yield Outcome(list(zip(names, cells, strict=True)), odds)

    def _series(self) -> Iterator[list[Match]]:
        """The same measure in each of the periods that are asked about, or that the operation needs."""
        request, operation = self.request, self.request.operation
        dated = (each for each in self._matches if each.period and each.cell.column in self.sheet.figure_columns)
        for group in map_reduce(sorted(dated, key=lambda each: each.unsaid), _measure).values():
            asked = list(request.periods)
            if (
                len(asked) == 2
                and operation in (Operation.SUM, Operation.AVERAGE)
                and " and " not in request.text
                and _RANGE.search(request.text)
            ):
                first, last = sorted(period.year for period in asked)
                asked = [replace(asked[0], year=year) for year in range(first, last + 1)]
            found = [for_period(group, [period])[:1] for period in asked]
            if not all(found):
                continue
            series = [each[0] for each in found]
            alike = [each for each in group if each.period.months == (series or group)[0].period.months]
            alike = sorted({each.period: each for each in reversed(alike)}.values(), key=lambda each: each.period.order)
            if len(asked) < 2 and operation in (Operation.CHANGE, Operation.PERCENT_CHANGE):
                end = (series or alike)[-1]
                earlier = [each for each in alike if each.period.order < end.period.order]
                a_year_before = [each for each in earlier if each.period.order[1] == end.period.order[1]]
                series = [*(a_year_before or earlier)[-1:], end]
            elif not asked and (
                operation is Operation.AVERAGE
                or (operation in _OVER_PERIODS and not request.wants_a_thing)
                or request.wants_a_period
                or request.bound
            ):
                series = alike
            if len({each.cell for each in series}) > 1:
                yield series

    def _of_two(self) -> Iterator[Outcome]:
        """Two rows in one column, or two columns of one row."""
        request = self.request
        if (
            request.operation not in (*_OF_TWO, Operation.NONE, Operation.LARGEST, Operation.SMALLEST)
            or len(request.periods) > 1
        ):
            return
        for one, other in combinations(self._in_period[:_MOST_PAIRED], 2):
            is_aligned = one.cell.column == other.cell.column or one.cell.index == other.cell.index
            own = [each.terms - rest.terms - FRAME for each, rest in ((one, other), (other, one))]
            is_whole = [
                request.operation is Operation.SHARE and self.sheet.is_total(each.cell.index) for each in (one, other)
            ]
            are_named = all(terms - request.cue or whole for terms, whole in zip(own, is_whole, strict=True))
            if not is_aligned or one.period != other.period or not are_named or all(is_whole):
                continue
            pair = sorted((one, other), key=lambda each: self._place(own[each is other]))
            cells, odds = [each.cell for each in pair], self._odds(pair, is_worked=True)
            if request.operation is Operation.NONE:
                if " and " in request.text:
                    yield Outcome([(_listed(cell), cell) for cell in cells if cell.text], odds, one.period)
            elif request.compares:
                yield from extreme_of(request, cells, odds)
            else:
                yield from worked_out(request.operation, self._in_order(cells), odds, one.period)

    def _in_order(self, cells: Sequence[Cell]) -> Sequence[Cell]:
        """A difference is the first less the second. A share is the smaller's of the larger, however it is put."""
        if self.request.operation is Operation.SHARE and " as a " not in self.request.text:
            return sorted(cells, key=lambda cell: abs(cell.amount.size) if cell.amount else 0)
        return cells[::-1] if self.request.operation is Operation.CHANGE else cells

    def _place(self, terms: frozenset[int]) -> int:
        words = self.request.text.split()
        return next((at for at, word in enumerate(words) if terms_of(word) & terms), len(words))


def _measure(match: Match) -> Hashable:
    """What a cell measures: its row without any period, and its column as far as the question tells columns apart."""
    row = match.cell.row
    labels = (cell for at, cell in enumerate(row.cells) if at not in match.cell.sheet.figure_columns)
    words = tuple(terms_of(periods_in(text)[1]) for text in (*row.sections, *labels))
    day = (
        row_period(match.cell.sheet, match.cell.index)
        if column_period(match.cell.sheet, match.cell.column).year
        else None
    )
    return words, day, match.column_terms, match.cell.text.endswith("%")


def _listed(cell: Cell) -> str:
    return "0" if is_nothing(cell.text) and not any(map(str.isalpha, cell.text)) else cell.value(briefly=True)
