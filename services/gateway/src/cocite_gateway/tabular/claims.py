"""Files of claims and of aliases."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import IO, NamedTuple, TypeVar

from cocite_gateway.readers.conventions import AmbiguousNumber, Conventions, Evidence
from cocite_gateway.readers.lines import LineLimits
from cocite_gateway.readers.model import TooLarge
from cocite_gateway.tabular.sheets import Columns, Row, Sheet
from cocite_text.documents import Unreadable
from cocite_text.values.dates import AmbiguousDateError

_CLAIM_COLUMNS = Columns(
    required=("source", "subject", "predicate", "object"),
    optional=("time", "confidence", "origin", "negated"),
    other_names={"date": "time"},
)
_ALIAS_COLUMNS = Columns(required=("name", "alias"))
_NO_VALUE = frozenset({"", "-", "n/a", "#n/a", "na", "nan", "none", "null"})
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

_Value = TypeVar("_Value")


class _Ambiguous(Unreadable):
    """A cell that can be read in two ways."""


class Claim(NamedTuple):
    line: int
    source: str
    subject: str
    predicate: str
    object: str
    time: str
    confidence: float | None
    origin: str
    negated: bool


def read_claims(file: IO[bytes], stated: Conventions, limits: LineLimits, max_field_chars: int) -> Iterator[Claim]:
    """Raises `Unreadable`, which names the line, at the first bad row."""
    sheet = Sheet.open(file, _CLAIM_COLUMNS, limits)
    done = 0
    try:
        for claim in _claims(sheet, sheet.rows(), stated, max_field_chars):
            done = claim.line
            yield claim
    except _Ambiguous:
        # Only such a file needs to be read through for its conventions.
        rest = (row for row in sheet.rows() if row[0] > done)
        yield from _claims(sheet, rest, _conventions(sheet, stated), max_field_chars)


def _claims(sheet: Sheet, rows: Iterable[Row], conventions: Conventions, max_field_chars: int) -> Iterator[Claim]:
    read_time = lru_cache(1 << 14)(conventions.date)
    for line, cells in rows:
        _check(line, cells, _CLAIM_COLUMNS.required, max_field_chars)
        # JSON has one way to write a number, so its strings are not a spreadsheet's doing and stay as they are.
        value = _parsed(line, "object", cells["object"], conventions.value) if sheet.delimiter else cells["object"]
        yield Claim(
            line,
            cells["source"],
            cells["subject"],
            cells["predicate"],
            value,
            _optional(line, "time", cells, read_time) or "",
            _optional(line, "confidence", cells, _confidence),
            _optional(line, "origin", cells, str) or "",
            _optional(line, "negated", cells, _flag) or False,
        )


def read_aliases(file: IO[bytes], limits: LineLimits, max_field_chars: int) -> Iterator[tuple[str, str]]:
    for line, cells in Sheet.open(file, _ALIAS_COLUMNS, limits).rows():
        _check(line, cells, _ALIAS_COLUMNS.required, max_field_chars)
        yield cells["name"], cells["alias"]


def _conventions(sheet: Sheet, stated: Conventions) -> Conventions:
    evidence = Evidence()
    for _, cells in sheet.rows():
        for column in ("time", "object", "confidence") if sheet.delimiter else ("time",):
            if cell := cells.get(column):
                evidence.note(cell)
    # Spreadsheets separate cells with commas only where the decimal mark is a point.
    return evidence.conventions(stated, usual_mark="." if sheet.delimiter == "," else None)


def _check(line: int, cells: Mapping[str, str], required: Sequence[str], max_field_chars: int) -> None:
    for column in required:
        if not cells.get(column):
            raise Unreadable(f"line {line}: {column}: is empty; each row needs {', '.join(required)}")
    if max(map(len, cells.values())) > max_field_chars:
        column = max(cells, key=lambda name: len(cells[name]))
        raise TooLarge(
            f"line {line}: {column}: is past the limit of {max_field_chars:,} characters (COCITE_MAX_FIELD_CHARS)"
        )


def _optional(line: int, column: str, cells: Mapping[str, str], parse: Callable[[str], _Value]) -> _Value | None:
    text = cells.get(column)
    return None if text is None or text.lower() in _NO_VALUE else _parsed(line, column, text, parse)


def _parsed(line: int, column: str, text: str, parse: Callable[[str], _Value]) -> _Value:
    try:
        return parse(text)
    except ValueError as error:
        kind = _Ambiguous if isinstance(error, AmbiguousDateError | AmbiguousNumber) else Unreadable
        raise kind(f"line {line}: {column}: {error}") from None


def _confidence(text: str) -> float:
    """No confidence reaches a thousand, so a comma in one can only be a decimal mark."""
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        number = math.nan
    number = round(number / 100, 12) if text.endswith("%") else number
    if not 0 <= number <= 1:
        raise ValueError(f"{text[:40]!r} is not a number from 0 to 1")
    return number


def _flag(text: str) -> bool:
    if text.lower() not in _FLAGS:
        raise ValueError(f"{text[:40]!r} is neither true nor false")
    return _FLAGS[text.lower()]
