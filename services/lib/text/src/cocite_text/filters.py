"""The filter language, parsed to a small tree that each back end translates.

    filter := all ("OR" all)*
    all    := one (["AND"] one)*
    one    := "NOT" one | "(" filter ")" | term
    term   := field ":" (word | "quoted text")
            | "date" (":" date | ":" [date] ".." [date] | ":[" date "TO" date "]" | (">" | ">=" | "<" | "<=") date)

A date is a year, a month or a day in ISO form, and stands for its whole period.

For a Vertex AI Search store that others fill, a term may also be in Google's own syntax, and names keep their case.
"""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from cocite_text.values.dates import DateError, Period

MAX_DEPTH = 32
MAX_TERMS = 200
MAX_CHARACTERS = 8000
DATE_FIELD = "date"

_FIELD_ALIASES = {"type": "document_type", "tag": "tags", "id": "document_id", "source_id": "document_id"}
_ALIASES_IN_ANY_STORE = {"tag": "tags", "id": "document_id"}
_FIELD = r"[^\W\d]\w*(?:\.\w+)*"
_TEXT = r'"(?:[^"\\]|\\.)*"'
_NUMBER = r"-?\d+(?:\.\d+)?"
_BOUND = rf"\s*(?:{_NUMBER}[ei]?|\*)\s*"
_GOOGLES_TERM = re.compile(
    rf"""-?{_FIELD} \s* (?: :\s* ANY\( \s*{_TEXT}\s* (?:,\s*{_TEXT}\s*)* \)
                          | :\s* IN\({_BOUND},{_BOUND}\)
                          | (?:[<>]=?|!?=) \s* (?:{_TEXT}|{_NUMBER}) ) (?=[\s()]|$)""",
    re.VERBOSE,
)
_OUR_DATE_TERM = re.compile(rf'{DATE_FIELD}\s*[<>]=?\s*"?[\d-]+"?(?=[\s()]|$)')
_TOKEN = re.compile(
    rf"""(?P<field>{_FIELD}) \s* (?P<operator>:?[<>]=?|:) \s*
            (?: "(?P<quoted>(?:[^"\\]|\\.)*)" | (?P<range>\[[^\]]*\]) | (?P<word>[^\s()"]+) ) (?=[\s()]|$)
        | (?P<symbol>[()] | (?:AND|OR|NOT)(?=[\s()]|$))""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_SPACE = re.compile(r"\s*")
_RANGE = re.compile(r"\[\s*(\S+)\s+TO\s+([^\s\]]+)\s*\]|([^.]*)\.\.([^.]*)", re.IGNORECASE)


class FilterError(ValueError):
    """A filter that cannot be read. The message says where and why."""


@dataclass(frozen=True)
class Equals:
    """The document has this value, as the user wrote it, in this field."""

    field: str
    value: str


@dataclass(frozen=True)
class DateRange:
    """The document's date lies between these days, both included. None leaves that side open."""

    first: date | None
    last: date | None


@dataclass(frozen=True)
class GoogleTerm:
    """One whole term in Google's syntax, such as `page>=3`, to be passed on as it is."""

    text: str


@dataclass(frozen=True)
class Not:
    operand: "Filter"


@dataclass(frozen=True)
class And:
    operands: tuple["Filter", ...]


@dataclass(frozen=True)
class Or:
    operands: tuple["Filter", ...]


Filter = Equals | DateRange | GoogleTerm | Not | And | Or
NOTHING = Or(())


def parse_filter(text: str, max_depth: int = MAX_DEPTH, *, for_google: bool = False) -> Filter | None:
    """The tree of `text`, or None if it is blank. Raises FilterError."""
    if len(text) > MAX_CHARACTERS:
        raise FilterError(f"is longer than the limit of {MAX_CHARACTERS} characters")
    tokens = _tokens(text, for_google)
    if sum(not isinstance(token.value, str) for token in tokens) > MAX_TERMS:
        raise FilterError(f"has more than the limit of {MAX_TERMS} terms")
    return _Parser(tokens, max_depth).whole() if tokens else None


def field_name(written: str) -> str:
    """The one name under which a field is stored and filtered."""
    name = re.sub(r"\W+", "_", written.strip().lower())
    return _FIELD_ALIASES.get(name, name)


def fields_named(tree: Filter | None) -> set[str]:
    match tree:
        case Equals(field):
            return {field}
        case Not(operand):
            return fields_named(operand)
        case And(operands) | Or(operands):
            return set[str]().union(*map(fields_named, operands))
    return set()


def period(text: str) -> tuple[date, date] | None:
    """The first and last day of an ISO year, month or day; None for any other text."""
    try:
        whole = Period.from_iso(text)
    except DateError:
        return None
    return whole.first, whole.last


@dataclass(frozen=True)
class _Token:
    value: str | Equals | DateRange | GoogleTerm
    column: int


def _tokens(text: str, for_google: bool) -> list[_Token]:
    tokens = []
    position = _after_space(text, 0)
    while position < len(text):
        if for_google and (found := _GOOGLES_TERM.match(text, position)) and not _OUR_DATE_TERM.match(text, position):
            tokens.append(_Token(GoogleTerm(found[0]), position + 1))
            position = _after_space(text, found.end())
            continue
        found = _TOKEN.match(text, position)
        if found is None:
            raise FilterError(
                f"cannot read {text[position : position + 30]!r} at character {position + 1}; "
                'write field:value, or field:"two words" with both quotes'
            )
        tokens.append(_Token(found["symbol"].upper() if found["symbol"] else _term(found, for_google), position + 1))
        position = _after_space(text, found.end())
    return tokens


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _term(found: re.Match[str], for_google: bool) -> Equals | DateRange:
    written, comparison = found["field"], found["operator"].lstrip(":")
    field = _ALIASES_IN_ANY_STORE.get(written, written) if for_google else field_name(written)
    value = found["word"] or found["range"] or re.sub(r"\\(.)", r"\1", found["quoted"], flags=re.DOTALL)
    if not value.strip() or found["word"] in ("AND", "OR", "NOT"):
        raise FilterError(f"{field} has no value at character {found.start() + 1}")
    if field == DATE_FIELD:
        return _compared(comparison, value) if comparison else _between(value)
    if comparison or found["range"]:
        raise FilterError(f"only date takes a range, not {field}; put quotes around a value that is plain text")
    return Equals(field, value)


def _compared(comparison: str, value: str) -> DateRange:
    first, last = _days(value)
    try:
        if comparison.startswith(">"):
            return DateRange(first if comparison == ">=" else last + timedelta(days=1), None)
        return DateRange(None, last if comparison == "<=" else first - timedelta(days=1))
    except OverflowError:
        raise FilterError(f"no date is {comparison} {value}") from None


def _between(value: str) -> DateRange:
    if not (ends := _RANGE.fullmatch(value)):
        return DateRange(*_days(value))
    low, high = (end for end in ends.groups() if end is not None)
    first = None if low in ("", "*") else _days(low)[0]
    last = None if high in ("", "*") else _days(high)[1]
    if first and last and first > last:
        raise FilterError(f"the date range {value} ends before it starts")
    return DateRange(first, last)


def _days(value: str) -> tuple[date, date]:
    if (days := period(value)) is None:
        raise FilterError(f"{value[:40]!r} is not a date; write 2024, 2024-03, 2024-03-09 or a range, 2023..2024-06")
    return days


class _Parser:
    def __init__(self, tokens: list[_Token], max_depth: int) -> None:
        self._ahead = tokens[::-1]
        self._max_depth = max_depth

    def whole(self) -> Filter:
        tree = self._any(0)
        if self._ahead:
            raise FilterError(f"the ) at character {self._ahead[-1].column} closes nothing")
        return tree

    def _any(self, depth: int) -> Filter:
        operands = [self._all(depth)]
        while self._take("OR"):
            operands.append(self._all(depth))
        return Or(tuple(operands)) if len(operands) > 1 else operands[0]

    def _all(self, depth: int) -> Filter:
        operands = [self._one(depth)]
        while self._take("AND") or (self._ahead and self._ahead[-1].value not in ("OR", ")")):
            operands.append(self._one(depth))
        return And(tuple(operands)) if len(operands) > 1 else operands[0]

    def _one(self, depth: int) -> Filter:
        if depth > self._max_depth:
            raise FilterError(f"is nested deeper than the limit of {self._max_depth}")
        if not self._ahead:
            raise FilterError("ends where a term such as field:value should follow")
        token = self._ahead.pop()
        if not isinstance(token.value, str):
            return token.value
        if token.value == "NOT":
            return Not(self._one(depth + 1))
        if token.value != "(":
            raise FilterError(f"has {token.value} at character {token.column}, where a term should be")
        inner = self._any(depth + 1)
        if not self._take(")"):
            raise FilterError(f"the ( at character {token.column} is never closed")
        return inner

    def _take(self, symbol: str) -> bool:
        if found := bool(self._ahead) and self._ahead[-1].value == symbol:
            self._ahead.pop()
        return found
