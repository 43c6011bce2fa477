"""Whether two answers give the same value, and what kind of value an answer is.

An answer is a span of somebody's sentence, so it is read more loosely than the object of a stored claim: "in 1973" is a
year, and "seven people" is seven. The test is not transitive: "Helga" agrees with "Helga Brandt" and "Helga Voss".
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from cocite_text.english.inflection import noun_stem
from cocite_text.english.lexicon import (
    ARTICLES,
    GENERATIONS,
    NEGATIONS,
    NOT_THE_HOLDER,
    PLACE_OPENINGS,
    PREPOSITIONS,
    TITLES,
)
from cocite_text.english.names import are_sister_firms, is_acronym_of, name_key, name_words
from cocite_text.english.personal_names import personal_name
from cocite_text.values.clock import find_clock_times
from cocite_text.values.dates import MONTHS, find_dates, read_date
from cocite_text.values.quantities import Bound, Quantity, bound_before, find_quantities
from cocite_text.values.units import CURRENCY_CODES
from cocite_text.values.value import Value, ValueKind, read_value

T = TypeVar("T")

_FRAME = " \"'“”‘’.,;:!?"
_LEAD_IN = re.compile(r"(?:(?:[Ii]n|[Oo]n|[Aa]t(?! least| most)|[Bb]y|[Ff]or|[Ff]rom|of|to|the|year|aged?) )+")
_SHORT_MONTHS = [month[:3] for month in MONTHS]
_MONTH_AND_DAY = re.compile(
    rf"(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?({'|'.join(MONTHS)}|(?:{'|'.join(_SHORT_MONTHS)}|Sept)(?=\.? \d))\.?"
    r"(?: (\d\d?)(?:st|nd|rd|th)?)?",
    re.IGNORECASE,
)
_WEEKDAY_FIRST = re.compile(r"^[A-Z][a-z]{2,5}day,? (?=.*\d)")
_MOST_WORDS_AFTER = 4
_FIGURE_OF_SPEECH = Decimal("0.25")  # "more than 100" is said of 120, and not of 900
_SMALL_WORDS = ARTICLES | (PREPOSITIONS - {"without", "before", "after", "against"}) | {"and"}
_TELLING_WORDS = NEGATIONS | NOT_THE_HOLDER | GENERATIONS | {"non", "without", "before", "after", "against"}
_DIMENSIONS = dict.fromkeys((*CURRENCY_CODES, "pound"), "money") | {
    "": "count", "%": "share", "percentage point": "share", "s": "duration", "month": "duration", "m": "length",
    "m2": "area", "l": "volume", "kg": "mass", "m/s": "speed", "Pa": "pressure", "W": "power", "Wh": "energy",
    "Hz": "frequency", "byte": "data", "°C": "temperature",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Kind:
    kind: ValueKind
    """DATE, CLOCK, NUMBER or TEXT. A name is text."""
    dimension: str = ""
    """For a number: "count" if it has no unit, else "money", "share", "duration", "length", "mass" and so on."""

    def may_rival(self, other: "Kind") -> bool:
        """Whether the two could answer one question. A bare figure may have left its unit out."""
        dimensions = {self.dimension, other.dimension}
        return self.kind is other.kind and (len(dimensions) == 1 or "count" in dimensions)


def kind_of(answer: str) -> Kind:
    """A bare number from 1000 to 2199, written without a separator, is taken for a year."""
    read = _read(answer)
    if read.value.period or read.day:
        return Kind(ValueKind.DATE)
    if read.value.clock:
        return Kind(ValueKind.CLOCK)
    if read.amounts:
        return Kind(ValueKind.NUMBER, _DIMENSIONS[read.amounts[-1].unit])
    return Kind(ValueKind.TEXT)


def year_of(answer: str) -> int:
    """Of an answer that is a day or a month. 0 if it names none."""
    read = _read(answer)
    return read.value.period.year if read.day and read.value.period else 0


def same_value(one: str, other: str) -> bool:
    """Whether two answers to one question agree: they are one value, or one is the other told less exactly."""
    first, second = _read(one), _read(other)
    if are_sister_firms(first.text, second.text):
        return False
    if first.words == second.words and first.amounts == second.amounts:
        return True
    if (first.value.period and second.value.period) or (first.value.clock and second.value.clock):
        return first.value.may_be(second.value)
    if first.day and second.day:
        return all(ours == theirs or not (ours and theirs) for ours, theirs in zip(first.day, second.day, strict=True))
    if first.amounts and second.amounts:
        return _same_amounts(first, second) or _same_amounts(second, first)
    ours, theirs = personal_name(first.text), personal_name(second.text)
    if ours and theirs and ours.surname == theirs.surname:
        if ours.may_be(theirs):
            return True
        if ours.given == theirs.given:  # Their middle names or their generations differ.
            return False
    if first.value.people and second.value.people:
        return first.value.may_be(second.value)
    return _is_short_for(first, second) or _is_short_for(second, first)


def grouped_by_value(items: Iterable[T], value_of: Callable[[T], str]) -> list[list[T]]:
    """In order. Each joins the first group whose fullest value it agrees with: "Helga" cannot join two Helgas."""
    groups: list[list[T]] = []
    for item in items:
        home = next((own for own in groups if same_value(value_of(item), max(map(value_of, own), key=len))), None)
        if home is None:
            groups.append(home := [])
        home.append(item)
    return groups


@dataclass(frozen=True, slots=True)
class _Answer:
    text: str
    value: Value
    words: tuple[str, ...]
    amounts: tuple[Quantity, ...] = ()
    """One, or the two ends of a range."""
    bound: Bound | None = None
    day: tuple[int, int] | None = None
    """The month and the day of the month, or 0 for that."""


@lru_cache(maxsize=4096)
def _read(answer: str) -> _Answer:
    text = " ".join(answer.split()).rstrip(_FRAME).lstrip(_FRAME.replace(".", ""))
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    text = _WEEKDAY_FIRST.sub("", text)
    words = tuple(word for word in name_key(re.sub(r"['’]s\b", "", text)).split() if word not in _SMALL_WORDS)
    read = _Answer(text, read_value(text), words or (text.casefold(),))
    dates, times = find_dates(text), find_clock_times(text)
    if named := _MONTH_AND_DAY.fullmatch(text):
        return replace(read, day=(_SHORT_MONTHS.index(named[2][:3].capitalize()) + 1, int(named[1] or named[3] or 0)))
    is_all = len(dates) == 1 and not _has_more(text, dates[0].start, dates[0].end)
    if period := dates[0].period if is_all else None if text.isdigit() else read_date(text):
        value = read.value if read.value.period else Value(ValueKind.DATE, period.iso, period=period)
        amounts = (value.quantity,) if value.quantity else ()
        return replace(
            read, value=value, amounts=amounts, day=(period.month, period.day or 0) if period.month else None
        )
    if len(times) == 1 and not _has_more(text[: times[0].end], times[0].start, times[0].end):
        return replace(read, value=Value(ValueKind.CLOCK, times[0].time, clock=times[0].time))
    read = replace(read, value=replace(read.value, period=None))
    is_named_by_year = find_dates(answer) and answer.lower().startswith("the ")  # "the 1973 oil crisis"
    return read if is_named_by_year else _with_amounts(read)


def _has_more(text: str, start: int, end: int) -> bool:
    """Whether the text around a date or a time changes it, as "before" does and "early" does not."""
    around = name_words(f"{text[:start]} {text[end:]}")
    return not {"early", "mid", "late", "about", "around", "circa", "c", "ad", "ce", "fiscal"}.issuperset(around)


def _with_amounts(read: _Answer) -> _Answer:
    text = read.text
    found = find_quantities(text)
    if not found:
        return read
    bound, opening = bound_before(text, found[0].start)
    is_range = len(found) > 1 and text[found[0].end : found[1].start].strip() in ("-", "–", "to", "and")
    rest = text[found[is_range].end :]
    is_counted = not rest or (rest[0] in " -" and len(rest.split()) <= _MOST_WORDS_AFTER and not rest.istitle())
    if text[:opening].strip() not in ("", "between") or not is_counted or re.search(r"\d", rest.partition("(")[0]):
        return read
    return replace(read, amounts=tuple(each.quantity for each in found[: 1 + is_range]), bound=bound)


def _same_amounts(loose: _Answer, exact: _Answer) -> bool:
    if len(loose.amounts) != len(exact.amounts):
        return False
    if all(map(Quantity.agrees_with, loose.amounts, exact.amounts)):
        return {loose.bound, exact.bound} != {Bound.LOWER, Bound.UPPER}
    stated, other = loose.amounts[0], exact.amounts[0]
    if len(loose.amounts) > 1 or not loose.bound or (stated.unit and other.unit and stated.unit != other.unit):
        return False
    said, given = (stated.amount, other.amount) if stated.unit == other.unit else (stated.figure, other.figure)
    # Only a round figure stands for its neighbours: "at least 47" is a rival of 48, and "about 50" is not.
    last_digit = Decimal(1).scaleb(int(stated.figure.normalize().as_tuple().exponent))
    step = last_digit * abs(said / stated.figure) if last_digit > 1 and stated.figure else Decimal(0)
    if loose.bound is Bound.ROUGH:
        return abs(given - said) <= min(step / 2, abs(said) / 10)
    excess = given - said if loose.bound is Bound.LOWER else said - given
    return 0 < excess < min(step, abs(said) * _FIGURE_OF_SPEECH)


def _is_short_for(short: _Answer, full: _Answer) -> bool:
    """Whether every word of one is in the other, and the words left over do not make it something else."""
    joined = "".join(short.words)
    if is_acronym_of(short.text.replace(".", ""), full.text) or (
        joined == "".join(full.words) and not joined.isdigit()
    ):
        return True
    left = list(full.words)
    for word in sorted(_without_title(short.words, full.words), key=len, reverse=True):
        if (match := next((each for each in left if _is_same_word(word, each, len(short.words) > 1)), None)) is None:
            return False
        left.remove(match)
    is_list = " and " in full.text and " and " not in short.text
    is_another_place = full.words[0] in PLACE_OPENINGS and full.words[0] in left and full.text[0].isupper()
    is_number = bool(short.amounts) and not short.value.period
    return not (is_list or is_another_place or is_number) and _TELLING_WORDS.isdisjoint(left)


def _without_title(words: Sequence[str], other: Sequence[str]) -> Sequence[str]:
    """A title tells people apart only if both have one: Mr Rask may be Ivo Rask, but is not Mrs Rask."""
    return words[1:] if len(words) > 1 and words[0] in TITLES and other[0] not in TITLES else words


def _is_same_word(word: str, other: str, may_be_initial: bool) -> bool:
    is_initial = may_be_initial and len(word) == 1 and word.isalpha() and word != "i" and other.startswith(word)
    return is_initial or noun_stem(word) == noun_stem(other)
