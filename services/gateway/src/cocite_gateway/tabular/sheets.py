"""A file as rows with named cells, whichever way a spreadsheet or a script saved it."""

import csv
import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Self

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.lines import LineLimits, json_objects, text_lines
from cocite_text.documents import Unreadable
from cocite_text.encoding import encoding_of_file

Row = tuple[int, dict[str, str]]
"""The line on which a row begins, and its cells by column. A missing cell is left out."""

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# How a spreadsheet is told to leave the zeros in 007 alone.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|#{3,})")


@dataclass(frozen=True)
class Columns:
    required: Sequence[str]
    optional: Sequence[str] = ()
    other_names: Mapping[str, str] = field(default_factory=dict)

    def of(self, headings: Sequence[str]) -> list[str]:
        """The column that each heading stands for, or "" if none."""
        known, names = (*self.required, *self.optional), [_plain(heading) for heading in headings]
        columns = [name if name in known else self.other_names.get(name, "") for name in names]
        return [
            column if column == name or column not in names else "" for name, column in zip(names, columns, strict=True)
        ]

    def checked(self, line: int, headings: Sequence[str]) -> list[str]:
        """Other columns are ignored, but not one that looks like a misspelling: its data would be lost unseen."""
        columns = self.of(headings)
        for heading, column in zip(headings, columns, strict=True):
            if column and columns.count(column) > 1:
                raise Unreadable(f"line {line}: there are two {column} columns; keep one")
            if not column and (
                like := difflib.get_close_matches(_plain(heading), (*self.required, *self.optional), 1, 0.82)
            ):
                raise Unreadable(
                    f"line {line}: {one_line(heading)!r} is not a column; did you mean {like[0]}? Rename it"
                )
        return columns


@dataclass(frozen=True)
class Sheet:
    file: IO[bytes]
    encoding: str
    columns: Columns
    limits: LineLimits
    delimiter: str = ""
    """Empty for JSON Lines."""
    header_line: int = 0

    @classmethod
    def open(cls, file: IO[bytes], columns: Columns, limits: LineLimits) -> Self:
        file.seek(0)
        if file.read(4) in _WORKBOOK_MARKS:
            raise Unreadable("it is a workbook or a zip archive; save the sheet as CSV")
        encoding = encoding_of_file(file)
        has_text = False
        for number, line in enumerate(islice(text_lines(file, encoding, limits), _LINES_ABOVE_HEADER), start=1):
            if not has_text and re.match(r"\s*(?:\{|\[\s*(?:\{|$))", line):
                return cls(file, encoding, columns, limits)
            has_text = has_text or bool(line.strip())
            for delimiter in _DELIMITERS:
                if {*columns.required} <= {*columns.of(line.split(delimiter, 1000))}:
                    return cls(file, encoding, columns, limits, delimiter, number)
        needed = f"a header row with the columns {', '.join(columns.required)}"
        raise Unreadable(f"it needs {needed}, and has none" if has_text else f"it is empty; it needs {needed}")

    def rows(self) -> Iterator[Row]:
        return self._csv_rows() if self.delimiter else self._json_rows()

    def _json_rows(self) -> Iterator[Row]:
        keys: tuple[str, ...] = ()
        columns: list[str] = []
        for line, fields in json_objects(self.file, self.encoding, self.limits):
            if tuple(fields) != keys:
                keys, columns = tuple(fields), self.columns.checked(line, tuple(fields))
            cells = {}
            for column, value in zip(columns, fields.values(), strict=True):
                if column and isinstance(value, list | dict):
                    raise Unreadable(f"line {line}: {column}: must be one value; write a line for each")
                if column and value is not None:
                    cells[column] = one_line(value) if isinstance(value, str) else str(value).lower()
            yield line, cells

    def _csv_rows(self) -> Iterator[Row]:
        records = self._records()
        line, headings = next(records)
        columns = self.columns.checked(line, headings)
        header = [one_line(heading) for heading in headings]
        width = max(index for index, heading in enumerate(header, start=1) if heading)
        for line, record in records:
            cells = [_cell(line, cell) for cell in record]
            is_comment = not any(cells[1:]) and "".join(cells).startswith("#")
            if not any(cells) or is_comment or cells == header:
                continue
            if any(cells[width:]):
                advice = f"put quotes around a value that holds {self.delimiter!r}"
                raise Unreadable(f"line {line}: has more cells than the header; {advice}")
            yield line, {column: cell for column, cell in zip(columns, cells, strict=False) if column}

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        lines = islice(text_lines(self.file, self.encoding, self.limits), self.header_line - 1, None)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        line = self.header_line
        try:
            for record in reader:
                yield line, record
                line = self.header_line + reader.line_num
        except csv.Error as error:
            cause = "a cell is far too long, or a quote" if "limit" in str(error) else "a quote"
            raise Unreadable(
                f'line {line}: {cause} is not closed where its cell ends; write a quote in a cell as ""'
            ) from error


def _plain(heading: str) -> str:
    return one_line(heading[:100]).strip("\"'#*: ").lower()


def _cell(line: int, text: str) -> str:
    text = one_line(text)
    if text[:1] == "#" and _SPREADSHEET_ERROR.fullmatch(text):
        raise Unreadable(f"line {line}: a cell holds the spreadsheet's error {text}; mend it and save again")
    return formula[1] if text[:1] == "=" and (formula := _TEXT_FORMULA.fullmatch(text)) else text
