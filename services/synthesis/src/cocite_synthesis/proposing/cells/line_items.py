"""Queries on accounts, where a question names a line loosely and the table spreads it over periods.

A match starts from the odds of a plain answer, in logits of the reading model. It loses some for each word of the
question that stands only near the table, and for each word of its headings that the question does not say. The
figures were chosen on the tuning half of TAT-QA.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from more_itertools import map_reduce

from cocite_synthesis.model.analysis import terms
from cocite_synthesis.model.overlap import Terms
from cocite_synthesis.proposing.cells.query import Arithmetic, Condition, Query, Select
from cocite_synthesis.proposing.cells.sheets import ROW, Sheet
from cocite_text.columns import Column
from cocite_text.english import accounts
from cocite_text.english.inflection import verb_stem
from cocite_text.english.tokens import NO_CONTENT
from cocite_text.folding import words
from cocite_text.tables import is_amount
from cocite_text.values.reporting import Reported, periods_in

PLAIN = 22.0
_NO_PLACE = 20.0
_IN_THE_CAPTION = 0.5
_IN_THE_PROSE = 3.0
_IN_ANOTHER_HEADING = 6.0  # The table has a row or column for it, and this is not that.
_THE_HEAD = 7.0
_ROW_UNSAID = 7.0  # If all of its words are.
_COLUMN_UNSAID = 2.0  # For each word, up to two.
_SLIGHT = 0.4
_SUBSTITUTION = 4.0  # Each has a word that the other lacks: "deferred revenue", and "accrued revenue".
_DERIVED = 5.0  # A change or a percentage that nobody asked for.
_UNDATED = 3.0
_WORKED = 1.0  # What the table says itself comes before what can be worked out from it.
_OTHER_PERIOD = 1.5
_FEW = 4
_MOST_PAIRED = 40


@lru_cache(maxsize=1 << 16)
def terms_of(text: str) -> Terms:
    kept = (word for word in words(accounts.plainly(text)) if word in accounts.TELLING or word not in NO_CONTENT)
    return frozenset(terms((verb_stem(word) if word.isalpha() else word for word in kept), "en"))


@lru_cache(maxsize=1 << 14)
def _core(label: str) -> Terms:
    """What a question has to say in order to name it: "Receivables (note 4), net" is "receivables"."""
    return terms_of(re.sub(r"\([^()]*\)|, net\b.*", " ", label)) - terms_of("amount value number") or terms_of(label)


_TOTAL, _CHANGE, _PERCENT = map(terms_of, ("total", "change", "percent"))
_FRAME = terms_of(accounts.FRAME_WORDS) | _TOTAL
_LOGIC = terms_of(" ".join(accounts.TELLING))


class Reading(NamedTuple):
    query: Query | None
    """None if the table has the line, though not for that period: a line that only resembles it is then no answer."""
    odds: float
    period: Reported


@dataclass(frozen=True, slots=True)
class _Match:
    row: int
    column: Column
    period: Reported
    terms: Terms
    """Those of the question that it accounts for."""
    unsaid: float
    has_other_words: bool


class Context(NamedTuple):
    """What a table's document adds to it."""

    prose: Counter[int]
    """In how many of the passages that were found each term stands."""
    passages: int
    year_end: int
    """The last month of its business year, or 0."""


class LineItems:
    def __init__(self, question: str, sheet: Sheet, context: Context) -> None:
        self._question, self._sheet, self._context = question, sheet, context
        self._periods, rest = periods_in(question)
        self._operation, cue = accounts.operation_in(rest)
        self._terms, self._cue, self._head = map(terms_of, (rest, cue, accounts.head_of(rest)))
        self._names = terms_of(accounts.names_in(rest))
        self._document, self._caption, self._headings = sheet.kept(_terms_around)

    @cached_property
    def _adds_periods(self) -> bool:
        """ "Total sales" is a line of accounts, but "the total for North" is of all its periods."""
        sheet = self._sheet
        is_one_year = len({each.period.year for each in sheet.measures if each.period}) == 1
        is_across = self._operation == "sum" and (is_one_year or accounts.asks_for_a_sum(self._question))
        is_stated = sheet.is_statement or any(each.is_headed({"total"}) for each in sheet.measures)
        return is_across and not (is_stated or self._periods)

    def readings(self) -> Iterator[Reading]:
        if _NO_PLACE in map(self._loss, self._terms - self._cue - self._headings - _PERCENT):
            return
        if self._operation != "periods" and accounts.wants_a_figure(self._question, self._operation) and self._matches:
            yield Reading(None, max(self._odds([each]) for each in self._matches) - _OTHER_PERIOD, Reported())
            yield from chain(self._single(), self._over_periods(), self._of_two())
        if self._operation == "periods":
            yield from self._years()
        if self._operation == "parts":
            yield from self._parts()

    def _odds(self, matches: Sequence[_Match], *, is_worked: bool = False) -> float:
        left = self._terms.difference(self._cue if is_worked else (), *(each.terms for each in matches))
        losses = list(map(self._loss, left))
        is_substituted = max(losses, default=0) >= _IN_THE_PROSE and any(each.has_other_words for each in matches)
        return (
            PLAIN - sum(losses) - max(m.unsaid for m in matches) - _SUBSTITUTION * is_substituted - _WORKED * is_worked
        )

    def _loss(self, term: int) -> float:
        if term in self._document or term in _FRAME:
            return _SLIGHT * (term in _FRAME)
        if term in self._caption:
            return _IN_THE_CAPTION
        is_a_heading, (prose, passages, _) = term in self._headings, self._context
        if term in self._names:  # Only the firm that a report keeps coming back to goes without saying.
            is_subject = prose[term] >= (passages / 2 if passages > _FEW else 1)
            return _IN_THE_PROSE if is_subject and not is_a_heading else _NO_PLACE
        if term in _LOGIC or not (is_a_heading or prose[term]):
            return _NO_PLACE
        return (_IN_ANOTHER_HEADING if is_a_heading else _IN_THE_PROSE) + _THE_HEAD * (term in self._head)

    @cached_property
    def _matches(self) -> list[_Match]:
        """Every cell that the question may mean, whatever its period."""
        sheet, asked, found = self._sheet, self._terms, []
        is_whole_named = bool((asked - _FRAME) & self._caption)
        shared = frozenset.intersection(*(terms_of(each.heading) for each in sheet.measures))
        for at, row in enumerate(sheet.rows):
            label = " ".join(filter(None, (each.cells[at] for each in sheet.labels))) or "Total" * (at in sheet.totals)
            name, sections = periods_in(label)[1], terms_of(" ".join(row.sections))
            own, core, period = terms_of(name) & asked, _core(name), _row_period(label, row.sections)
            is_named = bool(own - _FRAME or (core and core <= asked))
            is_implied = at in sheet.totals and (is_whole_named or sections & asked)
            if not (is_named or is_implied or (self._periods and period) or len(sheet.rows) == 1):
                continue
            share = len(core - asked - _TOTAL) / len(core) if core else 0
            loss = _ROW_UNSAID * share + _SLIGHT * min(len(sections - asked), 2)
            loss += _SLIGHT * (at in sheet.totals and not asked & _TOTAL) * (1 if is_named else 3)
            loss += _DERIVED * bool(terms_of(label) & _PERCENT - asked)
            for column in sheet.measures:
                heading = periods_in(column.heading)[1]
                said = (own | sections | terms_of(heading)) & asked
                unsaid = _COLUMN_UNSAID * min(len(_core(heading) - asked - _FRAME - shared), 2)
                unsaid += _DERIVED * bool((terms_of(heading) & (_CHANGE | _PERCENT)) - shared - asked)
                if asked & _PERCENT and self._is_percent(at, column):
                    said |= _PERCENT
                elif column.cells[at].endswith("%") and terms_of(heading) & asked & _CHANGE:
                    unsaid += _COLUMN_UNSAID
                if (said - _FRAME or is_whole_named) and (column.cells[at] or not unsaid):
                    has_others = share > 0 or (unsaid > 0 and len(sheet.measures) > 1)
                    found.append(_Match(at, column, _period_of(column.period, period), said, loss + unsaid, has_others))
        return found

    def _is_percent(self, row: int, column: Column) -> bool:
        return (amount := self._sheet.amount(row, column)) is not None and amount.unit == "%"

    def _for(self, matches: Sequence[_Match], asked: Sequence[Reported]) -> Iterator[_Match]:
        sheet = self._sheet
        years = sorted({each.period.year for each in sheet.measures} - {0})
        # A column of changes speaks of the table's last two years, if it has no more.
        wanted = sorted(each.year * (not each.ordinal) for each in asked)
        is_the_change = len(years) == 2 and wanted in (years, years[1:])
        for match in matches:
            named = [each for each in periods_in(sheet.label.cells[match.row])[0] if each.year]  # "Notes due 2026".
            own = [match.period, *named] if match.period else sheet.stated_periods
            if all(any(each.is_met_by(given, self._context.year_end) for given in own) for each in asked) or (
                is_the_change and not match.period.year and terms_of(match.column.heading) & match.terms & _CHANGE
            ):
                yield match
            elif not own and len(asked) == 1 and not sheet.is_dated and sheet.label.kind != "date":
                yield replace(match, unsaid=match.unsaid + _UNDATED)

    @cached_property
    def _in_period(self) -> list[_Match]:
        """Best first. Of equals the latest, and then the first in the table."""
        found = self._for(self._matches, self._periods)
        return sorted(found, key=lambda each: (round(self._odds([each]), 2), each.period.order), reverse=True)

    def _single(self) -> Iterator[Reading]:
        for best in self._in_period[:1]:
            # "The change in sales" is not the sales.
            described = self._caption if self._operation in ("mean", "parts") else frozenset()
            if self._operation not in ("", "sum") and not self._cue & (best.terms | described):
                return
            equals = [each for each in self._in_period if self._odds([each]) == self._odds([best])]
            # Nor is one month the year, or one of several like rows their total.
            rivals = [each for each in equals if each.period.year == best.period.year]
            rivals = [each for each in rivals if each.column is best.column or each.period == best.period]
            is_one = len(rivals) == 1 or self._sheet.is_statement or best.row in self._sheet.totals
            is_one = is_one and not (self._adds_periods and len({each.period for each in equals}) > 1)
            if is_one and (self._operation != "growth" or self._is_percent(best.row, best.column)):
                yield Reading(self._query([best]), self._odds([best]), best.period)

    def _over_periods(self) -> Iterator[Reading]:
        operation, asked = self._operation, list(self._periods)
        if len(asked) == 2 and operation in ("sum", "mean") and accounts.names_a_range(self._question):
            first, last = sorted(period.year for period in asked)
            asked = [replace(asked[0], year=year) for year in range(first, last + 1)]
        dated = sorted((each for each in self._matches if each.period), key=lambda each: each.unsaid)
        for line in map_reduce(dated, self._measure).values():
            series = [match for period in asked for match in list(self._for(line, [period]))[:1]]
            if len(series) < len(asked):
                continue
            alike = {
                each.period: each for each in line[::-1] if each.period.months == (series or line)[0].period.months
            }
            in_order = sorted(alike.values(), key=lambda each: each.period.order)
            if len(asked) < 2 and operation in ("difference", "growth"):
                end = (series or in_order)[-1]
                earlier = [each for each in in_order if each.period.order < end.period.order]
                series = [*([e for e in earlier if e.period.order[1] == end.period.order[1]] or earlier)[-1:], end]
            elif not asked and (self._adds_periods or operation == "mean" or accounts.wants_a_period(self._question)):
                series = in_order
            if len({(each.row, each.column) for each in series}) > 1:
                yield from self._of_series(series)

    def _of_series(self, series: list[_Match]) -> Iterator[Reading]:
        operation, latest = self._operation, sorted(series, key=lambda each: each.period.order, reverse=True)
        # "Total assets in 2019 and 2018" are two figures, and "the total of assets" is one.
        is_in_heading = operation == "sum" and self._cue <= series[0].terms and "total of" not in self._question
        if operation in ("", "parts") or is_in_heading or "respective" in self._question:
            yield from [Reading(self._query(series), self._odds(series), latest[0].period)] * (len(self._periods) > 1)
        elif operation not in ("share", "ratio", "periods"):
            cells = [latest[0], latest[-1]] if operation in ("difference", "growth") else latest[::-1]
            # "Percentage" then names the result, and not a column.
            doubt = _COLUMN_UNSAID * (operation == "growth" and self._is_percent(series[0].row, series[0].column))
            names = [self._period_name(each, series) for each in cells]
            yield Reading(
                self._query(cells, operation, names), self._odds(series, is_worked=True) - doubt, latest[0].period
            )

    def _of_two(self) -> Iterator[Reading]:
        """Two rows in one column, or two columns of one row."""
        operation, totals = self._operation, self._sheet.totals
        if operation in ("growth", "parts", "periods") or accounts.wants_a_period(self._question):
            return
        if len(self._periods) > 1 or not (operation or " and " in self._question):
            return
        for one, other in combinations(self._in_period[:_MOST_PAIRED], 2):
            own = {
                one: one.terms - other.terms - _FRAME - self._cue,
                other: other.terms - one.terms - _FRAME - self._cue,
            }
            is_aligned = one.period == other.period and (one.column is other.column or one.row == other.row)
            is_whole = [operation == "share" and each.row in totals for each in own]
            if (
                is_aligned
                and all(own[each] or whole for each, whole in zip(own, is_whole, strict=True))
                and not all(is_whole)
            ):
                said = [terms_of(word) for word in self._question.split()]
                pair = sorted(own, key=lambda m: next((at for at, word in enumerate(said) if word & own[m]), len(said)))
                if (operation == "share" and own[pair[1]] and accounts.names_the_whole_first(self._question)) or (
                    operation == "share" and not own[pair[0]]
                ):
                    pair.reverse()
                names = [m.column.heading if one.row == other.row else self._sheet.label.cells[m.row] for m in pair]
                yield Reading(self._query(pair, operation, names), self._odds(pair, is_worked=True), one.period)

    def _parts(self) -> Iterator[Reading]:
        """The lines of a section, or of the whole table."""
        sheet = self._sheet
        lines = (at for at, name in enumerate(sheet.label.cells) if name and at not in sheet.totals)
        for sections, rows in map_reduce(lines, lambda at: " ".join(sheet.rows[at].sections)).items():
            said = terms_of(sections) & self._terms
            if len(rows) > 1 and (said if sections else (self._terms - _FRAME - self._cue) & self._caption):
                cells = [_Match(at, sheet.label, Reported(), said, _WORKED, True) for at in rows]
                yield Reading(self._query(cells), self._odds(cells, is_worked=True), Reported())

    def _years(self) -> Iterator[Reading]:
        """Those that the table covers, each by a cell of its column."""
        filled = (
            (each, next((at for at, cell in enumerate(each.cells) if is_amount(cell)), 0))
            for each in self._sheet.measures
        )
        said = self._terms & (self._headings.union(self._context.prose))
        years = {
            each.period.year: _Match(at, each, each.period, said, 0, False) for each, at in filled if each.period.year
        }
        if cells := list(years.values()):
            yield Reading(
                self._query(cells, "names", list(map(str, years))), self._odds(cells, is_worked=True), Reported()
            )

    def _measure(self, match: _Match) -> object:
        """What a cell measures: its row without any period, and its column as far as the question names it."""
        row = self._sheet.rows[match.row]
        names = (*row.sections, *(each.cells[match.row] for each in self._sheet.labels))
        day = _row_period(names[-1], row.sections) if match.column.period.year else None
        return (
            tuple(terms_of(periods_in(name)[1]) for name in names),
            day,
            match.terms,
            "%" in match.column.cells[match.row],
        )

    def _period_name(self, match: _Match, series: Sequence[_Match]) -> str:
        """A year alone, where that tells it from the others."""
        if match.period.year and len({each.period.year for each in series}) == len(series) and not match.period.ordinal:
            return str(match.period.year)
        texts = (self._sheet.label.cells[match.row], *self._sheet.rows[match.row].sections, match.column.heading)
        return " ".join(text for text in texts if periods_in(text)[0])

    def _query(self, cells: Sequence[_Match], how: Arithmetic = "", names: Sequence[str] = ()) -> Query:
        # Accounts put costs in brackets, and the larger cost is the more negative.
        are_negative = all(
            "(" in each.column.cells[each.row] and each.row not in self._sheet.deductions for each in cells
        )
        if how in ("largest", "smallest") and are_negative:
            how = "smallest" if how == "largest" else "largest"
        selects = [
            Select(
                name=name, column=cell.column.name, where=[Condition(column=ROW, test="is", values=[str(cell.row + 1)])]
            )
            for cell, name in zip(cells, names or [""] * len(cells), strict=True)
        ]
        return Query(selects=selects, arithmetic=how)


def _terms_around(sheet: Sheet) -> tuple[Terms, Terms, Terms]:
    """Those of its document's name, of its caption, and of the headings of its rows and columns."""
    chunk, table = sheet.chunks[0], sheet.table
    about, place = chunk.metadata, chunk.anchor
    labels = chain(table.columns, *(each.distinct for each in sheet.columns if each.kind != "number"))
    return (
        terms_of(f"{chunk.document_id} {place.attachment} {about.title} {about.organization} {about.author}"),
        terms_of(f"{table.caption} {table.unit} {place.heading} {place.sheet} {table.columns[0]}"),
        frozenset().union(*map(terms_of, labels)),
    )


@lru_cache(maxsize=1 << 14)
def _row_period(label: str, sections: Sequence[str]) -> Reported:
    period = Reported()
    for text in (label, *reversed(sections)):
        period = period.over([Reported(), *periods_in(text)[0]][-1])
    return period


def _period_of(column: Reported, row: Reported) -> Reported:
    """A row's year is only part of its name, as in "Notes due 2026", if the column has one too."""
    if column.year and row.month and not row.year:  # "At 1 January", under a year.
        return row.over(Reported(column.year))
    return column if column.year and (column.month or row.year) else column.over(row)
