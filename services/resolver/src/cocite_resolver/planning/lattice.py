"""Every way to read each word of a question, for the parser to choose from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cocite_resolver.plan import EntityType, Grain, Pick
from cocite_resolver.planning.chart import MODIFIER, Phrase
from cocite_resolver.planning.meaning import Half, Head, Ordinal, Step, Verb
from cocite_resolver.planning.mentions import Form, Mention
from cocite_text.english.lexicon import (
    ARTICLES,
    BE,
    DO,
    HAVE,
    OBJECT_PREPOSITIONS,
    POSSESSIVES,
    RELATIVE_PRONOUNS,
    word_set,
)
from cocite_text.english.questions import (
    ANY_KINDS,
    BODY_KINDS,
    FIRST,
    GENERAL_KINDS,
    LAST,
    PERIODS,
    PERSON_KINDS,
    PLACE_KINDS,
    STATE_KINDS,
)
from cocite_text.english.tokens import Token, case_tells
from cocite_text.values.dates import Period, find_dates

DOUBT_PER_SCORE = 4.0
_MENTION_COST = 0.1  # One long mention beats two short ones.
_CAPITAL_COST = 1.0  # A capital within a sentence marks a name: "The Last Harbour" is not the last "Harbour".


_CLASSES = {
    "_be": BE | {"'s"},
    "_do": DO,
    "_have": HAVE - {"having"},
    "_the": ARTICLES | word_set("some any all those these other"),
    "_their": POSSESSIVES,
    "_it": word_set("he she it they"),
    "_that": RELATIVE_PRONOUNS,
    "_what": word_set("what which"),
    "_before": word_set("before until till preceding"),
    "_after": word_set("after following"),
}

_PEOPLE = frozenset({EntityType.PERSON})
_BODIES = frozenset({EntityType.ORGANIZATION, EntityType.GROUP})
_PLACES = frozenset({EntityType.PLACE})
ACTORS = _PEOPLE | _PLACES | {EntityType.ORGANIZATION}
"""What "who" may be. A place acts when it is a country."""
AMOUNTS = frozenset({EntityType.LITERAL})
_KINDS = {
    _PEOPLE: PERSON_KINDS,
    _BODIES: BODY_KINDS,
    _PLACES: PLACE_KINDS,
    _PLACES | _BODIES: STATE_KINDS,
    frozenset(): ANY_KINDS,
}
_CALLINGS = {
    _PEOPLE: "warrior hero fighter soldier knight archer general officer commander leader politician official minister "
    "executive manager employee engineer scientist researcher inventor entrepreneur artist character",
    _BODIES: "corporation conglomerate manufacturer retailer bank startup agency university government party club team",
    _PEOPLE | _BODIES: "rival competitor investor bidder partner ally enemy",
}


def _readings() -> dict[str, list[tuple[str, object]]]:
    entries: list[tuple[Iterable[str], str, object]] = [(words, name, None) for name, words in _CLASSES.items()]
    entries += [([word], "PREPOSITION", word) for word in OBJECT_PREPOSITIONS]
    entries += [(words, "GRAIN", Grain(grain)) for grain, words in PERIODS.items()]
    entries += [(words, "KIND", Head(types=types)) for types, words in _KINDS.items()]
    entries += [(words.split(), "CALLING", Head(types=types, is_unverified=True)) for types, words in _CALLINGS.items()]
    readings: dict[str, list[tuple[str, object]]] = {}
    for words, category, meaning in entries:
        for word in words:
            readings.setdefault(word, []).append((category, meaning))
    return readings


_READINGS = _readings()
_PICK_OF = dict.fromkeys(FIRST, Pick.FIRST) | dict.fromkeys(LAST, Pick.LAST)


class Date(NamedTuple):
    period: Period
    at: int


def lattice(question: str, words: list[Token], mentions: Iterable[Mention]) -> list[list[Phrase]]:
    """The readings that start at each word, and then the end of the question."""
    telling = case_tells(words)
    words = [word._replace(is_capital=telling and index > 0 and word.is_capital) for index, word in enumerate(words)]
    starts, ends = [word.start for word in words], [word.end for word in words]

    def covered(start: int, end: int) -> range:
        return range(bisect_right(ends, start), bisect_left(starts, end))

    columns = [list(_plain(word, index)) for index, word in enumerate(words)]
    for date in find_dates(question):
        if span := covered(date.start, date.end):
            columns[span.start].append(Phrase("DATE", span.stop, Date(date.period, span.start), _MENTION_COST))
    for mention in mentions:
        span = covered(mention.start, mention.end)
        rest = covered(*mention.rest) if mention.rest else None
        if not span or rest == range(0):
            continue
        columns[span.start] += _mentioned(mention, span, words)
        if rest:
            columns[rest.start].append(Phrase(MODIFIER, rest.stop, Half(mention)))
    return [*columns, [Phrase("_end", len(words) + 1)]]


def _plain(token: Token, index: int) -> Iterator[Phrase]:
    cost = _CAPITAL_COST * token.is_capital
    yield Phrase(token.word, index + 1, None, cost)
    for category, meaning in _READINGS.get(token.word, ()):
        yield Phrase(category, index + 1, meaning, cost)
    if pick := Pick.FIRST if token.word == "next" else _PICK_OF.get(token.word):
        ordinal = Ordinal(pick, index, needs_after=token.word == "next")
        yield Phrase("ORDINAL", index + 1, ordinal, cost)
        yield Phrase("_first", index + 1, None, cost, (ordinal,))


def _mentioned(mention: Mention, span: range, words: list[Token]) -> Iterator[Phrase]:
    if mention.candidates:
        yield Phrase("NAME", span.stop, mention, _MENTION_COST)
    cost = _MENTION_COST + _CAPITAL_COST * any(words[index].is_capital for index in span)
    if mention.kind and mention.kind not in GENERAL_KINDS:
        yield Phrase("KIND", span.stop, Head(mention.kind, None), cost)

    # "Made the first visit" holds a modifier.
    inner = (Ordinal(_PICK_OF[words[index].word], index) for index in span[1:-1] if words[index].word in _PICK_OF)
    modifiers = (*inner, Half(mention)) if mention.rest else tuple(inner)
    is_progressive = words[span.start].word.endswith("ing")
    for sense in mention.senses:
        verb = Verb(Step(sense, sense.role, span.start), sense.prepositions)
        readings: dict[str, object] = {}
        match sense.form:
            case Form.VERB if len(span) == 1 and words[span.start].word in _CLASSES["_be"]:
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
