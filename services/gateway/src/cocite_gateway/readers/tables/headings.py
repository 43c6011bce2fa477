"""Which rows head a table, and what they say of each column."""

import re
from collections.abc import Sequence

from cocite_gateway.readers.model import GridRow
from cocite_text.tables import is_amount, is_nothing, names_a_period, scale_in
from cocite_text.values.units import unit_named

_MOST_ROWS = 6
_ROWS_EXAMINED = 30
_LENGTH = re.compile(r"(?i)(?:5[23] weeks|(?:3|6|9|12) months)")
_MARKED_YEAR = re.compile(r"(?:19|20)\d{3}")
_SPACED_YEAR = re.compile(r"[12] \d \d \d")


def count_headings(rows: Sequence[GridRow]) -> int:
    """How many of the first rows are headings. Files mark one at most, as a rule, though there may be several."""
    has_amounts = any(_has_amount(row) for row in rows[1:_ROWS_EXAMINED])
    count = 0
    for row, above in zip(rows[: min(_MOST_ROWS, len(rows) - 1)], [None, *rows[:_MOST_ROWS]], strict=False):
        if above is None:
            is_heading = (
                row.is_heading or not row.cells[0] or not (_has_amount(row) or all(map(is_nothing, row.cells[1:])))
            )
        else:
            is_heading = row.is_heading or (has_amounts and (_holds_units(row) or _goes_on(above, row)))
        if not is_heading:
            break
        count += 1
    return count


def is_new_heading(row: GridRow) -> bool:
    """A row among the values that names other periods for the rows below."""
    filled = [cell for cell in row.cells[1:] if cell]
    return bool(filled) and all(names_a_period(cell) and not is_amount(cell) for cell in filled)


def columns_under(headings: Sequence[Sequence[str]], width: int) -> tuple[list[str], str]:
    """Each column's heading, and the unit if a cell gives one for the whole table."""
    rows, unit = (
        [[cell.replace(" ", "") if _SPACED_YEAR.fullmatch(cell) else cell for cell in row] for row in headings],
        "",
    )
    for row in rows:
        said = {cell for cell in row[1:] if cell}
        for cell in (row[0], *(said if len(said) == 1 and len(rows) > 1 else ())):
            if (
                scale_in(cell)
                and not names_a_period(cell)
                and (cell[0] == "(" or "in " in cell.lower() or len(cell) < 12)
            ):
                unit = unit or cell
                row[:] = ["" if each == cell else each for each in row]
    rows = [row for row in rows if any(row)]
    if len(rows) > 1 and _holds_units(GridRow(rows[-1])):
        rows[-1] = [cell if scale_in(cell) or not cell else f"({cell.strip('()[]')})" for cell in rows[-1]]
    for index in reversed(range(len(rows) - 1)):
        below = [" ".join(column).strip() for column in zip(*rows[index + 1 :], strict=True)]
        rows[index][1:] = _carried_across(rows[index][1:], below[1:])
    stacks = zip(*rows, strict=True) if rows else [()] * width
    return [" ".join(dict.fromkeys(filter(None, stack))) for stack in stacks], unit


def _has_amount(row: GridRow) -> bool:
    """A length of time is none, and nor is a year with a footnote's digit among other years."""
    cells = [cell for cell in row.cells[1:] if not _LENGTH.fullmatch(cell)]
    has_years = any(names_a_period(cell) and not is_amount(cell) for cell in cells)
    return any(is_amount(cell) and not (has_years and _MARKED_YEAR.fullmatch(cell)) for cell in cells)


def _holds_units(row: GridRow) -> bool:
    """Such as "$" or "(kg)", under the headings of figures."""
    said = [cell.strip("()[]") for cell in row.cells if cell]
    return bool(said) and all(unit_named(cell) or (scale_in(cell) and len(cell) < 12) for cell in said)


def _goes_on(above: GridRow, row: GridRow) -> bool:
    values = [cell for cell in row.cells[1:] if cell]
    if _has_amount(row) or all(map(is_nothing, values)):
        return False
    upper = above.cells[1:]
    has_spans = "" in upper or len(set(upper)) < len(upper)
    is_divided = (has_spans or not above.cells[0]) and (len(values) == len(upper) or is_new_heading(row))
    return row.cells[0] in ("", above.cells[0]) or is_divided or all(map(scale_in, values))


def _carried_across(upper: Sequence[str], below: Sequence[str]) -> list[str]:
    """Where a format has no spans, a heading stands over one of its columns: the first, or the middle one."""
    filled = [cell for cell in upper if cell]
    if not filled or len(filled) == len(upper):
        return list(upper)
    for start, end in ((0, len(below)), (1, len(below)), (0, len(below) - 1)):
        size = (end - start) // len(filled)
        is_repeated = (
            len(filled) > 1 and size > 1 and list(below[start:end]) == list(below[start : start + size]) * len(filled)
        )
        if is_repeated and len(set(filled)) > 1:
            return [""] * start + [cell for cell in filled for _ in range(size)] + [""] * (len(below) - end)
    if len(filled) == 1 and (names_a_period(filled[0]) or all(map(names_a_period, below))):
        if all(map(names_a_period, below)) or not any(map(names_a_period, below)):
            return filled * len(upper)
        return [cell or (filled[0] if names_a_period(lower) else "") for cell, lower in zip(upper, below, strict=True)]
    carried: list[str] = []
    for cell, lower in zip(upper, below, strict=True):
        last = carried[-1] if carried else ""
        needs_more = below.count(lower) > 1 or not any(map(str.isalpha, lower)) or names_a_period(last)
        carried.append(cell or (last if lower and needs_more else ""))
    return carried
