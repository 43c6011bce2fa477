"""What the words in and around a run of capitals show, whatever the rest of the document says."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cocite_knowledge.extraction.rules.words import BREAKS, Word, lower_at
from cocite_text.english.lexicon import (
    ABBREVIATED_TITLES,
    ARTICLES,
    EVENTS,
    FIRM_ENDINGS,
    INSTITUTIONS,
    OBJECT_PREPOSITIONS,
    PLACE_ENDINGS,
    POSTS,
    RANKS,
    RELATIVE_PRONOUNS,
    SITES,
    TITLES,
    WORKS,
    word_set,
)

STYLES = (TITLES - {"doctor", "judge", "miss"}) | RANKS
_SMALL_WORDS = ARTICLES | OBJECT_PREPOSITIONS | word_set("and or 's")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


def quoted_title_end(words: Sequence[Word], start: int) -> int:
    """The end of a title in quotation marks, whose small words need no capitals; else 0."""
    if not words[start].quoted or not words[start].is_capitalised or (start and words[start - 1].quoted):
        return 0
    title = list(takewhile(lambda word: word.quoted, words[start:]))
    if lower_at(words, start - 1) in WORKS and len(title) <= 8 and start + len(title) < len(words):
        return start + len(title) - (title[-1].lower in BREAKS)
    title = title[: -1 if title[-1].lower in (",", ".") else None]
    is_closed = start + len(title) < len(words) and title[-1].is_capitalised
    is_title = all(word.is_capitalised or word.lower in _SMALL_WORDS for word in title)
    return start + len(title) if is_closed and is_title and len(title) > 1 else 0


def is_edition(before: Sequence[Word], name: Word) -> bool:
    """Each year's event is another thing: "the 1980 World Cup", "the 42nd Film Awards"."""
    is_numbered = (
        len(before) > 1 and before[-2].lower == "the" and (before[-1].is_year or _ORDINAL.fullmatch(before[-1].lower))
    )
    return bool(is_numbered) and not EVENTS.isdisjoint(name.lower.split())


def is_one_of_many(words: Sequence[Word], start: int, end: int) -> bool:
    """A whole noun phrase after "a": "a Liberal who"."""
    following = lower_at(words, end)
    return lower_at(words, start - 1) in ("a", "an") and (following in BREAKS or following in RELATIVE_PRONOUNS)


def after_post(run: Sequence[Word]) -> int:
    """Where the name begins in "House Minority Leader Dana Voss" or "Secretary of State Dana Voss"; else 0."""
    lowers = [word.lower.rstrip(".").rpartition("-")[2] for word in run]
    if lowers[-1] in INSTITUTIONS | FIRM_ENDINGS | PLACE_ENDINGS | SITES | EVENTS | {"act", "award", "prize"}:
        return 0
    for at in reversed(range(len(run) - 1)):
        if ABBREVIATED_TITLES.get(lowers[at], lowers[at]) in POSTS:
            first = at + 1 + 2 * (lowers[at + 1] == "of")
            # With one word after it, "Major" or "General" may as well begin the name of a thing.
            is_name = len(run) - first > 1 or (first == at + 1 and (run[at].text.endswith(".") or lowers[at] in STYLES))
            return first if is_name and run[first].is_capitalised and len(run) - first <= 4 else 0
    return 0
