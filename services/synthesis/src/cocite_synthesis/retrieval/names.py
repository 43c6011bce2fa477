"""The names that link passages: those a passage mentions, and those it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from cocite_synthesis.retrieval.analysis import term_of, tokens
from cocite_text.languages import function_words

_LONGEST_NAME = 12
_CAPITALS = "".join(letter for letter in map(chr, [*range(0x530), *range(0x1E00, 0x1F00)]) if letter.isupper())
_CAPITALISED = rf"[{_CAPITALS}](?:\.(?= ?[{_CAPITALS}])|[\w-]*(?:['\u2019](?!s\b)\w+)?)"
_PARTICLE = r"(?:of the|of|de|del|della|di|da|du|la|le|van|von|der|den|al|el|bin|ibn)"
_NAME = re.compile(rf"\b{_CAPITALISED}(?:(?: {_PARTICLE})? ?{_CAPITALISED}){{0,{_LONGEST_NAME}}}")
_QUALIFIER = re.compile(r" ?\([^()]*\)$")
_COMMON = function_words("en")


@dataclass(frozen=True)
class Phrase:
    """Tokens `start` to `end` of a text, as the term under which passages about them are indexed."""

    start: int
    end: int
    term: int


def link_terms(title: str, heading: str, text: str, *, opens_document: bool) -> list[int]:
    """What to index for a passage. Titles often say nothing, so the name that opens a document is a subject too."""
    opening = _NAME.match(text) if opens_document else None
    subjects = {_key(title), _key(_QUALIFIER.sub("", title)), _key(heading), _name_key(opening[0]) if opening else ""}
    about = sorted(term_of("about", subject) for subject in subjects if subject)
    return about + [mention_term(name) for name in names(text)]


def names(text: str) -> list[str]:
    """The distinct runs of capitalised words, folded, in order."""
    return [key for key in dict.fromkeys(map(_name_key, _NAME.findall(text))) if key]


def mention_term(name: str) -> int:
    return term_of("mentions", name)


def phrases(words: list[str]) -> Iterator[Phrase]:
    """Every run of tokens that could be what some passage is about."""
    for start, word in enumerate(words):
        key = word
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            if end > start + 1:
                key = f"{key} {words[end - 1]}"
            yield Phrase(start, end, term_of("about", key))


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    words = tokens(text)
    return "" if _COMMON.issuperset(words) else " ".join(words)


@lru_cache(maxsize=50_000)
def _name_key(written: str) -> str:
    words = tokens(written)
    # "The", "In" and "When" are capitalised only because they open a sentence.
    while words and words[0] in _COMMON:
        del words[0]
    return " ".join(words)
