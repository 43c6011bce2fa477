"""A table as the services pass it on, and what its cells can be."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cocite_text.values.dates import MONTHS

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF|JPY|RMB|CNY|AUD|CAD|SEK|NOK|DKK|INR)"
_FIGURE = re.compile(
    rf"[-−–+(]{{0,2}} ?(?P<currency>{_CURRENCY})? ?[-−–(]? ?"
    r"(?P<digits>(?!000)\d(?:[\d,.']| (?=\d{3}))*(?<=\d)|\.\d+) ?\)? ?"
    r"(?P<unit>%|[€£$]|°?[A-Za-zµ²³/]{1,8})? ?\)?\**"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?[A-Za-z*$€£%]{1,8})?")
_MONTH_NAMES = {*MONTHS, *(month[:3] for month in MONTHS)}
_PERIOD = re.compile(
    rf"(?i)(?<![\d.,$€£])(?:19|20)\d\d|\b(?:FY? ?'?\d\d|[QH][1-4]|(?:{'|'.join(sorted(_MONTH_NAMES))}) \d\d?"
    r"|(?:years?|months|weeks|quarters?|periods?) end(?:ed|ing)|as (?:of|at)|fiscal)\b"
)
_NOTHING = re.compile(rf"(?i){_CURRENCY}? ?(?:[-–—−*]*|n/?[am]|n\.a\.|nil|none) ?%?")
_SCALE = re.compile(
    rf"(?i)(?:\bin (?:{_CURRENCY} ?)?|{_CURRENCY} ?|\(|^)(?P<word>thousand|million|billion)s?\b"
    rf"|(?:{_CURRENCY} ?['’]?|(?<!\d)['’]|\()(?P<short>000s?|k|mn?|bn?)\b(?<!\([mkb])"
)
_SHORT_SCALES = {"0": "thousand", "k": "thousand", "m": "million", "b": "billion"}
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?\b|sum$|.*\btotal$")


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[str]
    """One for each column. An empty one keeps its place."""
    sections: Sequence[str] = ()
    """The rows above it that name its group, outermost first."""
    start: int = 0
    """Where its text starts in its passage's."""
    number: int = 0
    """Its row in a sheet or its line in a text, from 1; 0 where the format has neither."""

    @property
    def text(self) -> str:
        return row_text(self.cells)

    def place(self, *, is_in_a_sheet: bool) -> dict[str, Any]:
        """The fields of an anchor that point to it alone."""
        lines = {"first_line": self.number, "last_line": self.number} if self.number else {}
        return {"row": self.number, "last_row": 0} if is_in_a_sheet else lines


@dataclass(frozen=True, slots=True)
class Table:
    """A table, or the rows of one that a passage holds."""

    columns: Sequence[str]
    """Each column's headings, from the top down, as one phrase."""
    rows: Sequence[Row]
    caption: str = ""
    unit: str = ""
    """As written: "In millions, except per share data"."""
    number: int = 0
    """Among its document's tables, from 1. The passages of one table share it."""

    @property
    def headings_key(self) -> str:
        """The same for tables that may be parts of one. Empty for accounts, whose headings say too little."""
        is_telling = all(self.columns) and not any(map(names_a_period, self.columns))
        return "|".join([*self.columns, self.unit]).casefold() if is_telling else ""


@dataclass(frozen=True, slots=True)
class Figure:
    digits: str
    is_negative: bool
    currency: str
    unit: str


def table_to_json(table: Table | None) -> str | None:
    if table is None:
        return None
    rows = [(row.cells, row.sections, row.start, row.number) for row in table.rows]
    return json.dumps([table.columns, rows, table.caption, table.unit, table.number], ensure_ascii=False)


def table_from_json(text: str | None) -> Table | None:
    if text is None:
        return None
    columns, rows, *rest = json.loads(text)
    return Table(
        tuple(columns), tuple(Row(tuple(cells), tuple(sections), *place) for cells, sections, *place in rows), *rest
    )


def row_text(cells: Iterable[str]) -> str:
    return " ".join(" | ".join(cells).split())


def figure_in(cell: str) -> Figure | None:
    """The number that a cell holds alone. Accountants put a negative one in brackets."""
    match = _FIGURE.fullmatch(cell)
    if not match or (match["unit"] or "").title() in _MONTH_NAMES:
        return None
    is_negative = any(mark in cell[: match.start("digits")] for mark in "-−–(")
    return Figure(match["digits"], is_negative, match["currency"] or "", match["unit"] or "")


def is_amount(cell: str) -> bool:
    """A figure that cannot be a year, and so is no heading."""
    return figure_in(cell) is not None and not _YEAR.fullmatch(cell)


def names_a_period(cell: str) -> bool:
    return bool(_PERIOD.search(cell))


def is_nothing(cell: str) -> bool:
    """Empty, or a dash or the like in place of a value."""
    return bool(_NOTHING.fullmatch(cell))


def is_total(label: str) -> bool:
    return bool(_TOTAL.match(label))


def scale_in(text: str) -> str:
    """ "thousand", "million" or "billion", if the text says that figures are in those: "(in millions)", "£'000"."""
    match = _SCALE.search(text)
    return "" if not match else match["word"].lower() if match["word"] else _SHORT_SCALES[match["short"][0].lower()]


def currency_in(text: str) -> str:
    return match[0] if (match := re.search(_CURRENCY, text)) else ""
