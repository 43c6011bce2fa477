"""A grid as a spreadsheet. A document's text stays text there, and never becomes a formula or a link."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cocite.v1.survey_pb2 import GridCell, GridRow
from cocite_cli.output import harmless

_FORMULA = re.compile(r"(?![-+][\d.,]+%?$)\s*[-+=@＝＋－＠]")
_COLUMN_WIDTH = 40


def write_csv(path: Path, rows: Sequence[GridRow]) -> None:
    # Without the byte order mark, Excel takes the file for the system's own encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [f"'{text}" if _FORMULA.match(text) else text for text in row] for row in _table(rows)
        )


def write_xlsx(path: Path, rows: Sequence[GridRow]) -> None:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    with path.open("wb") as file, Workbook(file) as book:
        sheet = book.add_worksheet("Grid")
        heading, body = (book.add_format({"bold": bold, "text_wrap": True, "valign": "top"}) for bold in (True, False))
        for number, row in enumerate(_table(rows)):
            for column, text in enumerate(row):
                sheet.write_string(number, column, text, body if number else heading)
        sheet.set_column(0, 2 * len(rows[0].cells), _COLUMN_WIDTH)
        sheet.freeze_panes(1, 1)


def _table(rows: Sequence[GridRow]) -> Iterator[list[str]]:
    """Each question has a column for its answers, and one for their quotes."""
    yield [
        "Document",
        *(harmless(text) for cell in rows[0].cells for text in (cell.question, f"Quote: {cell.question}")),
    ]
    for row in rows:
        yield [row.document_id, *(harmless(text) for cell in row.cells for text in (cell.value, _grounds(cell)))]


def _grounds(cell: GridCell) -> str:
    quotes = (f"“{each.quote}” {each.anchor_text}".rstrip() for each in cell.citations)
    return f"Failed: {cell.error}" if cell.error else "\n".join(quotes)
