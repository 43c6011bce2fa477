"""Whether a cell is for the period that a question asks about."""

from cocite_synthesis.proposing.cells.sheets import Cell, Sheet
from cocite_text.tables import is_amount
from cocite_text.values.reporting import Reported, periods_in

_LONGEST_LABEL = 200
_ROWS_EXAMINED = 40


def row_period(sheet: Sheet, index: int) -> Reported:
    row, period = sheet.table.rows[index], Reported()
    labels = (cell for at, cell in enumerate(row.cells) if at not in sheet.figure_columns and not is_amount(cell))
    for text in (*labels, *reversed(row.sections)):
        if len(text) < _LONGEST_LABEL and (found := periods_in(text)[0]):
            period = period.over(found[-1])
    return period


def column_period(sheet: Sheet, column: int) -> Reported:
    found = periods_in(sheet.table.columns[column])[0]
    return found[0] if found else Reported()


def is_dated(sheet: Sheet) -> bool:
    rows = range(min(len(sheet.table.rows), _ROWS_EXAMINED))
    return any(column_period(sheet, column) for column in sheet.figure_columns) or any(
        row_period(sheet, index) for index in rows
    )


def period_of(cell: Cell) -> Reported:
    """A row's year is only part of its name, as in "Notes due 2026", if the column has one too."""
    own, row = column_period(cell.sheet, cell.column), row_period(cell.sheet, cell.index)
    if own.year and row.month and not row.year:  # "At 1 January", under a year.
        return row.over(Reported(own.year))
    return own if own.year and (own.month or row.year) else own.over(row)


def is_for(asked: Reported, given: Reported, year_end: int) -> bool:
    """The same period. A date stands for the period that it closes, but a quarter never for its year."""
    if given.months and given.months != (asked.months or (given.months if asked.month else 12)):
        return False
    if asked.month and given.month:
        same_day = not (asked.day and given.day) or asked.day == given.day
        return (
            asked.month == given.month and same_day and (not asked.year or not given.year or asked.year == given.year)
        )
    if given.month and (asked.ordinal or (year_end and asked.is_fiscal)):
        closed = given.over(Reported(months=asked.months)).in_year_ending(year_end or 12, is_fiscal=asked.is_fiscal)
        return (not asked.ordinal or closed.ordinal == asked.ordinal) and asked.year in (0, closed.year)
    if asked.ordinal != given.ordinal and not (
        asked.months > 3
        and asked.months == given.months
        and 1 in (asked.ordinal, given.ordinal)
        and 0 in (asked.ordinal, given.ordinal)
    ):
        return False
    if asked.months not in (0, 12) and not (given.months or given.month):
        return False
    if asked.month and not asked.day:
        return False
    return asked.year == given.year if asked.year else bool(asked.months and given.months)


def lies_in(given: Reported, asked: Reported) -> bool:
    """For rows that are added up: a day in its month, a month in its quarter, a quarter in its year."""
    part = (
        given.ordinal
        if given.months == asked.months
        else -(-(given.month or given.ordinal * given.months) // (asked.months or 12))
    )
    return (
        asked.year in (0, given.year)
        and asked.month in (0, given.month)
        and asked.day in (0, given.day)
        and asked.ordinal in (0, part)
    )
