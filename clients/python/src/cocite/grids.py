"""A grid as a spreadsheet. A document's text stays text there, and never becomes a formula or a link."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from cocite.printing import harmless
from cocite.v1.survey_pb2 import GridCell, GridRow
from cocite.v1.synthesis_pb2 import OUTCOME_DISPUTED

_FORMULA = re.compile(r"(?![-+][\d.,]+%?$)\s*[-+=@＝＋－＠]")
_COLUMN_WIDTH = 40


def as_csv(rows: Sequence[GridRow]) -> bytes:
    file = io.StringIO(newline="")
    csv.writer(file).writerows([f"'{text}" if _FORMULA.match(text) else text for text in row] for row in _table(rows))
    # Without the byte order mark, Excel takes the file for the system's own encoding.
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Sequence[GridRow]) -> bytes:
    """It needs the extra `spreadsheets`."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Grid")
        heading, body = (book.add_format({"bold": bold, "text_wrap": True, "valign": "top"}) for bold in (True, False))
        for number, row in enumerate(_table(rows)):
            for column, text in enumerate(row):
                sheet.write_string(number, column, text, body if number else heading)
        sheet.set_column(0, 2 * len(rows[0].cells), _COLUMN_WIDTH)
        sheet.freeze_panes(1, 1)
    return file.getvalue()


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
    warning = "Disputed: " if cell.outcome == OUTCOME_DISPUTED else ""
    return f"Failed: {cell.error}" if cell.error else warning + "\n".join(quotes)
