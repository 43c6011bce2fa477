"""Numbers in digits or English words, with their scale, currency or unit: "$2.5 million", "five per cent", "3 km"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Context, Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Protocol

from cocite_text.values.clock import find_clock_times
from cocite_text.values.units import CURRENCY_CODES, CURRENCY_SIGNS, Unit, unit_named

_MOST_DIGITS = 40
_EXACT = Context(prec=_MOST_DIGITS)


@dataclass(frozen=True, slots=True)
class Quantity:
    """An amount in a base unit. Two quantities are equal when they are the same amount, however it was written."""

    amount: Decimal
    unit: str = ""
    figure: Decimal = field(default=Decimal(0), compare=False)
    """The amount in the unit that was written: 3 for "3 km"."""
    rounding: Decimal = field(default=Decimal(0), compare=False)
    """Half of the last written digit, in the base unit: 50,000 for "2.5 million"."""

    @property
    def key(self) -> str:
        return f"{self.amount.normalize(_EXACT):f} {self.unit}".rstrip()

    def agrees_with(self, other: "Quantity") -> bool:
        """Whether one may be the other, rounded. A bare number agrees with the same figure in any unit."""
        if self.unit == other.unit:
            return self.amount == other.amount or abs(self.amount - other.amount) < max(self.rounding, other.rounding)
        units = {self.unit, other.unit}
        return self.figure == other.figure and ("" in units or units in ({"pound", "GBP"}, {"pound", "kg"}))


@dataclass(frozen=True, slots=True)
class QuantityMention:
    start: int
    end: int
    quantity: Quantity


class Bound(Enum):
    """How the words before a value loosen it."""

    LOWER = r"more than|greater than|over|above|at least|no (?:less|fewer) than|exceed\w*|in excess of|after|since"
    UPPER = r"(?:less|fewer) than|under|below|at most|up to|as (?:many|much) as|no more than|a maximum of|before"
    ROUGH = r"about|around|roughly|approximately|approx\.?|nearly|almost|some|close to|(?:an )?estimated|circa|ca?\.|~"


_BOUND = re.compile(rf"(?<!\w)(?:{'|'.join(f'(?P<{b.name}>{b.value})' for b in Bound)})\s*$", re.IGNORECASE)


def bound_before(text: str, start: int) -> tuple[Bound | None, int]:
    """The bound on the value at `start`, and where the two together begin."""
    found = _BOUND.search(text, max(0, start - 20), start)
    return (Bound[found.lastgroup], found.start()) if found and found.lastgroup else (None, start)


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def parse_quantity(text: str) -> Quantity | None:
    """The quantity that the whole text spells."""
    text = text.strip()
    match = _pattern().match(text)
    mention = _mention(text, match) if match else None
    return mention.quantity if mention and mention.end == len(text) else None


def find_quantities(text: str, skip: Iterable[Span] = ()) -> list[QuantityMention]:
    """The quantities in running text, in order, but for clock times and whatever lies in the spans to `skip`."""
    taken = {position for span in (*skip, *find_clock_times(text)) for position in range(span.start, span.end)}
    mentions: list[QuantityMention] = []
    position = 0
    while match := _pattern().search(text, position):
        mention = None if match.start("number") in taken else _mention(text, match)
        if mention:
            mentions.append(mention)
        position = mention.end if mention else match.end()
    return mentions


_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_WORD_VALUES = dict(zip(f"{_SMALL}|{_TENS}".split("|"), (*range(20), *range(20, 100, 10)), strict=True))
_SCALES = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9, "trillion": 10**12}
_MULTIPLIERS = {"dozen": 12, "hundred": 100}
_SHORT_SCALES = {"k": 10**3, "mn": 10**6, "mln": 10**6, "bn": 10**9, "tn": 10**12}
_MONEY_SCALES = {"m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}  # $5m is millions, 5m is metres.
_VULGAR = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_NEXT_WORD = re.compile(r"\s?([A-Za-z]+)\b")
_UNIT_WORD = r"[^\W\d_][\w./]*"
_UNIT = re.compile(rf"[\s-]?(%|[$€£¥₹₩₽₪℃℉]|°\s?[CF]\b|{_UNIT_WORD}(?: {_UNIT_WORD}){{0,2}})")


@cache
def _pattern() -> re.Pattern[str]:
    signs = "|".join(map(re.escape, sorted(CURRENCY_SIGNS, key=len, reverse=True)))
    below_100 = rf"(?:(?:{_TENS})(?:[ -](?:one|two|three|four|five|six|seven|eight|nine)\b)?|{_SMALL})\b"
    scale = rf"(?:{'|'.join(_SCALES | _MULTIPLIERS)})\b"
    words = rf"(?:{below_100}|(?:half )?a(?= {scale}))(?:(?: {scale}){{1,2}}(?: (?:and )?{below_100})?){{0,8}}"
    digits = r"""
        (?(currency) \d{1,3} [⁰¹²³⁴-⁹]{2} (?![⁰¹²³⁴-⁹]) | (?!))
      | (?:\d{1,3}\ )? (?:1/2|[12]/3|[13]/4|[1357]/8|1?[13579]/16) (?![\d/])
      | \d{0,3}\ ?[½¼¾⅓⅔]
      | \d{1,3} (?:[\ \u00a0\u202f'\u2019]\d{3})+ (?:[.,]\d+)? (?![\d,])
      | (?:\d+|(?<!\.)(?=\.\d)) (?:[.,\u066b\u066c]\d+)* (?:[eE][+-]?\d\d?\b)?
    """
    return re.compile(
        rf"(?<![A-Za-z\d])(?<!\d\.)(?:(?<![^\s(\[])(?P<minus>[-\u2212]|minus ))?"
        rf"(?:(?P<currency>{signs})\s?(?P<debit>-)?|\+)?"
        rf"(?P<number>(?P<words>(?ai:{words}))|(?=[\d.½¼¾⅓⅔])(?x:{digits})(?<=[\d½¼¾⅓⅔⁰¹²³⁴-⁹]))"
    )


def _mention(text: str, match: re.Match[str]) -> QuantityMention | None:
    number = _from_words(match["words"]) if match["words"] else _from_digits(match["number"])
    if number is None:
        return None
    figure, step = number
    scale, end = _scale_at(text, match.end(), is_money=bool(match["currency"]))
    unit, unit_end = _unit_at(text, end)
    # In "$5 CAD" the code says which dollars; in "$5 day passes" the next word is no unit.
    if match["currency"] and unit.base not in CURRENCY_CODES:
        unit, unit_end = Unit(CURRENCY_SIGNS[match["currency"]]), end
    figure *= -scale if match["minus"] or match["debit"] else scale
    amount, rounding = (figure * unit.factor + unit.offset, step * scale * unit.factor / 2)
    quantity = Quantity(_decimal(amount), unit.base, _decimal(figure), _decimal(rounding))
    return QuantityMention(match.start(), unit_end, quantity)


def _scale_at(text: str, position: int, *, is_money: bool) -> tuple[int, int]:
    match = _NEXT_WORD.match(text, position)
    if not match:
        return 1, position
    word = match[1].lower()
    is_money = is_money or _unit_at(text, match.end())[0].base in CURRENCY_CODES
    scale = _SCALES.get(word) or _MULTIPLIERS.get(word) or (is_money and _MONEY_SCALES.get(word))
    if not scale and match[0] != " K":  # Kelvin.
        scale = _SHORT_SCALES.get(word)
    return (scale, match.end()) if scale else (1, position)


def _unit_at(text: str, position: int) -> tuple[Unit, int]:
    if match := _UNIT.match(text, position):
        words = match[1].split(" ")
        for count in range(len(words), 0, -1):
            spelling = " ".join(words[:count]).rstrip("./")
            if unit := unit_named(spelling):
                return unit, match.start(1) + len(spelling)
    return Unit(""), position


def _from_words(text: str) -> tuple[Fraction, Fraction]:
    """The number, and the value of its last stated digit."""
    total = group = 0
    step = 1
    words = re.split("[ -]", text.lower())
    for word in words:
        if word in _SCALES:
            total, group, step = total + max(group, 1) * _SCALES[word], 0, _SCALES[word]
        elif word in _MULTIPLIERS:
            group = max(group, 1) * _MULTIPLIERS[word]
        elif word in _WORD_VALUES:
            group, step = group + _WORD_VALUES[word], 1
    share = Fraction(1, 2) if words[0] == "half" else Fraction(1)
    return (total + group) * share, step * share * share


def _from_digits(text: str) -> tuple[Fraction, Fraction] | None:
    if len(text) > _MOST_DIGITS:
        return None
    if text[-1] in _RAISED:  # A small price's cents. Anywhere else, raised digits may as well mark a footnote.
        text = f"{text[:-2]}.{_RAISED.index(text[-2])}{_RAISED.index(text[-1])}"
    if text[-1] in _VULGAR:
        text = f"{text[:-1]} {_VULGAR[text[-1]]}"
    if "/" in text:
        return sum(map(Fraction, text.split()), Fraction(0)), Fraction(0)
    mantissa, _, exponent = text.lower().partition("e")
    parts = _whole_and_fraction(mantissa)
    if parts is None:
        return None
    step = Fraction(10) ** (int(exponent or 0) - len(parts[1]))
    return int("".join(parts)) * step, step


_MARKS = str.maketrans({"\u066b": ".", "\u066c": ","} | dict.fromkeys(" \u00a0\u202f'\u2019"))
_GROUPED = re.compile(r"[^\D0]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:\.\d{3})+)")


def _whole_and_fraction(text: str) -> tuple[str, str] | None:
    """Reads 1,234.5 and 1.234,5 alike. Alone, 1,234 is thousands and 1.234 a fraction; 1.2.3 is not a number."""
    text = text.translate(_MARKS)
    if text.isdecimal() or (_GROUPED.fullmatch(text) and text.count(".") != 1):
        return re.sub("[.,]", "", text), ""
    cut = max(text.rfind("."), text.rfind(","))
    whole, fraction = text[:cut] or "0", text[cut + 1 :]
    if whole.isdecimal() or (text[cut] not in whole and _GROUPED.fullmatch(whole)):
        return re.sub("[.,]", "", whole), fraction
    return None


def _decimal(number: Fraction) -> Decimal:
    return _EXACT.divide(number.numerator, number.denominator)
