"""The cells that a question names, by their rows and columns.

A match starts from the odds of a plain answer, in logits of the reading model, and loses some for each word of the
question that the cell does not account for and each word of its headings that the question does not say. The figures
were fitted on the tuning half of a public set of company reports; `cocite eval` shows what others do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cocite_synthesis.model.overlap import Terms
from cocite_synthesis.proposing.cells.request import Request
from cocite_synthesis.proposing.cells.sheets import Cell, Sheet
from cocite_synthesis.proposing.cells.timing import column_period, is_dated, is_for, period_of, row_period
from cocite_synthesis.proposing.cells.wording import FRAME, TOTAL, core_terms, terms_of
from cocite_text.tables import is_amount, is_nothing
from cocite_text.values.reporting import Reported, periods_in

PLAIN = 22.0
_IN_THE_CAPTION = 0.5
_IN_THE_PROSE = 3.0
_IN_ANOTHER_HEADING = 6.0  # The table has a row or column for it, and this is not that.
_NOWHERE = 5.0
_A_NAME = 20.0
_THE_HEAD = 7.0
_ROW_UNSAID = 7.0  # If all of its words are.
_COLUMN_UNSAID = 2.0  # For each word, up to two.
_SECTION_UNSAID = 0.4
_SUBSTITUTION = 4.0  # Each has a word that the other lacks: "deferred revenue", and "accrued revenue".
_DERIVED = 5.0  # A change or a percentage that nobody asked for.
_UNDATED = 3.0
_FRAME_WORD = 0.3
_DERIVATIONS = terms_of("change percent")
_CHANGE = terms_of("change")
_PERCENT = terms_of("percent")
_NAME_HEADINGS = frozenset(map(terms_of, ("name", "full name", "person", "employee")))
_NONE: Terms = frozenset()


@dataclass(frozen=True, slots=True)
class Match:
    cell: Cell
    period: Reported
    row_terms: Terms
    """The question's terms that its row accounts for."""
    column_terms: Terms
    unsaid: float
    """What it loses for its own words that the question does not say."""
    has_other_words: bool

    @property
    def terms(self) -> Terms:
        return self.row_terms | self.column_terms


@dataclass(frozen=True, slots=True)
class _Named:
    """How the question names a row."""

    keys: frozenset[int]
    terms: Terms
    unsaid: float
    has_other_words: bool


def odds_of(request: Request, matches: Sequence[Match], spent: Terms = _NONE) -> float:
    """Of the matches together being what is asked about. `spent` are terms that something else accounts for."""
    sheet = matches[0].cell.sheet
    left = request.terms.difference(spent, *(match.terms for match in matches))
    losses = [_loss(term, sheet, request) for term in left]
    is_substituted = any(loss >= _IN_THE_PROSE for loss in losses) and any(match.has_other_words for match in matches)
    return PLAIN - sum(losses) - max(match.unsaid for match in matches) - _SUBSTITUTION * is_substituted


def _loss(term: int, sheet: Sheet, request: Request) -> float:
    if term in FRAME or term in TOTAL:
        return _FRAME_WORD
    if term in sheet.document_terms:
        return 0.0
    if term in sheet.caption_terms:
        return _IN_THE_CAPTION
    if term in request.names:
        return _IN_THE_PROSE if term in sheet.subject_terms and term not in sheet.heading_terms else _A_NAME
    loss = (
        _IN_ANOTHER_HEADING if term in sheet.heading_terms else _IN_THE_PROSE if term in sheet.prose_terms else _NOWHERE
    )
    return loss + _THE_HEAD * (term in request.head)


def matches_in(sheet: Sheet, request: Request) -> Iterator[Match]:
    """Every cell that the question may mean, whatever its period. An empty one says that there is no answer."""
    columns = [column_match(sheet, column, request) for column in range(len(sheet.table.columns))]
    # "Who is the cook?" asks for a row's name, though it does not say "name".
    asks_for_the_name = request.wants_a_person and not request.names
    is_whole_named = bool((request.terms - FRAME) & sheet.caption_terms)
    for index in range(len(sheet.table.rows)):
        named = name_row(sheet, index, request)
        is_in_time = bool(request.periods and row_period(sheet, index))
        if not (
            named.keys
            or is_in_time
            or len(sheet.table.rows) == 1
            or (sheet.is_total(index) and (is_whole_named or named.terms))
        ):
            continue
        for column, (terms, unsaid) in enumerate(columns):
            is_figure = column in sheet.figure_columns
            is_named = bool(terms - named.terms - FRAME) or (bool(terms - named.terms) and not unsaid)
            is_named = is_named or (asks_for_the_name and terms_of(sheet.table.columns[column]) in _NAME_HEADINGS)
            if column in named.keys or not (
                request.wants_a_figure or request.compares or request.bound if is_figure else is_named
            ):
                continue
            cell = Cell(sheet, index, column)
            if cell.text.endswith("%") or (request.terms & _PERCENT and cell.value().endswith("%")):
                is_unasked = bool(terms & _DERIVATIONS) and not request.terms & _PERCENT
                terms, unsaid = terms | (request.terms & _PERCENT), unsaid + _COLUMN_UNSAID * is_unasked
            if unsaid and is_nothing(cell.text):
                continue
            if (named.terms | terms) - FRAME - TOTAL or is_whole_named:
                yield Match(
                    cell,
                    period_of(cell),
                    named.terms,
                    terms,
                    named.unsaid + unsaid,
                    named.has_other_words or (unsaid > 0 and len(sheet.figure_columns) > 1),
                )


def column_match(sheet: Sheet, column: int, request: Request) -> tuple[Terms, float]:
    """The question's terms in its heading, and what it loses for the others."""
    heading = periods_in(sheet.table.columns[column])[1]
    own = terms_of(heading)
    shared = frozenset.intersection(*(terms_of(sheet.table.columns[each]) for each in (column, *sheet.figure_columns)))
    unsaid = core_terms(heading) - request.terms - FRAME - TOTAL - shared
    is_derived = bool((own & _DERIVATIONS) - shared - request.terms)
    return own & request.terms, _COLUMN_UNSAID * min(len(unsaid), 2) + _DERIVED * is_derived


def name_row(sheet: Sheet, index: int, request: Request) -> _Named:
    """Any cell of a row may name it, as "code 102" does; a figure only with its column's heading."""
    row, keys, terms, unsaid = sheet.table.rows[index], set(), set[int](), []
    for column, text in enumerate(row.cells):
        text = sheet.label(index) if column == sheet.label_column else text
        heading = terms_of(sheet.table.columns[column]) & request.terms
        if column and column in sheet.figure_columns and not heading:
            continue
        label = text if is_amount(text) else periods_in(text)[1]
        own, core = terms_of(label), core_terms(label)
        if (own & request.terms) - FRAME - TOTAL or (core and core <= request.terms):
            share = len(core - request.terms - TOTAL) / len(core)
            if column == sheet.label_column or share <= 0.5:
                keys.add(column)
                terms |= (own & request.terms) | heading
                unsaid.append(share)
    if not keys and (core := core_terms(periods_in(row.cells[0])[1]) - TOTAL) and sheet.figure_columns[:1] == [1]:
        unsaid.append(len(core - request.terms) / len(core))
    sections = terms_of(" ".join(row.sections))
    loss = _ROW_UNSAID * min(unsaid, default=0) + _SECTION_UNSAID * min(len(sections - request.terms), 2)
    is_unasked_total = sheet.is_total(index) and not request.terms & TOTAL
    is_derived = bool(terms_of(row.cells[0]) & _PERCENT - request.terms)
    loss += _SECTION_UNSAID * is_unasked_total * (1 if keys else 3) + _DERIVED * is_derived
    return _Named(frozenset(keys), frozenset(terms | (sections & request.terms)), loss, min(unsaid, default=0) > 0)


def for_period(matches: Sequence[Match], asked: Sequence[Reported]) -> list[Match]:
    """Those that are for the period. Several are asked of one cell only if its row has one in its name."""
    kept = []
    for match in matches:
        cell, sheet = match.cell, match.cell.sheet
        own = [match.period] if match.period else list(sheet.stated_periods)
        if match.period and (in_its_name := row_period(sheet, cell.index)).year:
            own.append(in_its_name)
        is_the_change = (
            asked and not match.period.year and match.column_terms & _CHANGE and _are_the_latest(asked, sheet)
        )
        if is_the_change or all(any(is_for(each, given, sheet.year_end) for given in own) for each in asked):
            kept.append(match)
        elif not any(own) and len(asked) == 1 and not is_dated(sheet):
            kept.append(replace(match, unsaid=match.unsaid + _UNDATED))
    return kept


def _are_the_latest(asked: Sequence[Reported], sheet: Sheet) -> bool:
    """A column of changes speaks of the table's last two years, if it has no more."""
    years = sorted({column_period(sheet, column).year for column in sheet.figure_columns} - {0})
    columns = sum(bool(terms_of(heading) & _CHANGE) for heading in sheet.table.columns)
    return (
        len(years) == 2
        and columns <= 2
        and sorted(each.year for each in asked) in (years, years[1:])
        and not any(each.ordinal for each in asked)
    )
