"""The names that link passages: those a passage mentions, and those it is about."""

import re
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from cocite_synthesis.model.analysis import term_of, terms, tokens
from cocite_text.english.lexicon import NAME_PARTICLES, STOP_WORDS
from cocite_text.english.names import LONGEST_NAME, WHOLE_NAME

_NAME = re.compile(WHOLE_NAME)
_INTRODUCTION = re.compile(r"([^\n]{1,100}?)(?: ?[(,\n]| (?:is|was|are|were) )")
_QUALIFIER = re.compile(r" ?\([^()]*\)$")
_JOINERS = STOP_WORDS | NAME_PARTICLES
_UNSTEMMED = ""
_HASH_BASE = 0x01000193


def link_terms(title: str, heading: str, text: str, *, opens_document: bool) -> list[int]:
    """What to index for a passage. Titles often say nothing, so the name that opens a document is a subject too."""
    subjects = [title, _QUALIFIER.sub("", title), heading, *(_introduced(text) if opens_document else ())]
    about = sorted({term for subject in subjects if (term := _subject_term(subject)) is not None})
    return about + [mention_term(name) for name in names(text)]


def names(text: str) -> list[str]:
    """The distinct runs of capitalised words, folded, in order."""
    return [name for name in dict.fromkeys(map(_folded, _NAME.findall(text))) if name]


def mention_term(name: str) -> int:
    return term_of("mentions", name)


def subject_terms(words: list[str]) -> NDArray[np.uint32]:
    """At [n, i], the term of the passages that are about the n + 1 words from word i; 0 past the end of the text."""
    single = np.array(terms(words, _UNSTEMMED), np.uint32)
    table = np.zeros((min(LONGEST_NAME, len(words)), len(words)), np.uint32)
    table[:1] = single
    for extra in range(1, len(table)):
        table[extra, :-extra] = table[extra - 1, :-extra] * np.uint32(_HASH_BASE) + single[extra:]
    return table


def _introduced(text: str) -> list[str]:
    """The name that a text opens by introducing, in full and without any middle names."""
    opening = _INTRODUCTION.match(text)
    words = opening[1].split() if opening else []
    uncapitalised = {word for word in words if word[0].islower()}
    if not words or words[-1] in uncapitalised or not uncapitalised <= _JOINERS:
        return []
    has_middle_names = len(words) in (3, 4) and all(word[0].isupper() for word in words)
    return [" ".join(words), *([f"{words[0]} {words[-1]}"] if has_middle_names else [])]


@lru_cache(maxsize=1024)
def _subject_term(subject: str) -> int | None:
    words = tokens(subject)
    if STOP_WORDS.issuperset(words):
        return None
    return reduce(lambda term, word: (term * _HASH_BASE + word) % 2**32, terms(words, _UNSTEMMED))


@lru_cache(maxsize=50_000)
def _folded(name: str) -> str:
    words = tokens(name)
    # "The", "In" and "When" are capitalised only because they open a sentence.
    while words and words[0] in STOP_WORDS:
        del words[0]
    return " ".join(words)
