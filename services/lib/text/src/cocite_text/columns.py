"""What a table's column holds, and its cells as keys that compare and add up."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import Literal

from cocite_text.cell_values import Amount, amount_at
from cocite_text.english.inflection import singular
from cocite_text.english.table_words import is_plural
from cocite_text.english.tokens import in_words
from cocite_text.folding import fold, words
from cocite_text.tables import Row, Table, figure_in, is_nothing, scale_in
from cocite_text.values.dates import read_date
from cocite_text.values.reporting import Reported, periods_in
from cocite_text.values.units import CURRENCY_CODES, Unit, unit_named

Kind = Literal["text", "number", "date", "flag"]
YES, NO = frozenset({"yes", "y", "true", "x", "✓", "✔"}), frozenset({"no", "n", "false", "✗", ""})

_SAMPLE = 60
_ISO = re.compile(r"\d{4}-\d\d(?:-\d\d(?:[ T]\d.*)?)?")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_OF_YEARS = re.compile(r"^$|\b(?:years?|yr|fy|season|date|period|born|built|since|\w{3,}ed)\b")
_OF_CODES = re.compile(r"(?:\b(?:id|no|nr|number|code|ref|sku|zip|postcode|phone|isbn)|#)\.?$")
_ERROR = re.compile(r"#[A-Z][A-Z/0_]+[!?]|#N/A")
_AS_ONES = str.maketrans("0123456789", "1" * 10)
_NO_DIGIT = re.compile(r"\D")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Its heading, made unique in its table."""
    heading: str
    cells: Sequence[str]
    table_unit: str = ""
    caption: str = ""

    @cached_property
    def distinct(self) -> list[str]:
        return [cell for cell in dict.fromkeys(self.cells) if cell]

    @cached_property
    def is_unique(self) -> bool:
        return len(self.distinct) == len(self.cells) - self.cells.count("")

    @cached_property
    def kind(self) -> Kind:
        """That of most of its cells. Codes are text, though they are digits."""
        spread = self.distinct[:: len(self.distinct) // _SAMPLE + 1]
        sample, heading = [cell for cell in spread if _says_something(cell)], in_words(self.heading)
        if sample and all(fold(cell) in YES | NO for cell in sample):
            return "flag"
        if sample and all(map(_YEAR.fullmatch, sample)):
            return "date" if _OF_YEARS.search(heading) else "text" if _OF_CODES.search(heading) else "number"
        if sum(map(_is_figure, sample)) * 2 >= len(sample):
            return "text" if _OF_CODES.search(heading) else "number"
        return "date" if sum(bool(date_key(cell)) for cell in sample) * 2 > len(sample) else "text"

    @cached_property
    def period(self) -> Reported:
        """That which its heading names."""
        return next(iter(periods_in(self.heading.replace("_", " "))[0]), Reported())

    @cached_property
    def unit(self) -> Unit | None:
        """That of its first figure, or one that its heading names ("delay_minutes"), or for a period the caption."""
        first = next(filter(None, map(self.amount, self.distinct)), Amount(Decimal(0)))
        named = (first.currency, first.unit, *(word for word in words(in_words(self.heading))[-1:] if len(word) > 1))
        stated = re.findall(r"\((.{1,12}?)\)", self.caption) if self.period else []
        return next(filter(None, map(unit_named, (*named, *stated))), None)

    @cached_property
    def years(self) -> frozenset[str]:
        return frozenset(key[:4] for key in map(date_key, self.distinct) if key)

    @property
    def is_plural(self) -> bool:
        return is_plural(in_words(self.heading))

    def is_headed(self, any_of: Set[str]) -> bool:
        own = words(in_words(self.heading))
        return not any_of.isdisjoint([*own, *map(singular, own)])

    def amount(self, cell: str) -> Amount | None:
        """Cells that differ only in their digits are read once, as a long column has few such shapes."""
        read = self._of_shape("0" + cell[1:].translate(_AS_ONES) if cell[:2] == "0," else cell.translate(_AS_ONES))
        if read is None:
            return None
        model, step = read
        return Amount(int(_NO_DIGIT.sub("", cell)) * step, model.currency, model.scale, model.unit, model.is_grouped)

    @cached_property
    def _of_shape(self) -> Callable[[str], tuple[Amount, Decimal] | None]:
        table = Table([self.heading], (), unit=self.table_unit)

        @cache
        def read(shape: str) -> tuple[Amount, Decimal] | None:
            model = amount_at(table, Row([shape]), 0, ())
            return (model, model.number / int(_NO_DIGIT.sub("", shape))) if model else None

        return read


def date_key(cell: str) -> str | None:
    """In ISO form, as far as the cell says it. A month without a year is in the year 0000."""
    if _ISO.fullmatch(cell):
        return cell
    if period := read_date(cell):
        return period.iso
    periods, rest = periods_in(cell)
    return periods[0].iso if len(periods) == 1 and not rest.strip(" ,") and not periods[0].months else None


def text_key(cell: str) -> str | None:
    """None for a spreadsheet's error, of which nothing is known."""
    return None if _ERROR.fullmatch(cell) else fold(cell) if cell.strip("-–— ") else ""


def _says_something(cell: str) -> bool:
    return not (_ERROR.fullmatch(cell) or is_nothing(cell)) or cell in CURRENCY_CODES


def _is_figure(cell: str) -> bool:
    """Neither "007" nor the seat "12C" is one."""
    figure = figure_in(cell)
    if figure is None or re.match(r"0\d", figure.digits):
        return False
    unit = figure.unit
    return not unit.isupper() or bool(unit_named(unit) or scale_in(figure.currency + unit))
