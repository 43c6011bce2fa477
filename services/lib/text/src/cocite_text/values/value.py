"""What the object of a claim is, and the key under which its spellings meet."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache

from cocite_text.english.lexicon import INSTITUTIONS
from cocite_text.english.names import legal_form, name_key, name_words
from cocite_text.values.clock import find_clock_times, parse_clock
from cocite_text.values.dates import Period, find_dates, read_date
from cocite_text.values.people import Person, list_key, read_people
from cocite_text.values.quantities import Quantity, find_quantities, parse_quantity


class ValueKind(Enum):
    PLACEHOLDER = "placeholder"
    NUMBER = "number"
    DATE = "date"
    CLOCK = "clock"
    NAMES = "names"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Value:
    kind: ValueKind
    key: str
    quantity: Quantity | None = None
    period: Period | None = None
    """Set for a date, and for a number that may be a year."""
    clock: str = ""
    people: tuple[Person, ...] = ()
    legal_form: str = ""

    def may_be(self, other: "Value") -> bool:
        """Whether the two may be one value told more and less exactly, as 2006 and March 2006 are.

        Such values neither confirm nor contradict each other.
        """
        if self.clock and other.clock and (self.clock != other.clock or not (self.period and other.period)):
            return self.clock == other.clock
        if self.period and other.period:
            return self.period.overlaps(other.period)
        if self.quantity and other.quantity:
            return self.quantity.agrees_with(other.quantity)
        if self.people and other.people:
            return len(self.people) == len(other.people) and self.is_part_of(other)
        return self.key == other.key and len({self.legal_form, other.legal_form} - {""}) < 2

    def is_part_of(self, other: "Value") -> bool:
        """Whether everyone in this list of people is in the other."""
        return bool(self.people) and all(any(map(person.may_be, other.people)) for person in self.people)


PLACEHOLDER = Value(ValueKind.PLACEHOLDER, "")
NAMED_TYPES = frozenset({"entity", "person", "organization", "group", "place"})

_PLACEHOLDER = re.compile(
    r"n a|nan|null|tb[acd]|unknown|unavailable|unspecified|undefined|undisclosed|no (?:data|information|value)"
    r"|not (?:available|applicable|known|specified|stated|given|provided|reported|listed|set)"
    r"|to be (?:announced|confirmed|determined)|no \w+ (?:available|given|listed)|\w+ not available"
)
_SPREADSHEET_ERROR = re.compile(r"#(?:VALUE!|REF!|DIV/0!|NAME\?|NUM!|NULL!)")
_HEDGE = re.compile(r"(?:about|around|approximately|approx\.?|roughly|some|exactly|circa|ca?\.)\s+|~\s*", re.IGNORECASE)
_REMARK = re.compile(r"\([A-Za-z][a-z]{3}[a-z ]*\)|^at ")  # "(estimated)", but not a time zone
_ARTICLE = re.compile(r"an? (?=\w)")
_FULL_NAME = r"(?:[A-ZÀ-Þ][\w'\u2019-]*\.? ?){2,4}+"
_FULL_NAMES = re.compile(rf"{_FULL_NAME}(?:(?:, and |, |and |& |; ?|/ ?){_FULL_NAME})+")
_LIST_MARK = re.compile(r"\band\b|[&;/]")
_TURNED_NAMES = re.compile(r"[^\d,;]+,[^\d,;]+(?:;[^\d,;]+,[^\d,;]+)+;?")


@lru_cache(maxsize=1 << 16)
def read_value(text: str, value_type: str = "") -> Value:
    """Read an object. `value_type` is what the vocabulary expects of its relation, if it knows.

    The key of a text is its `name_key`, so an object meets the same name as a subject. Text that is not of the
    expected type is read as if nothing were expected.
    """
    text = " ".join(text.split())
    if _is_placeholder(text):
        return PLACEHOLDER
    if value_type in NAMED_TYPES:
        return _text(text)
    return _as_expected(text, value_type) or _number(text) or _moment(text) or _listed_people(text) or _text(text)


def _is_placeholder(text: str) -> bool:
    words = " ".join(name_words(text))
    if words == "na":
        return text != "Na"  # Sodium, or a name.
    if not words:
        return not text.strip("-\u2013\u2014\u2212_?.*/#() ")
    return bool(_PLACEHOLDER.fullmatch(words) or _SPREADSHEET_ERROR.fullmatch(text))


def _as_expected(text: str, value_type: str) -> Value | None:
    match value_type:
        case "names":
            return _people(text)
        case "date" if period := read_date(text) or _only_date_in(text):
            return Value(ValueKind.DATE, period.iso, period=period)
        case "time" if len(times := find_clock_times(text)) == 1:
            return Value(ValueKind.CLOCK, times[0].time, clock=times[0].time)
        case "number" if quantity := parse_quantity(text):
            return Value(ValueKind.NUMBER, quantity.key, quantity)
    return None


def _only_date_in(text: str) -> Period | None:
    """The date in "on 9 March 2006", but not in "before 2006"."""
    dates = find_dates(text)
    if len(dates) == 1 and {"on", "in", "the", "year"}.issuperset(
        name_words(text[: dates[0].start] + text[dates[0].end :])
    ):
        return dates[0].period
    return None


def _number(text: str) -> Value | None:
    if hedge := _HEDGE.match(text):
        text = text[hedge.end() :]
    has_digits = any(map(str.isnumeric, text))
    is_identifier = text[:1] == "0" and text[1:2].isdigit()
    # In capitals and without digits it is more likely a title, such as "Seven".
    if is_identifier or not (has_digits or text.islower()):
        return None
    mentions = find_quantities(text)
    if not mentions or mentions[0].start > 0:
        return None
    quantity, rest = mentions[0].quantity, text[mentions[0].end :]
    if not rest:
        year = read_date(text) if len(text) == 4 else None
        return Value(ValueKind.NUMBER, quantity.key, quantity, year)
    if len(mentions) == 1 and rest[0] == " " and rest.islower() and not rest.startswith(" of ") and not read_date(text):
        if not has_digits and not rest.endswith("s"):
            return None
        # What is counted, as in "2,500 employees", is the unit.
        quantity = replace(quantity, unit=" ".join((quantity.unit, *name_words(rest))).lstrip())
        return Value(ValueKind.NUMBER, quantity.key, quantity)
    return None


def _moment(text: str) -> Value | None:
    if not any(map(str.isdigit, text)):
        return Value(ValueKind.CLOCK, time, clock=time) if text.islower() and (time := parse_clock(text)) else None
    times = find_clock_times(text)
    period = read_date(text)
    if not times:
        return Value(ValueKind.DATE, period.iso, period=period) if period else None
    time, around = times[0].time, f"{text[: times[0].start]} {text[times[0].end :]}"
    if period and text[times[0].end :] in ("", "Z"):
        return Value(ValueKind.DATE, f"{period.iso} {time}", period=period, clock=time)
    if not name_words(_REMARK.sub("", around)):
        return Value(ValueKind.CLOCK, time, clock=time)
    return None


def _listed_people(text: str) -> Value | None:
    """Nothing says that these are people, so each name keeps all its words. Commas alone may be an address."""
    if not looks_like_people(text) or not (_LIST_MARK.search(text) and (people := read_people(text))):
        return None
    names = text.split(";") if _TURNED_NAMES.fullmatch(text) else re.split(rf",|{_LIST_MARK.pattern}", text)
    return Value(ValueKind.NAMES, "; ".join(sorted({name_key(name) for name in names if name.strip()})), people=people)


def looks_like_people(text: str) -> bool:
    is_list = _FULL_NAMES.fullmatch(text) or _TURNED_NAMES.fullmatch(text)
    return bool(is_list) and INSTITUTIONS.isdisjoint(name_words(text))


def _people(text: str) -> Value | None:
    people = read_people(text)
    return Value(ValueKind.NAMES, list_key(people), people=people) if people else None


def _text(text: str) -> Value:
    article = _ARTICLE.match(text)
    return Value(ValueKind.TEXT, name_key(text[article.end() :] if article else text), legal_form=legal_form(text))
