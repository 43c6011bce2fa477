"""Claims in the brackets after a name: the dates of a life or a work, and an acronym."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.theme import is_calling, is_thing
from cocite_knowledge.extraction.rules.patterns.findings import Finding, Scene, dated
from cocite_knowledge.extraction.rules.words import Kind, Word, kind_at, lower_at
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.inflection import singular
from cocite_text.english.lexicon import EVENTS, RANKS, WORKS
from cocite_text.english.names import is_acronym_of, surname

_DASHES = ("-", "--", "\u2013", "\u2014")
_LIFETIMES = range(15, 115)
_LONGEST_CAREER = 40
_MARKS = {"born": "was born", "b": "was born", "died": "died", "d": "died"}


def read_brackets(name: Word, scene: Scene) -> Iterator[Finding]:
    aside = name.aside
    for full, short in permutations((name.value, name.gloss.value)) if name.gloss else ():
        if is_acronym_of(short, full):
            yield Finding(Referent(full), "is abbreviated as", Referent(short, EntityType.LITERAL), name)
    dates = [at for at, word in enumerate(aside) if word.kind is Kind.DATE]
    if not dates or (holder := scene.referents.one(name)) is None:
        return
    if len(aside) == 1 and aside[0].is_year:  # "Orr (1975)" may cite a paper, so the sentence must speak of works.
        nouns = (word for word in scene.sentence.words if word.tag.startswith("NN") and word.start < name.start)
        is_work = name.quoted or any(singular(word.lower) in WORKS for word in nouns)
        if is_work and not scene.referents.is_person(holder):
            yield Finding(holder, "was released in", dated(aside[0]), name, guesses=1)
        return
    events = [(_MARKS[mark], at) for at in dates if (mark := _mark_before(aside, at))]
    if not events and len(dates) == 2 and lower_at(aside, dates[1] - 1) in _DASHES and _is_a_life(name, aside, dates):
        events = [("was born", dates[0]), ("died", dates[1])]
    elif not events and len(dates) == 1 and aside[dates[0]].value.count("-") == 2 and _has_calling(name, "is"):
        events = [("was born", dates[0])]
    for verb, at in events:
        yield Finding(holder, f"{verb} on", dated(aside[at]), name)
        link = at + 1 + (lower_at(aside, at + 1) == "in")
        if kind_at(aside, link) is Kind.NAME:
            yield Finding(holder, f"{verb} in", Referent(aside[link].value), name)


def _mark_before(aside: Sequence[Word], at: int) -> str:
    before = [
        word.lower for word in aside[:at] if word.kind is not Kind.NAME and word.lower not in ("on", "in", ".", ";")
    ]
    return before[-1] if before and before[-1] in _MARKS else ""


def _is_a_life(name: Word, aside: Sequence[Word], dates: Sequence[int]) -> bool:
    """Two dates may also be those of a reign, a war or a firm."""
    first, last = (aside[at] for at in dates)
    years = int(last.value[:4]) - int(first.value[:4])
    kind = name.head.first("attr") if name.head else None
    if years not in _LIFETIMES or not EVENTS.isdisjoint(name.lower.split()) or (kind and is_thing(kind.lower)):
        return False
    is_reign = name.title in RANKS or any(word.lower in ("r", "reigned", "ruled", "served") for word in aside)
    is_personal = name.type is not EntityType.ORGANIZATION and surname(name.value) is not None
    is_likely = not (first.is_year and last.is_year) or (is_personal and years > _LONGEST_CAREER)
    return _has_calling(name, "was") or (is_likely and not is_reign)


def _has_calling(name: Word, copula: str) -> bool:
    kind = name.head.first("attr") if name.head and name.head.lower == copula else None
    if kind is None or is_thing(kind.lower):
        return False
    return kind.kind is Kind.RELATIVE or is_calling(kind.lower)
