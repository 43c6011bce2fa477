"""How a file writes dates and numbers. One cell may be ambiguous, but the file as a whole seldom is."""

import re
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from cocite_text.values.dates import AmbiguousDateError, DateOrder, parse_date

DecimalMark = Literal[".", ","]

NUMERIC_DATE = re.compile(r"([0-3]?[0-9])[-/.]([0-3]?[0-9])[-/.][12][0-9]{3}(?![0-9])")
# A number alone in its cell, but for a sign, a currency or a unit.
_AMOUNT = re.compile(r"([-+−$€£¥ ]{0,4})([0-9][0-9.,' ]{0,40}[0-9])( ?[^\s\d.,]{0,12})")
_WRITTEN_WITH: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(r"(?:[1-9][0-9]{0,2}(?:[,' ][0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"),
    ",": re.compile(r"(?:[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+|[0-9]+)(?:,[0-9]+)?"),
}

_Choice = TypeVar("_Choice")


class AmbiguousNumber(ValueError):
    """A number such as 1,234 in a file that does not show which mark is its decimal one."""


@dataclass(frozen=True, slots=True)
class Conventions:
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None

    def date(self, text: str) -> str:
        """In ISO form. Raises DateError."""
        try:
            return parse_date(text, self.date_order).iso
        except AmbiguousDateError as error:
            advice = ", or give the date order (dmy or mdy)" if NUMERIC_DATE.match(text) else ""
            raise AmbiguousDateError(f"{error}{advice}") from None

    def value(self, text: str) -> str:
        """The cell, with a numeric date in ISO form and a decimal comma as a point."""
        if (date := NUMERIC_DATE.fullmatch(text)) and 1 <= min(int(date[1]), int(date[2])) <= 12:
            return self.date(text)
        amount = _AMOUNT.fullmatch(text)
        marks = _possible_marks(amount[2]) if amount else ()
        if len(marks) == 2 and self.decimal_mark is None:
            raise AmbiguousNumber(
                f"{text!r} may have decimals or thousands; give the decimal mark, or drop the separator"
            )
        if amount and "," in marks and (len(marks) == 1 or self.decimal_mark == ","):
            return amount[1] + re.sub("[.' ]", "", amount[2]).replace(",", ".") + amount[3]
        return text


@dataclass
class Evidence:
    """The conventions that a file's unambiguous cells have shown."""

    date_orders: set[DateOrder] = field(default_factory=set)
    decimal_marks: set[DecimalMark] = field(default_factory=set)

    def note(self, text: str) -> None:
        if date := NUMERIC_DATE.match(text):
            first, second = int(date[1]), int(date[2])
            if min(first, second) <= 12 < max(first, second):
                self.date_orders.add("dmy" if first > 12 else "mdy")
        elif (amount := _AMOUNT.fullmatch(text)) and len(marks := _possible_marks(amount[2])) == 1:
            self.decimal_marks.update(marks)

    def conventions(self, stated: Conventions, usual_mark: DecimalMark | None) -> Conventions:
        """A file that shows both ways settles nothing."""
        mark = _only(self.decimal_marks) if self.decimal_marks else usual_mark
        return Conventions(stated.date_order or _only(self.date_orders), stated.decimal_mark or mark)


def _possible_marks(number: str) -> tuple[DecimalMark, ...]:
    """The decimal marks under which it is a well-formed number; none if it has no point or comma to tell by."""
    if "." not in number and "," not in number:
        return ()
    return tuple(mark for mark, form in _WRITTEN_WITH.items() if form.fullmatch(number))


def _only(choices: set[_Choice]) -> _Choice | None:
    return next(iter(choices)) if len(choices) == 1 else None
