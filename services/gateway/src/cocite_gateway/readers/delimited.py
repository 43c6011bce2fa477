"""CSV and TSV, as tables."""

import csv
import io
import re
from collections import Counter
from functools import partial
from itertools import islice
from typing import IO

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.model import Content, Grid, GridRow, ReadingOptions
from cocite_gateway.readers.spellings import standardise
from cocite_text.encoding import NotText, decode

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n?', re.IGNORECASE)
# How a spreadsheet is told to leave the zeros in 007 alone.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_ROWS = 100


def read_delimited(text: str, options: ReadingOptions) -> Content:
    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared else _delimiter(text[:_SAMPLE_CHARACTERS])
    options.check_cells(text.count(delimiter) + max(text.count("\n"), text.count("\r")))
    text = ("\n" + text[declared.end() :] if declared else text).replace("\0", "").replace("\r\r\n", "\n")
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    warnings = []
    try:
        rows = _rows(text, delimiter, csv.QUOTE_MINIMAL)
    except _StrayQuote as error:
        rows = _rows(text, delimiter, csv.QUOTE_NONE)
        warnings.append(f'line {error}: a quote is not closed, so quotes were read as text; write one in a cell as ""')
    widths = Counter(len(cells) for _, cells in rows if sum(map(bool, cells)) > 1)
    usual = max(widths, key=widths.__getitem__, default=1)
    options.check_cells(len(rows) * max(widths, default=1))
    if overfull := next((line for line, cells in rows if any(cells[usual:]) and usual >= next(iter(widths), 1)), 0):
        warnings.append(
            f"line {overfull}: has more cells than the others; put quotes around a value with {delimiter!r}"
        )
    warnings.append(standardise(rows, "." if delimiter == "," else None, "line"))
    return Content(
        [Grid([GridRow(cells, number=line) for line, cells in rows])], warning="; ".join(filter(None, warnings))
    )


def refuse_oversized_table(file: IO[bytes], options: ReadingOptions) -> None:
    """Counts the cells of a file without holding it. Whether it is a sound table is for its reader to say."""
    file.seek(0)
    try:
        mark = _delimiter(decode(file.read(_SAMPLE_CHARACTERS))).encode()
    except NotText:
        return
    file.seek(0)
    options.check_cells(sum(piece.count(mark) + piece.count(b"\n") for piece in iter(partial(file.read, 1 << 20), b"")))


class _StrayQuote(Exception):
    """Its argument is the line."""


def _delimiter(sample: str) -> str:
    """The one that gives the most rows one width. `csv.Sniffer` is misled by titles and by decimal commas."""

    def regularity(delimiter: str) -> tuple[int, int]:
        rows = islice(
            csv.reader(io.StringIO(sample.replace("\0", ""), newline=None), delimiter=delimiter), _SAMPLE_ROWS
        )
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, delimiter != "," or width > 2) for width, count in widths.items()), default=(0, 0))

    return max(_DELIMITERS, key=regularity) if any(each in sample for each in _DELIMITERS) else ","


def _rows(text: str, delimiter: str, quoting: int) -> list[tuple[int, list[str]]]:
    # A last line that no file holds shows whether a quote ran on to the end.
    source = io.StringIO(text + "\n\ufdd3", newline=None)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
    rows, line = [], 1
    for record in reader:
        rows.append((line, list(map(_cell, record))))
        line = reader.line_num + 1
    line, last = rows.pop()
    if last != ["\ufdd3"]:
        raise _StrayQuote(line)
    return rows


def _cell(text: str) -> str:
    return one_line(formula[1] if text[:1] == "=" and (formula := _TEXT_FORMULA.fullmatch(text)) else text)
