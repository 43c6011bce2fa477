"""Dates at the grain that they were written in: a year, a month or a day."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, date
from enum import IntEnum
from functools import cache, total_ordering
from typing import Literal

DateOrder = Literal["dmy", "mdy"]

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, start=1)}


class DateError(ValueError):
    """The text is not a date."""


class AmbiguousDateError(DateError):
    """The text is a date, but which one depends on a convention that it does not state."""


class Grain(IntEnum):
    """Finer grains compare greater."""

    YEAR = 1
    MONTH = 2
    DAY = 3


@total_ordering
@dataclass(frozen=True, slots=True)
class Period:
    """A year, a month or a day. Periods sort as their ISO forms do: by start, the coarser first."""

    year: int
    month: int | None = None
    day: int | None = None

    def __post_init__(self) -> None:
        if self.month is None and self.day is not None:
            raise DateError("a day needs a month")
        if not MINYEAR <= self.year <= MAXYEAR:
            raise DateError(f"there is no year {self.year}")
        if self.month is not None and not 1 <= self.month <= 12:
            raise DateError(f"there is no month {self.month}")
        if self.day is not None and not 1 <= self.day <= monthrange(self.year, self.month or 1)[1]:
            raise DateError(f"{Period(self.year, self.month).spelled} has no day {self.day}")

    @classmethod
    def from_iso(cls, text: str) -> "Period":
        """The inverse of `iso`."""
        if not _ISO.fullmatch(text):
            raise DateError(f"{_shown(text)} is not a date of the form 2006, 2006-03 or 2006-03-09")
        return cls(*map(int, text.split("-")))

    @property
    def grain(self) -> Grain:
        return Grain.DAY if self.day else Grain.MONTH if self.month else Grain.YEAR

    @property
    def iso(self) -> str:
        return f"{self.year:04}" + "".join(f"-{part:02}" for part in (self.month, self.day) if part)

    @property
    def spelled(self) -> str:
        """In words: "9 March 2006"."""
        return " ".join(str(part) for part in (self.day, self.month and MONTHS[self.month - 1], self.year) if part)

    @property
    def first(self) -> date:
        return date(self.year, self.month or 1, self.day or 1)

    @property
    def last(self) -> date:
        month = self.month or 12
        return date(self.year, month, self.day or monthrange(self.year, month)[1])

    def at(self, grain: Grain) -> "Period":
        """The enclosing period of that grain; itself, if it is no finer."""
        return Period(self.year, *(self.month, self.day)[: grain - 1])

    def contains(self, other: "Period") -> bool:
        return self.first <= other.first and other.last <= self.last

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def precedes(self, other: "Period") -> bool:
        """Whether it ends before the other begins."""
        return self.last < other.first

    def __lt__(self, other: "Period") -> bool:
        return (self.year, self.month or 0, self.day or 0) < (other.year, other.month or 0, other.day or 0)

    def __str__(self) -> str:
        return self.iso


@dataclass(frozen=True, slots=True)
class DateMention:
    start: int
    end: int
    period: Period


def parse_date(text: str, order: DateOrder | None = None) -> Period:
    """The date that the whole text spells. A weekday before it and a time of day after it are ignored.

    `order` says how to read 03/04/2020, which is otherwise an `AmbiguousDateError`. It never overrides a date that
    can be read in only one way. A two-digit year is always ambiguous.
    """
    text = text.strip()
    if _ISO.fullmatch(text):
        return Period.from_iso(text)
    if len(text) <= _LONGEST_DATE and (match := _whole_date().fullmatch(text)):
        return _period(match, order)
    raise DateError(f"{_shown(text)} is not a date; write it as 2006, 2006-03 or 2006-03-09")


def read_date(text: str, order: DateOrder | None = None) -> Period | None:
    """As `parse_date`, for text that may well be something else."""
    try:
        return parse_date(text, order)
    except DateError:
        return None


def find_dates(text: str, order: DateOrder | None = None) -> list[DateMention]:
    """The dates in running text, in order. Each states its year; an ambiguous or impossible one is passed over."""
    if not _FOUR_DIGITS.search(text):
        return []
    mentions = []
    for match in _date_in_text().finditer(text):
        if match["year_alone"] and not _is_year(text, match):
            continue
        try:
            mentions.append(DateMention(*match.span(), _period(match, order)))
        except DateError:
            continue
    return mentions


_LONGEST_DATE = 80
_ISO = re.compile(r"[0-9]{4}(?:-[0-9]{2}){0,2}")
_FOUR_DIGITS = re.compile(r"\d{4}")
_MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + r"|Sept)(?![a-z])\.?"
_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?\.?"
_TIME_OF_DAY = (
    r"(?:T|,?\s+(?:at\s+)?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?\s*(?:Z|UTC|GMT)?(?:[+-][\d:]+)?"
)
_TH = "(?:st|nd|rd|th)?"
_GAP = r"(?:,?\s+(?:(?:in|of)\s+)?the\s+year\s+(?:of\s+)?|\s*,\s*|\s+of\s+|[\s/-]\s*)"

# Group names begin with their role; `re` wants them unique, so each spelling adds its own ending.
_SPELLINGS = (
    r"(?P<year_1>\d{4})(?P<mark_1>[-/.])(?P<month_1>\d\d?)(?P=mark_1)(?P<day_1>\d\d?)",
    r"(?P<year_2>\d{4})年(?:(?P<month_2>\d\d?)月(?:(?P<day_2>\d\d?)日)?)?",
    rf"(?P<day_3>\d\d?){_TH}\.?(?:{_GAP})?(?P<month_3>{_MONTH})(?:{_GAP})?(?P<year_3>\d{{4}})",
    rf"(?P<month_4>{_MONTH})(?:[\s/-]\s*(?:the\s+)?(?P<day_4>\d\d?){_TH})?{_GAP}(?P<year_4>\d{{4}})",
    r"(?P<left>\d\d?)(?P<mark_5>[-/.])(?P<right>\d\d?)(?P=mark_5)(?P<year_5>\d{4})",
    r"(?P<year_6>\d{4})-(?P<month_6>0[1-9]|1[0-2])(?![-/]\d)",
    r"(?P<month_7>0[1-9]|1[0-2])/(?P<year_7>\d{4})",
)
# Too like other things to be picked out of a sentence, but clear in a cell that is known to hold a date.
_SPELLINGS_ALONE = (
    rf"(?P<year_8>\d{{4}}){_GAP}(?P<month_8>{_MONTH})(?:{_GAP}(?P<day_8>\d\d?){_TH})?",
    r"(?P<year_9>\d{4})[-/](?P<month_9>\d\d?)",
    r"(?P<month_10>\d\d?)[-/.](?P<year_10>\d{4})",
    r"(?P<year_11>[12]\d{3})(?P<month_11>[01]\d)(?P<day_11>[0-3]\d)",
    rf"(?P<short>\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?[-\s]{_MONTH}[-\s]\d\d)",
)
_YEAR = r"(?P<year_alone>\d{4})"


@cache
def _whole_date() -> re.Pattern[str]:
    spellings = "|".join((*_SPELLINGS, *_SPELLINGS_ALONE, _YEAR))
    return re.compile(rf"(?:{_WEEKDAY},?\s+)?(?:the\s+)?(?:{spellings})(?:{_TIME_OF_DAY})?", re.IGNORECASE)


@cache
def _date_in_text() -> re.Pattern[str]:
    spellings = "|".join((*_SPELLINGS, _YEAR))
    starts, ends = (r"(?<![a-z\d$€£¥#])(?<!\d[.,:])", r"(?:(?<=[年月日])|(?=T\d\d:)|(?![a-z\d%]|[.,:]\d{1,3}(?!\d)))")
    return re.compile(f"{starts}(?:{spellings}){ends}", re.IGNORECASE)


def _period(match: re.Match[str], order: DateOrder | None) -> Period:
    parts = {name.partition("_")[0]: text for name, text in match.groupdict().items() if text}
    if "short" in parts:
        raise AmbiguousDateError(f"{_shown(match[0])} has a two-digit year; write it as in 2006-03-09")
    year = int(parts["year"])
    if "left" in parts:
        return _day_and_month(year, int(parts["left"]), int(parts["right"]), order or _implied_order(parts), match[0])
    month = parts.get("month")
    month_number = None if month is None else _MONTH_NUMBERS.get(month[:3].casefold()) or _digits(month)
    return Period(year, month_number, int(parts["day"]) if "day" in parts else None)


def _digits(text: str) -> int:
    if not text.isdecimal():
        raise DateError(f"{_shown(text)} is not a month")
    return int(text)


def _implied_order(parts: dict[str, str]) -> DateOrder | None:
    # No convention writes the month first and separates with full stops.
    return "dmy" if parts["mark"] == "." else None


def _day_and_month(year: int, left: int, right: int, order: DateOrder | None, text: str) -> Period:
    if left > 12 or left == right:
        return Period(year, right, left)
    if right > 12:
        return Period(year, left, right)
    day_first, month_first = Period(year, right, left), Period(year, left, right)
    if order is None:
        raise AmbiguousDateError(
            f"{_shown(text)} may be {day_first.spelled} or {month_first.spelled}; "
            f"write it as {day_first} or {month_first}"
        )
    return day_first if order == "dmy" else month_first


_COUNTED = re.compile(
    r"\s?(?:thousand|million|billion|men|women|people|staff|feet|km|kg|mm|cm|ft|lbs?|m|g|USD|EUR|GBP"
    r"|(?!(?:was|is|has|as|does|its|his|this|thus|[a-z]*ss)\b)"
    r"(?!(?:result|earning|election|figure|sale|revenue|profit|account|award|game|level|primarie)s\b)[a-z]{3,}s)\b"
)
_RATE = re.compile(r"\s?(?:per ?cent|per|each|apiece|(?:an? |/)(?:year|month|week|day|night|hour|head))\b")
_BEFORE_A_YEAR = re.compile(
    r"(?:\b(?:in|since|until|till|during|before|after|year|the|early|late|mid|fiscal|financial|calendar|FY|[QH][1-4]"
    r"|quarter(?: of)?|spring|summer|autumn|fall|winter|its|their|our)|['\u2019]s)[ -]$",
    re.IGNORECASE,
)
_BEFORE_A_NUMBER = re.compile(
    r"\b(?:(?:rent|price|cost|fee|total|salary|deposit|balance|limit|population|number|code)(?: is| was| of|:)"
    r"|costs?|pays?|paid|totall?ed|room|suite|flight|extension|ext\.|no\.|box|page|form|invoice|ISO|USD|EUR|GBP) $",
    re.IGNORECASE,
)


def _is_year(text: str, match: re.Match[str]) -> bool:
    """Tells "in 1990" and "fiscal 2019 results" from "1990 workers", "1200 per month" and "room 1204"."""
    before = text[max(0, match.start() - 24) : match.start()]
    if not 1000 <= int(match[0]) <= 2199 or _BEFORE_A_NUMBER.search(before):
        return False
    is_amount = _COUNTED.match(text, match.end()) or _RATE.match(text, match.end())
    return bool(_BEFORE_A_YEAR.search(before)) or not is_amount


def _shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")
