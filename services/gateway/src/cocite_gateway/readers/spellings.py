"""The typed cells of a sheet or a CSV file, with dates and numbers in one spelling."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from cocite_gateway.readers.conventions import AmbiguousNumber, Conventions, DecimalMark, Evidence
from cocite_text.values.dates import AmbiguousDateError, DateError, Grain, parse_date

_LENGTHS_OF_A_DAY = range(8, 30)
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?[Ee][-+][01][0-9]")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")


def standardise(rows: Sequence[tuple[int, list[str]]], usual_mark: DecimalMark | None, place: str) -> str:
    """Rewrites the numbered rows' cells. One that could be read in two ways stays, and the warning names the first."""
    distinct = dict.fromkeys(_with_digits(cell for _, cells in rows for cell in cells))
    evidence = Evidence()
    for cell in distinct:
        evidence.note(cell)
    conventions = evidence.conventions(Conventions(), usual_mark)
    changed, doubts = {}, {}
    for cell in distinct:
        try:
            if (standard := _standard(cell, conventions)) != cell:
                changed[cell] = standard
        except AmbiguousDateError as error:
            doubts[cell] = str(error).partition(", or give")[0]
        except AmbiguousNumber:
            doubts[cell] = f"{cell!r} may have decimals or thousands; drop the separator of thousands"
    warning = ""
    for number, cells in rows if changed or doubts else ():
        if doubts and not warning:
            warning = next(
                (f"{place} {number} is kept as written: {doubts[each]}" for each in cells if each in doubts), ""
            )
        cells[:] = [changed.get(cell, cell) for cell in cells]
    return warning


def _with_digits(cells: Iterable[str]) -> Iterable[str]:
    return (
        cell
        for cell in cells
        if len(cell) < 40
        and not (cell.isdecimal() and cell.isascii())
        and (cell[-1:].isdigit() or cell[:2].strip("-+$€£¥ ")[:1].isdigit())
    )


def _standard(cell: str, conventions: Conventions) -> str:
    if _EXPONENT.fullmatch(cell):
        return f"{Decimal(cell.replace(',', '.')):f}"
    cell = cell.translate(_FULL_WIDTH)
    if len(cell) in _LENGTHS_OF_A_DAY and ":" not in cell and not cell.replace(".", "", 1).isdecimal():
        try:
            day = parse_date(cell, conventions.date_order)
            return day.iso if day.grain == Grain.DAY else cell
        except AmbiguousDateError:
            raise
        except DateError:
            pass  # It may be a number.
    try:
        return conventions.value(cell)
    except AmbiguousDateError:
        raise
    except DateError:  # It only looks like a date.
        return cell
