"""A workbook's visible sheets, each as a grid."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from datetime import date, time, timedelta

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.margins import COMMENTS_LEFT_OUT
from cocite_gateway.readers.metadata import metadata_from, unless_a_placeholder
from cocite_gateway.readers.model import Block, Content, Grid, GridRow, ReadingOptions, TooLarge
from cocite_gateway.readers.number_formats import hides_text, shown_duration, shown_moment, shown_number
from cocite_gateway.readers.spellings import standardise
from cocite_gateway.readers.unpacking import open_zip
from cocite_gateway.readers.workbooks.binary import BinaryBook
from cocite_gateway.readers.workbooks.looks import UNCALCULATED, Looks, Place
from cocite_gateway.readers.workbooks.open_book import OpenBook
from cocite_gateway.readers.workbooks.package import Package, check_size
from cocite_text.documents import Anchor, Unreadable

_Rows = list[tuple[int, list[str]]]
_MOST_WARNINGS = 5
_MOST_NAMED = 10


def read_workbook(content: bytes, options: ReadingOptions) -> Content:
    try:
        with open_zip(content, options.max_unpacked_bytes) if content.startswith(b"PK") else nullcontext() as archive:
            if archive:
                check_size(archive, options)
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            if archive is None:
                return _read(book, BinaryBook(content).looks, options)
            if "content.xml" in archive.namelist():
                return _read(book, OpenBook(archive, options).looks, options, has_merges=False)
            if "xl/workbook.xml" not in archive.namelist():
                raise Unreadable("it is a binary workbook, whose formats cannot be read; save it as XLSX")
            return _read(book, Package(archive).looks, options)
    except PasswordError as error:
        raise Unreadable("it is encrypted; save a copy without the password and add that") from error
    except CalamineError as error:
        raise Unreadable("the workbook is damaged or was cut short; open it and save it anew") from error


def _read(
    book: CalamineWorkbook, looks_of: Callable[[str], Looks], options: ReadingOptions, *, has_merges: bool = True
) -> Content:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(sheets) > options.max_sheets:
        raise TooLarge(f"it has more sheets than the limit of {options.max_sheets:,} (COCITE_MAX_SHEETS); split it")
    shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    hidden = [each.name for each in sheets if each.visible != SheetVisibleEnum.Visible]
    warnings = [f"hidden sheets were left out ({_listed(hidden)}); unhide them to have them read"] * bool(hidden)
    blocks: list[Block | Grid] = []
    boxes: list[Block] = []
    pictures, charts, count, has_comments = [], [], 0, False
    for name in shown:
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        looks = looks_of(name)
        looks.merged += sheet.merged_cell_ranges if has_merges else ()
        pictures += [f"sheet {one_line(name)}"] * looks.has_pictures
        charts += [f"sheet {name}"] * looks.has_charts
        has_comments |= looks.has_comments
        boxes += (Block(text, Anchor(sheet=one_line(name), heading="Text box")) for text in looks.text_boxes if text)
        if looks.has_unread_text_boxes:
            warnings.append(f"sheet {name}: text boxes were left out; save it as XLSX to have them read")
        corners = [*filter(None, (sheet.start, sheet.end)), *looks.texts]
        if not corners:
            continue
        rows, columns = (range(min(places), max(places) + 1) for places in zip(*corners, strict=True))
        options.check_cells(count := count + len(rows) * len(columns))
        cells, typed = _cells(sheet, looks, rows, columns)
        warnings.append(standardise(typed, ".", f"sheet {name}, row"))
        for (_, values), (_, texts) in zip(cells, typed, strict=True):
            values[:] = [text or value for value, text in zip(values, texts, strict=True)]
        warnings += (f"sheet {name}: {each}" for each in _faults(cells, looks, columns))
        _carry_merged(looks.merged, [values for _, values in cells], rows.start, columns.start)
        seen = [at - columns.start for at in columns if at not in looks.hidden_columns]
        anchor = Anchor(sheet=one_line(name))
        kept = ((number, values) for number, values in cells if number - 1 not in looks.hidden_rows)
        is_whole = len(seen) == len(columns)
        blocks.append(Grid([GridRow(row if is_whole else [row[at] for at in seen], anchor, n) for n, row in kept]))
    about = book.workbook_properties
    fields = {
        "title": unless_a_placeholder(about.title),
        "author": unless_a_placeholder(about.creator),
        "tags": about.keywords,
        "date": about.created and about.created.date(),
    }
    warnings = list(filter(None, warnings))
    more = [f"and {len(warnings) - _MOST_WARNINGS} more"] * (len(warnings) > _MOST_WARNINGS)
    charts += (
        f"sheet {each.name}"
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.ChartSheet and each.visible == SheetVisibleEnum.Visible
    )
    unread = [f"its charts were left out ({_listed(charts)}); save them as a PDF to have them read"] * bool(charts)
    unread += [COMMENTS_LEFT_OUT] * has_comments
    warning = one_line("; ".join(unread + warnings[:_MOST_WARNINGS] + more))
    return Content([*blocks, *boxes], metadata_from(fields), warning, pictures)


def _cells(sheet: CalamineSheet, looks: Looks, rows: range, columns: range) -> tuple[_Rows, _Rows]:
    """The cells that hold numbers and dates, and apart from them those that hold typed text."""
    top, left = sheet.start or (0, 0)
    values: _Rows = [(row + 1, [""] * len(columns)) for row in rows]
    typed: _Rows = [(row + 1, [""] * len(columns)) for row in rows]
    stored: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    for row, cells in enumerate(stored, start=top):
        shown, texts = values[row - rows.start][1], typed[row - rows.start][1]
        for column, cell in enumerate(cells, left):
            code = looks.formats.get((row, column), "")
            if not isinstance(cell, str):
                shown[column - columns.start] = _shown(cell, code)
            elif cell and not (code and hides_text(code)):
                texts[column - columns.start] = one_line(cell)
    for (row, column), text in looks.texts.items():
        values[row - rows.start][1][column - columns.start] = ""
        typed[row - rows.start][1][column - columns.start] = text
    return values, typed


def _shown(cell: object, code: str) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case int() | float():
            return shown_number(cell, code)
        case date() | time():
            return shown_moment(cell, code)
        case timedelta():
            return shown_duration(cell, code)
    return cell.value if isinstance(cell, CellError) else str(cell)


def _faults(rows: _Rows, looks: Looks, columns: range) -> Iterator[str]:
    """What a person who counts on this sheet should know."""
    hidden = [str(number) for number, cells in rows if number - 1 in looks.hidden_rows and any(cells)]
    if hidden:
        yield f"hidden or filtered rows were left out ({_listed(hidden)}); show them to have them read"
    unseen = (at for at in sorted(looks.hidden_columns) if at in columns)
    if hidden := [_letters(at) for at in unseen if any(cells[at - columns.start] for _, cells in rows)]:
        yield f"hidden columns were left out ({_listed(hidden)}); unhide them to have them read"
    if blank := [f"{_letters(at)}{row + 1}" for (row, at), text in looks.texts.items() if text == UNCALCULATED]:
        yield f"formulas were never worked out ({_listed(blank)}); recalculate it in a spreadsheet program, and save it"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)


def _carry_merged(ranges: Sequence[tuple[Place, Place]], rows: list[list[str]], top: int, left: int) -> None:
    for (first_row, first), (last_row, last) in ranges:
        if 0 <= first_row - top < len(rows) and 0 <= first - left < len(rows[0]):
            text = rows[first_row - top][first - left]
            for cells in rows[first_row - top : last_row - top + 1]:
                covered = slice(first - left, last - left + 1)
                cells[covered] = [text] * len(cells[covered])
