"""Raised and lowered text. An exponent or a subscript is kept, and a footnote's mark is dropped.

A reader wraps such text with `raised` or `lowered`, and calls `as_shown` once it has the whole line.
"""

import re

from cocite_gateway.readers.cleaning import one_line
from cocite_text.values.quantities import Quantity, find_quantities

# Unicode sets these aside for a program's own use.
_UP, _DOWN, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKS = re.compile(f"[{_UP}{_DOWN}{_END}]")
_ADJOINING = re.compile(f"([{_UP}{_DOWN}])([^{_END}]*){_END}\\1")
_SCRIPT = re.compile(f"([{_UP}{_DOWN}])([^{_UP}{_DOWN}{_END}]*){_END}")
_SUPERSCRIPTS = dict(zip("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−=()aeoxhklmnpstij", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ", strict=True))
_NOTE_MARK = re.compile(r"(?:[\[(]?(?:\d{1,3}|[a-z]|[ivx]{1,4}|[*†‡§¶]+|note \d+)[\])]?[,–-]? ?)+")
_POWER_BASE = re.compile(r"(?<![\w.,$€£])(?:10|[2-9]|1\.0\d+)$|[\dx×]10$")
_SQUARABLE = re.compile(r"(?<![^\W\d])(?:[kcdmµμn]?m|ft|in|yd|mi|s|mc)$|(?<![\w'’.])[^\W\d]$|[-+−=]\s?\w{1,3}\)$")
_SUM = re.compile(r"[+−×][^()]+\)$")
_SMALL_BASE = re.compile(r"(?<![\w.,$€£])\d\d$|/(?:sec|second|min|hr|hour|inch|metre|meter)$")
_WHOLE_PRICE = re.compile(r"[$€£] ?\d{1,3}$")
_OPERATOR_BEFORE = re.compile(r"[=≈+×÷] ?[\d.]+$")
_OPERATOR_AFTER = re.compile(r" ?[=≈+×÷−]")
_SPACED_POWER = re.compile(rf"((?:[\d/] ?|\b(?=\w\w))(?:[kcdmµμn]?m|ft|yd)|/s|[x×] ?10)\s+(?={_UP}\s*[-−]?\d\s*{_END})")
# A numerator before a slash, or right above its denominator.
_FRACTION = re.compile(
    rf"(?<![^\W\d])(?<!\b10){_UP}(?P<over>\d{{1,3}}){_END} ?"
    rf"(?:[/⁄]? ?{_DOWN}[/⁄]?(?P<under>\d+){_END}|[/⁄] ?(?P<level>\d+))"
)
_ELEMENT = re.compile(r"[A-Z][a-z]?\b")
_CONTEXT = 12


def raised(text: str) -> str:
    return f"{_UP}{_MARKS.sub('', text)}{_END}"


def lowered(text: str) -> str:
    return f"{_DOWN}{_MARKS.sub('', text)}{_END}"


def ends_off_the_line(text: str) -> bool:
    return text.endswith(_END)


def superscript(text: str) -> str:
    """For text that is known to be an exponent, as in an equation."""
    return _spelled(text.strip(), _SUPERSCRIPTS, "^")


def subscript(text: str) -> str:
    return _spelled(text.strip(), _SUBSCRIPTS, "_")


def fraction(numerator: str, denominator: str) -> str:
    return "/".join(part if part.isalnum() else f"({part})" for part in (numerator.strip(), denominator.strip()))


def as_shown(text: str) -> str:
    if _END not in text:
        return one_line(text)
    count = 1
    while count:  # A word processor may split "-12" into several runs.
        text, count = _ADJOINING.subn(r"\1\2", text)
    text = _FRACTION.sub(lambda found: f" {found['over']}/{found['under'] or found['level']}", text)
    text = _SPACED_POWER.sub(r"\1", text)
    return one_line(_MARKS.sub("", _SCRIPT.sub(_settled, text)))


def _settled(match: re.Match[str]) -> str:
    mark, trailing = match[2].strip(), " " * match[2].endswith(" ")
    before, after = (
        match.string[max(0, match.start() - _CONTEXT) : match.start()],
        match.string[match.end() : match.end() + _CONTEXT],
    )
    if len(mark) > _CONTEXT and not _NOTE_MARK.fullmatch(mark):
        return match[2]
    if match[1] == _DOWN:
        return subscript(mark) + trailing
    if before[-1:].isdigit() and mark in ("st", "nd", "rd", "th", "er", "e"):
        return match[2]
    if mark in ("o", "O") and after[:1] in ("C", "F"):
        return "°"
    is_isotope = mark.isdecimal() and not before[-1:].strip() and _ELEMENT.match(after)
    is_signed = any(sign in mark[:1] + mark[-1:] for sign in "+-−–")
    is_power = mark.isalnum() and (_POWER_BASE.search(before) or (len(mark) == 1 and _SQUARABLE.search(before)))
    if is_isotope or is_signed or is_power or _may_be_part_of_a_figure(before, mark, trailing + after):
        return superscript(mark) + trailing
    return trailing if _NOTE_MARK.fullmatch(mark) else " " * (before[-1:].isdigit() and mark[:1].isdigit()) + match[2]


def _may_be_part_of_a_figure(before: str, mark: str, after: str) -> bool:
    """A power or a price's cents can look like a footnote's mark. Left raised, it is neither lost nor joined."""
    if mark.isalnum() and _SUM.search(before):
        return True
    if not mark.isdecimal():
        return False
    if _OPERATOR_BEFORE.search(before) or (before[-1:].isalnum() and _OPERATOR_AFTER.match(after)):
        is_likely = True
    elif len(mark) == 2:
        is_likely = bool(_WHOLE_PRICE.search(before))
    else:  # A number that stands alone is a table's value.
        is_likely = mark in ("2", "3") and bool(_SMALL_BASE.search(before)) and not (before + after).strip().isdecimal()
    # A mark must not cut a figure off from its "million" or its unit.
    return is_likely and _figures(f"{before}*{after}") == _figures(before + after)


def _figures(text: str) -> list[Quantity]:
    return [mention.quantity for mention in find_quantities(text)]


def _spelled(text: str, forms: dict[str, str], sign: str) -> str:
    if all(character in forms for character in text):
        return "".join(forms[character] for character in text)
    return sign + (text if text.isalnum() else f"({text})")
