"""A workbook's visible sheets, each as a grid."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import nullcontext
from datetime import datetime, time

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.metadata import metadata_from, unless_a_placeholder
from cocite_gateway.readers.model import Content, Grid, GridRow, ReadingOptions, TooLarge
from cocite_gateway.readers.number_formats import shown_moment, shown_number
from cocite_gateway.readers.spellings import standardise
from cocite_gateway.readers.unpacking import open_zip
from cocite_gateway.readers.workbooks.package import check_size, number_formats
from cocite_text.documents import Anchor, Unreadable


def read_workbook(content: bytes, options: ReadingOptions) -> Content:
    try:
        with open_zip(content, options.max_unpacked_bytes) if content.startswith(b"PK") else nullcontext() as archive:
            if archive:
                check_size(archive, options)
            return _read(CalamineWorkbook.from_filelike(io.BytesIO(content)), archive, options)
    except PasswordError as error:
        raise Unreadable("it is encrypted; save a copy without the password and add that") from error
    except CalamineError as error:
        raise Unreadable("the workbook is damaged or was cut short; open it and save it anew") from error


def _read(book: CalamineWorkbook, archive: zipfile.ZipFile | None, options: ReadingOptions) -> Content:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(sheets) > options.max_sheets:
        raise TooLarge(f"it has more sheets than the limit of {options.max_sheets:,} (COCITE_MAX_SHEETS); split it")
    shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    hidden = [each.name for each in sheets if each.visible != SheetVisibleEnum.Visible]
    warnings = [f"hidden sheets were left out ({', '.join(hidden[:20])}); unhide them to have them read"] * bool(hidden)
    grids, count = [], 0
    for name in shown:
        has_merges = not archive or "content.xml" not in archive.namelist()
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        count += sheet.height * sheet.width
        options.check_cells(count)
        rows, typed = _rows(sheet, number_formats(archive, name) if archive and sheet.height else {})
        warnings.append(standardise(typed, ".", f"sheet {name}, row"))
        for (_, cells), (_, texts) in zip(rows, typed, strict=True):
            cells[:] = [text or cell for cell, text in zip(cells, texts, strict=True)]
        if has_merges:
            _carry_merged(sheet, [cells for _, cells in rows])
        anchor = Anchor(sheet=one_line(name))
        grids.append(Grid([GridRow(cells, anchor, number) for number, cells in rows]))
    about = book.workbook_properties
    fields = {
        "title": unless_a_placeholder(about.title),
        "author": unless_a_placeholder(about.creator),
        "tags": about.keywords,
        "date": about.created and about.created.date(),
    }
    return Content(grids, metadata_from(fields), one_line("; ".join(list(filter(None, warnings))[:3])))


_Rows = list[tuple[int, list[str]]]


def _rows(sheet: CalamineSheet, formats: Mapping[tuple[int, int], str]) -> tuple[_Rows, _Rows]:
    """The cells that hold numbers and dates, and apart from them those that hold typed text."""
    top, left = sheet.start or (0, 0)
    values: _Rows = []
    typed: _Rows = []
    for row, cells in enumerate(sheet.to_python(), start=top):
        shown = [
            "" if isinstance(cell, str) else _shown(cell, formats.get((row, at), ""))
            for at, cell in enumerate(cells, left)
        ]
        values.append((row + 1, shown))
        typed.append((row + 1, [one_line(cell) if isinstance(cell, str) else "" for cell in cells]))
    return values, typed


def _shown(cell: object, code: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return shown_number(cell, code)
    return shown_moment(cell) if isinstance(cell, datetime | time) else str(cell)


def _carry_merged(sheet: CalamineSheet, rows: list[list[str]]) -> None:
    top, left = sheet.start or (0, 0)
    for (first_row, first), (last_row, last) in sheet.merged_cell_ranges or ():
        if 0 <= first_row - top < len(rows) and 0 <= first - left < len(rows[0]):
            text = rows[first_row - top][first - left]
            for cells in rows[first_row - top : last_row - top + 1]:
                covered = slice(first - left, last - left + 1)
                cells[covered] = [text] * len(cells[covered])
