"""The periods that figures are reported for: "Q3 2023", "nine months ended July 1, 2023", "FY19", "March"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from cocite_text.values.dates import MONTHS

_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS if name != "May") + "|Sept|(?-i:May|MAY)"
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_MONTH_COUNTS = {"three": 3, "six": 6, "nine": 9, "twelve": 12, "3": 3, "6": 6, "9": 9, "12": 12}
_WEEK_COUNTS = {"13": 3, "14": 3, "26": 6, "27": 6, "39": 9, "40": 9, "52": 12, "53": 12}
_ENDED = r"(?:[ ](?:period[ ])?end(?:ed|ing|s)?\b)"
_PART = re.compile(
    rf"""(?<![\w$€£.,-])(?:
        (?P<iso>\d{{4}}-\d\d(?:-\d\d)?)
      | (?P<day_first>\d\d?)(?:st|nd|rd|th)?[ -](?P<month_last>{_MONTH})
      | (?P<month>{_MONTH})\.?(?:[ ](?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d))?
      | (?:Q(?P<quarter>[1-4])|(?P<quarter_first>[1-4])Q|H(?P<half>[12]))
        (?:[ ]?['’](?=\d\d\b)|(?=\d\d\b))?(?P<short>\d\d)?
      | (?P<ordinal>{"|".join(_ORDINALS)})[ -](?:fiscal[ ])?(?P<of>quarter|half)s?
      | (?<!than[ ])(?<!within[ ])(?:first[ ])?(?P<months>{"|".join(_MONTH_COUNTS)})[ -]months?(?![ ]or\b){_ENDED}?
      | (?P<weeks>{"|".join(_WEEK_COUNTS)})[ -]weeks?{_ENDED}?
      | (?:fiscal[ ])?(?P<whole>year|quarter)s?[ -]end(?:ed|ing)?
      | (?P<fiscal>FY[ ]?['’]?|(?-i:F)|(?:fiscal|financial)[ ](?:years?[ ])?)(?P<fiscal_year>(?:19|20)?\d\d)
      | (?P<year>(?:19|20)\d\d)(?:/(?P<next_year>\d\d)|(?-i:[AEF])|\d(?=[ ]|$))?
    )(?![\w%]|[.,]\d{{1,3}}\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_JOINED_YEARS = re.compile(r"(?<=\d{4})[-–](?=\d{4})|(?<=\d),(?=(?:19|20)\d\d\b)")
_FIRST_WEEK = 7  # A period of whole weeks may end a few days into the next month.


@dataclass(frozen=True, slots=True)
class Reported:
    """What a text says of a period. 0 is unsaid."""

    year: int = 0
    month: int = 0
    day: int = 0
    months: int = 0
    """How long it lasts."""
    ordinal: int = 0
    """Which quarter or half it is."""
    is_fiscal: bool = False

    def __bool__(self) -> bool:
        return bool(self.year or self.month or self.months)

    def over(self, other: "Reported") -> "Reported":
        return Reported(*(getattr(self, each.name) or getattr(other, each.name) for each in fields(self)))

    @property
    def order(self) -> tuple[int, int, int]:
        return self.year, self.month or self.ordinal * self.months, self.day

    @property
    def iso(self) -> str:
        return f"{self.year:04}" + "".join(f"-{part:02}" for part in (self.month, self.day) if part)

    @property
    def ends(self) -> tuple[str, str]:
        """In ISO form, its first and its last month if it is a quarter or a half, and otherwise itself."""
        last = self.ordinal * self.months
        first, end = (Reported(self.year, month) if last else self for month in (last - self.months + 1, last))
        return first.iso, end.iso

    def is_met_by(self, given: "Reported", year_end: int = 0) -> bool:
        """Whether a figure is for this period. A date stands for what it closes, but a quarter never for its year."""
        if given.months and given.months != (self.months or (given.months if self.month else 12)):
            return False
        if self.month and given.month:
            pairs = (self.month, given.month), (self.day, given.day), (self.year, given.year)
            return all(ours == theirs for ours, theirs in pairs if ours and theirs)
        if given.month and (self.ordinal or (year_end and self.is_fiscal)):
            closed = given.over(Reported(months=self.months)).in_year_ending(year_end or 12, is_fiscal=self.is_fiscal)
            return self.ordinal in (0, closed.ordinal) and self.year in (0, closed.year)
        is_from_the_start = self.months == given.months > 3 and {self.ordinal, given.ordinal} == {0, 1}
        if self.ordinal != given.ordinal and not is_from_the_start:
            return False
        if (self.months not in (0, 12) and not (given.months or given.month)) or (self.month and not self.day):
            return False
        return self.year == given.year if self.year else bool(self.months and given.months)

    @property
    def closing_month(self) -> int:
        return (self.month - 2) % 12 + 1 if 0 < self.day <= _FIRST_WEEK else self.month

    def in_year_ending(self, last_month: int, *, is_fiscal: bool) -> "Reported":
        """A dated period as the quarter or half that it closes, in a business year that ends with that month.

        A fiscal year is named by its end. Otherwise a business year goes by the year that holds most of it.
        """
        elapsed = (self.closing_month - last_month - 1) % 12 + 1
        year = self.year - (self.closing_month > self.month) + (self.closing_month > last_month)
        length = self.months or 3
        ordinal = elapsed // length if elapsed % length == 0 else -1
        return replace(self, year=self.year and year - (not is_fiscal and last_month < 6), ordinal=ordinal)


@lru_cache(maxsize=4096)
def periods_in(text: str) -> tuple[tuple[Reported, ...], str]:
    """The periods, and the rest of the text. In "December 31, 2019 and 2018" the two share what only one says."""
    text = _JOINED_YEARS.sub(" ", text)
    found: list[Reported] = []
    for part in map(_part, _PART.finditer(text)):
        is_new = not found or any(
            getattr(part, name) and getattr(found[-1], name) for name in ("year", "month", "ordinal")
        )
        if is_new or (part.months and found[-1].months and found[-1].year):
            found.append(part)
        else:
            found[-1] = found[-1].over(part)
    return tuple(dict.fromkeys(_shared(found))), _PART.sub(" ", text)


def year_end_shown_by(periods: Iterable[Reported]) -> int:
    """The last month of the business year, which "nine months ended October 29" gives away; 0 if none does."""
    dated = (each for each in periods if each.month and each.months > 3)
    return next(((each.closing_month - each.months - 1) % 12 + 1 for each in dated), 0)


def _shared(periods: list[Reported]) -> Iterator[Reported]:
    for index, period in enumerate(periods):
        before = periods[index - 1] if index else Reported()
        if not (period.month or period.months):
            periods[index] = period = period.over(before)
        year = next((each.year for each in (*periods[index:], before) if each.year), 0)
        yield replace(period, year=year, months=period.months or before.months * (not before.ordinal))


def _part(match: re.Match[str]) -> Reported:
    said = {name: text.lower() for name, text in match.groupdict().items() if text}
    if "iso" in said:
        year, month, day, *_ = *map(int, said["iso"].split("-")), 0
        return Reported(year, month, day)
    if name := said.get("month") or said.get("month_last"):
        month = [each[:3].lower() for each in MONTHS].index(name[:3]) + 1
        return Reported(month=month, day=int(said.get("day") or said.get("day_first") or 0))
    if number := said.get("quarter") or said.get("quarter_first") or said.get("half"):
        return Reported(_year(said.get("short", "")), months=6 if "half" in said else 3, ordinal=int(number))
    if "ordinal" in said:
        return Reported(months=6 if said["of"] == "half" else 3, ordinal=_ORDINALS[said["ordinal"]])
    if "fiscal" in said:
        return Reported(_year(said["fiscal_year"]), is_fiscal=True)
    if "year" in said:
        return Reported(_year(said.get("next_year") or said["year"]))
    whole = {"year": 12, "quarter": 3}.get(said.get("whole", ""), 0)
    return Reported(months=whole or _MONTH_COUNTS.get(said.get("months", "")) or _WEEK_COUNTS[said["weeks"]])


def _year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 2000 if digits < "70" else 1900) if digits else 0
