"""How much of one text's wording is found in another."""

from collections.abc import Sequence, Set

from cocite_synthesis.model.analysis import terms, tokens
from cocite_text.english.tokens import NO_CONTENT
from cocite_text.languages import detect_language, function_words, primary_language

Terms = frozenset[int]


_ONLY_ENGLISH = frozenset("the and with from that what who which when where why how did does".split())


def likely_language(text: str, expected: str) -> str:
    """The language of a question or a claim. Plain English is spared the loading of the detector."""
    expected = primary_language(expected)
    is_plain = expected == "en" and text.isascii() and not _ONLY_ENGLISH.isdisjoint(tokens(text))
    return expected if is_plain else detect_language(text, expected)


def content_terms(text: str, language: str = "en") -> Terms:
    """The stems of the words that carry a text's meaning."""
    skipped = NO_CONTENT if language == "en" else function_words(language)
    return frozenset(terms((token for token in tokens(text) if token not in skipped), language))


def coverage(wanted: Set[int], found: Set[int]) -> float:
    return len(wanted & found) / len(wanted) if wanted else 0.0


def covering(wanted: Set[int], candidates: Sequence[Terms], most: int) -> list[int]:
    """The positions of up to `most` candidates, each adding the most terms that those before it lack."""
    chosen: list[int] = []
    missing = set(wanted)
    while candidates and len(chosen) < most:
        gains = [(len(missing & candidate), len(wanted & candidate), -len(candidate)) for candidate in candidates]
        best = gains.index(max(gains))
        if not gains[best][0]:
            break
        chosen.append(best)
        missing -= candidates[best]
    return chosen
