"""Every way to read each word of a question, for the parser to choose from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cocite_resolver.plan import EntityType, Grain, Pick
from cocite_resolver.planning.chart import MODIFIER, Phrase
from cocite_resolver.planning.meaning import Half, Head, Ordinal, Step, Verb
from cocite_resolver.planning.mentions import Form, Mention
from cocite_text.values.dates import Period, find_dates

DOUBT_PER_SCORE = 4.0
_MENTION_COST = 0.1  # One long mention beats two short ones.
_CAPITAL_COST = 1.0  # A capital within a sentence marks a name: "The Last Harbour" is not the last "Harbour".

_WORD = re.compile(r"['\u2019]s\b|(?<=s)['\u2019](?= )|[^\W_]+", re.IGNORECASE)
_YEAR_LABEL = re.compile(r"\b(?:(?:in|of) )?the year(?: of)? (?=\d{4}\b)", re.IGNORECASE)
_PADDED_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? $", re.IGNORECASE)

_CLASSES = {
    "_be": "is are was were 's be been being",
    "_do": "do does did",
    "_have": "have has had",
    "_the": "the a an some any all those these other",
    "_their": "his her its their",
    "_it": "he she it they",
    "_that": "that who whom which",
    "_what": "what which",
    "_before": "before until till preceding",
    "_after": "after following",
}
_PREPOSITIONS = "about against as at by for from in into of on over regarding to toward towards under upon with"
_PICKS = {Pick.FIRST: "first earliest initially originally", Pick.LAST: "last latest final"}
_GRAINS = {Grain.YEAR: "year years", Grain.MONTH: "month months", Grain.DAY: "day days date dates"}

_PEOPLE = frozenset({EntityType.PERSON})
_BODIES = frozenset({EntityType.ORGANIZATION, EntityType.GROUP})
_PLACES = frozenset({EntityType.PLACE})
ACTORS = _PEOPLE | _PLACES | {EntityType.ORGANIZATION}
"""What "who" may be. A place acts when it is a country."""
AMOUNTS = frozenset({EntityType.LITERAL})
_KINDS = {
    _PEOPLE: "person persons people individual individuals",
    _BODIES: "company companies firm firms business businesses organization organizations organisation organisations "
    "group groups institution institutions",
    _PLACES: "place places city cities town towns location locations region regions",
    _PLACES | _BODIES: "country countries nation nations state states",
    frozenset(): "one ones entity entities thing things",
}
_CALLINGS = {
    _PEOPLE: "warrior hero fighter soldier knight archer general officer commander leader politician official minister "
    "executive manager employee engineer scientist researcher inventor entrepreneur artist character",
    _BODIES: "corporation conglomerate manufacturer retailer bank startup agency university government party club team",
    _PEOPLE | _BODIES: "rival competitor investor bidder partner ally enemy",
}
GENERAL_KINDS = frozenset(word for words in _KINDS.values() for word in words.split())


def _readings() -> dict[str, list[tuple[str, object]]]:
    entries: list[tuple[str, str, object]] = [(words, category, None) for category, words in _CLASSES.items()]
    entries += [(word, "PREPOSITION", word) for word in _PREPOSITIONS.split()]
    entries += [(words, "GRAIN", grain) for grain, words in _GRAINS.items()]
    entries += [(words, "KIND", Head(types=types)) for types, words in _KINDS.items()]
    entries += [(words, "CALLING", Head(types=types, is_unverified=True)) for types, words in _CALLINGS.items()]
    readings: dict[str, list[tuple[str, object]]] = {}
    for words, category, meaning in entries:
        for word in words.split():
            readings.setdefault(word, []).append((category, meaning))
    return readings


_READINGS = _readings()
_PICK_OF = {word: pick for pick, words in _PICKS.items() for word in words.split()}


class Word(NamedTuple):
    text: str
    start: int
    end: int
    is_capital: bool


class Date(NamedTuple):
    period: Period
    at: int


def words_of(question: str) -> list[Word]:
    found = list(_WORD.finditer(question))
    # Capitals tell nothing in a question that is shouted or in title case.
    telling = any(word[0].islower() for word in found)
    return [
        Word(
            "'s" if word[0][0] in "'\u2019" else word[0].casefold(),
            word.start(),
            word.end(),
            telling and index > 0 and word[0][0].isupper(),
        )
        for index, word in enumerate(found)
    ]


def lattice(question: str, words: list[Word], mentions: Iterable[Mention]) -> list[list[Phrase]]:
    """The readings that start at each word, and then the end of the question."""
    starts, ends = [word.start for word in words], [word.end for word in words]

    def covered(start: int, end: int) -> range:
        return range(bisect_right(ends, start), bisect_left(starts, end))

    columns = [list(_plain(word, index)) for index, word in enumerate(words)]
    for start, end, period in _dates(question):
        if span := covered(start, end):
            columns[span.start].append(Phrase("DATE", span.stop, Date(period, span.start), _MENTION_COST))
    for mention in mentions:
        span = covered(mention.start, mention.end)
        rest = covered(*mention.rest) if mention.rest else None
        if not span or rest == range(0):
            continue
        columns[span.start] += _mentioned(mention, span, words)
        if rest:
            columns[rest.start].append(Phrase(MODIFIER, rest.stop, Half(mention)))
    return [*columns, [Phrase("_end", len(words) + 1)]]


def _plain(word: Word, index: int) -> Iterator[Phrase]:
    cost = _CAPITAL_COST * word.is_capital
    yield Phrase(word.text, index + 1, None, cost)
    for category, meaning in _READINGS.get(word.text, ()):
        yield Phrase(category, index + 1, meaning, cost)
    if pick := Pick.FIRST if word.text == "next" else _PICK_OF.get(word.text):
        ordinal = Ordinal(pick, index, needs_after=word.text == "next")
        yield Phrase("ORDINAL", index + 1, ordinal, cost)
        yield Phrase("_first", index + 1, None, cost, (ordinal,))


def _dates(question: str) -> Iterator[tuple[int, int, Period]]:
    yield from ((date.start, date.end, date.period) for date in find_dates(question))
    # "March, the year 2006" is a date once its label is gone.
    for label in _YEAR_LABEL.finditer(question):
        if _PADDED_MONTH.search(question, 0, label.start()):
            for date in find_dates(question[: label.start()] + question[label.end() :]):
                if date.start < label.start() < date.end:
                    yield date.start, date.end + len(label[0]), date.period


def _mentioned(mention: Mention, span: range, words: list[Word]) -> Iterator[Phrase]:
    if mention.candidates:
        yield Phrase("NAME", span.stop, mention, _MENTION_COST)
    cost = _MENTION_COST + _CAPITAL_COST * any(words[index].is_capital for index in span)
    if mention.kind and mention.kind not in GENERAL_KINDS:
        yield Phrase("KIND", span.stop, Head(mention.kind, None), cost)

    # "Made the first visit" holds a modifier.
    inner = (Ordinal(_PICK_OF[words[index].text], index) for index in span[1:-1] if words[index].text in _PICK_OF)
    modifiers = (*inner, Half(mention)) if mention.rest else tuple(inner)
    is_progressive = words[span.start].text.endswith("ing")
    for sense in mention.senses:
        verb = Verb(Step(sense, sense.role, span.start), sense.prepositions)
        readings: dict[str, object] = {}
        match sense.form:
            case Form.VERB if len(span) == 1 and words[span.start].text in _CLASSES["_be"].split():
                readings = {"VERB": verb, "COPULA": verb}
            case Form.VERB:
                readings = {"VERB": verb, "STATE" if is_progressive else "PARTICIPLE": verb}
            case Form.STATE:
                readings = {"STATE": verb}
            case Form.ROLE_NOUN:
                readings = {"NOUN": Step(sense, sense.role.opposite, span.start)}
            case Form.EVENT_NOUN:
                readings = {"EVENT_NOUN": verb}
        doubt = cost + DOUBT_PER_SCORE * (1 - sense.score)
        yield from (Phrase(category, span.stop, meaning, doubt, modifiers) for category, meaning in readings.items())
