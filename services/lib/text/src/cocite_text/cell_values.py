"""A cell's value, with the currency, unit and scale that its table gives it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from cocite_text.tables import Row, Table, currency_in, figure_in, is_amount, scale_in
from cocite_text.values.quantities import parse_quantity
from cocite_text.values.units import unit_named

_FACTORS = {"": 1, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SHORT = {"": "", "thousand": "k", "million": "mn", "billion": "bn"}
_SHARE = re.compile(r"(?i)(?<![\d.])%|\bper ?cent(?:age)?\b")
_NEVER_SCALED = re.compile(r"(?i)\bper\b|\b(?:eps|price|rate|ratio|years|days|employees|headcount)\b(?! (?:swap|end))")
_COUNTED = re.compile(r"(?i)\b(?:shares|number|units|employees|headcount)\b")
_BRACKETED = re.compile(r"\(([^()]{1,12})\)")


@dataclass(frozen=True, slots=True)
class Amount:
    number: Decimal
    """As written, before its scale."""
    currency: str = ""
    scale: str = ""
    unit: str = ""
    is_grouped: bool = True

    @property
    def size(self) -> Decimal:
        return self.number * _FACTORS[self.scale]

    def like(self, size: Decimal) -> "Amount":
        """Another amount in the same scale and unit."""
        return replace(self, number=size / _FACTORS[self.scale])

    def spelled(self, *, briefly: bool = False) -> str:
        digits = format(abs(self.number), ",f" if self.is_grouped else "f")
        scale = _SHORT[self.scale] if briefly else f" {self.scale}".rstrip()
        currency = self.currency + " " * self.currency[-1:].isalpha()
        unit = self.unit if self.unit in ("", "%") else f" {self.unit}"
        return f"{'-' * (self.number < 0)}{currency}{digits}{scale}{unit}"


def amount_at(table: Table, row: Row, column: int, above: Sequence[Row]) -> Amount | None:
    """`above` are the rows before it, since a statement writes "$" or "%" on its first line alone."""
    cell, heading = row.cells[column], table.columns[column]
    figure = figure_in(cell)
    quantity = figure and parse_quantity(figure.digits)
    if not figure or not quantity or re.match(r"0\d", figure.digits):
        return None
    places = -quantity.rounding.adjusted() - 1 if quantity.rounding < 1 else 0
    number = Decimal(f"{quantity.figure:.{places}f}") * (-1 if figure.is_negative else 1)
    amount = Amount(number, figure.currency, is_grouped="," in cell or len(figure.digits) > 4)
    if figure.unit:
        scale = scale_in(f"{figure.currency}{figure.unit}")
        currency = figure.currency or currency_in(figure.unit)
        return replace(
            amount, currency=currency, scale=scale, unit="" if scale or currency_in(figure.unit) else figure.unit
        )
    label = " ".join([*row.sections[-1:], row.cells[0] * (column > 0)])
    marked = (figure_in(each.cells[column]) for each in above if each.sections == row.sections or each is above[0])
    lead = next((each for each in reversed(list(marked)) if each and (each.currency or each.unit == "%")), None)
    is_share = _SHARE.search(heading) or _SHARE.search(row.cells[0]) or (lead and above[0].cells[column].endswith("%"))
    if is_share and not figure.currency:
        return replace(amount, unit="%")
    if unit := next((each for each in _BRACKETED.findall(f"{heading} {label}") if _is_measure(each)), ""):
        return replace(amount, unit=unit)
    is_plain = _NEVER_SCALED.search(f"{heading} {label}") and not re.search(r"(?i)\bshares\b", label)
    scale = scale_in(label) or ("" if is_plain else scale_in(heading) or scale_in(table.unit))
    currency = currency_in(heading) or currency_in(table.unit) or (lead.currency if lead else "")
    is_counted = _COUNTED.search(f"{heading} {label}") or not (is_amount(cell) or scale)
    return replace(amount, currency=figure.currency or ("" if is_counted else currency), scale=scale)


def _is_measure(text: str) -> bool:
    return unit_named(text) is not None and not currency_in(text) and not scale_in(f"({text})")
