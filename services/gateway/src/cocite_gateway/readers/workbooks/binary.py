"""How the cells of an XLS file look, through xlrd."""

import io
import struct
from collections.abc import Iterator

import xlrd

from cocite_gateway.readers.scripts import as_shown, lowered, raised
from cocite_gateway.readers.workbooks.looks import UNCALCULATED, Looks

_SCRIPTS = {1: raised, 2: lowered}
# Kinds of records and of objects, from [MS-XLS].
_BEGIN, _END, _OBJECT, _OBJECT_TEXT, _FORMULA, _RECALCULATION = 0x809, 0x0A, 0x5D, 0x1B6, 0x06, 0x1C1
_CHART, _COMMENT = 5, 25
_SHAPES = (2, 3, 6, 9, 30)
_EMPTY_RESULT = b"\x03\0\0\0\0\0\xff\xff"


class BinaryBook:
    def __init__(self, content: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
        # Libraries store an empty text as each result. So may a formula, but then there are signs of a calculation.
        self._awaits_sums = not any(
            kind == _RECALCULATION or (kind == _FORMULA and data[6:14] != _EMPTY_RESULT)
            for start in (self._book.base, *self._book._sh_abs_posn)
            for kind, data in self._records(start)
        )

    def looks(self, name: str) -> Looks:
        book, sheet = self._book, self._book.sheet_by_name(name)
        looks = Looks(
            hidden_rows={at for at, row in sheet.rowinfo_map.items() if row.hidden},
            hidden_columns={at for at, column in sheet.colinfo_map.items() if column.hidden},
        )
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.value == "":
                    continue
                style = book.xf_list[cell.xf_index]
                if (shape := book.format_map.get(style.format_key)) and shape.format_str not in (None, "General"):
                    looks.formats[row, column] = shape.format_str
                if runs := sheet.rich_text_runlist_map.get((row, column)):
                    looks.texts[row, column] = self._text(cell.value, [(0, style.font_index), *runs])
                elif book.font_list[style.font_index].struck_out:
                    looks.texts[row, column] = ""
        self._note_records(book._sh_abs_posn[sheet.number], looks)
        book.unload_sheet(name)
        return looks

    def _note_records(self, start: int, looks: Looks) -> None:
        drawn = 0
        for kind, data in self._records(start):
            if kind == _OBJECT:
                drawn = int.from_bytes(data[4:6], "little")
                looks.has_charts |= drawn == _CHART
                looks.has_comments |= drawn == _COMMENT
            elif kind == _OBJECT_TEXT:
                looks.has_unread_text_boxes |= drawn in _SHAPES and any(data[10:12])
            elif kind == _FORMULA and self._awaits_sums:
                row, column = struct.unpack_from("<HH", data)
                looks.texts[row, column] = UNCALCULATED

    def _records(self, at: int) -> Iterator[tuple[int, bytes]]:
        """Those of the part that begins here, for what xlrd does not keep. A chart is a part within a sheet's."""
        stream, depth = self._book.mem, 0
        while at + 4 <= len(stream):
            kind, length = struct.unpack_from("<HH", stream, at)
            yield kind, stream[at + 4 : (at := at + 4 + length)]
            depth += (kind == _BEGIN) - (kind == _END)
            if kind == _END and depth <= 0:
                return

    def _text(self, text: str, runs: list[tuple[int, int]]) -> str:
        """Each run is its offset and its font."""
        ends = [*(start for start, _ in runs[1:]), len(text)]
        fonts = (self._book.font_list[index] for _, index in runs)
        return as_shown(
            "".join(
                _SCRIPTS.get(font.escapement, str)(text[start:end])
                for (start, _), end, font in zip(runs, ends, fonts, strict=True)
                if start < end and not font.struck_out
            )
        )
