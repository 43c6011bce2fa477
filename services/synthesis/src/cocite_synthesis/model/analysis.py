"""Text to index terms: folded words, Snowball stems, and character pairs for scripts without spaces.

A term is a 32-bit hash, so an index needs no vocabulary that writers would have to share and removals to clean.
"""

import re
import threading
import zlib
from collections.abc import Iterable
from functools import cache
from typing import Protocol

from cocite_text.folding import words

INDEX_VERSION = "2"
"""Raise it when a text gets other terms or links. Stored documents are then indexed again in the background."""

_SNOWBALL = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "et": "estonian", "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish",
    "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "nb": "norwegian", "ne": "nepali", "nl": "dutch", "no": "norwegian", "pt": "portuguese", "ro": "romanian",
    "ru": "russian", "sr": "serbian", "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip
# Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul, whose words carry their particles.
_UNSPACED = re.compile(r"([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)")
_HAN = re.compile(r"[\u3400-\u9fff]")
# The article, with a conjunction or preposition before it. Snowball leaves it on after "and".
_ARABIC_ARTICLE = re.compile(r"^[\u0648\u0641]?(?:[\u0628\u0643]?\u0627\u0644|\u0644\u0644)(?=..)")
_DIGITS = re.compile(r"[A-Za-z]-?\d\d")
_CODE = re.compile(r"\b([A-Za-z]{1,6})(-?)(\d{2,}[A-Za-z]?)\b")
_REMEMBERED_WORDS = 200_000


def tokens(text: str) -> list[str]:
    """The folded words of `text`, with each unspaced run as its overlapping pairs and its Han characters.

    A code comes both whole and in its parts, so that "KVT-3501" and "KVT3501" meet.
    """
    found = words(text)
    for series, hyphen, number in _CODE.findall(text) if _DIGITS.search(text) else ():
        found += words(series + number) if hyphen else words(f"{series} {number}")
    if text.isascii() or not _UNSPACED.search(text):
        return found
    return [token for word in found for run in _UNSPACED.split(word) if run for token in _divided(run)]


def terms(some_tokens: Iterable[str], language: str) -> list[int]:
    """The term of each token. No two languages share a term, so a word matches only under its own stemmer."""
    return list(map(_terms_of(language).__getitem__, some_tokens))


def term_of(kind: str, text: str) -> int:
    """The term for `text` in a namespace: a language, or a kind of link."""
    return zlib.crc32(f"{kind}:{text}".encode())


def _divided(run: str) -> list[str]:
    if len(run) == 1 or not _UNSPACED.match(run):
        return [run]
    return [run[start : start + 2] for start in range(len(run) - 1)] + _HAN.findall(run)


class _Stemmer(Protocol):
    def stemWord(self, word: str) -> str: ...


class _Terms(dict[str, int]):
    """Remembers each word's term, as most words of a text have been seen before."""

    def __init__(self, language: str, stemmer: _Stemmer | None) -> None:
        self._language = language
        self._stemmer = stemmer
        self._lock = threading.Lock()  # A Snowball stemmer keeps state.

    def __missing__(self, word: str) -> int:
        stem = _ARABIC_ARTICLE.sub("", word) if self._language == "ar" else word
        with self._lock:
            if len(self) >= _REMEMBERED_WORDS:
                self.clear()
            term = self[word] = term_of(self._language, self._stemmer.stemWord(stem) if self._stemmer else stem)
        return term


@cache
def _terms_of(language: str) -> _Terms:
    from Stemmer import Stemmer  # type: ignore[import-not-found]

    return _Terms(language, Stemmer(_SNOWBALL[language], 0) if language in _SNOWBALL else None)
