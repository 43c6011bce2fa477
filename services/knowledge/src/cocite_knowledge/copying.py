"""Tell when one text is largely a copy of another.

Shingles: Broder, "On the resemblance and containment of documents", 1997.
Fingerprints: Schleimer, Wilkerson and Aiken, "Winnowing: Local Algorithms for Document Fingerprinting", 2003.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from cocite_knowledge.ids import content_id
from cocite_text.folding import words

_SHINGLE_WORDS = 4
_WINDOW = 8  # texts that share 11 words in a row share a fingerprint
_LEAST_CONTAINED = 0.55
_LEAST_SHARED_FINGERPRINTS = 0.15
_LEAST_WORDS = 30  # a shorter text is a copy only if it is the same from end to end
_LONG_SENTENCE_WORDS = 12  # two writers may well arrive at the same shorter one


@dataclass(frozen=True, slots=True)
class Sketch:
    shingles: frozenset[int]
    fingerprints: frozenset[int]


def sketch(passages: Iterable[str]) -> Sketch:
    found = [word for passage in passages for word in words(passage)]
    if len(found) < _LEAST_WORDS:
        whole = frozenset({content_id(*found)} if len(found) >= _LONG_SENTENCE_WORDS - 1 else ())
        return Sketch(whole, whole)
    runs = zip(*(found[offset:] for offset in range(_SHINGLE_WORDS)), strict=False)
    hashes = [zlib.crc32(" ".join(run).encode()) for run in runs]
    return Sketch(frozenset(hashes), frozenset(map(min, *(hashes[offset:] for offset in range(_WINDOW)))))


def may_be_copies(shared_fingerprints: int, fingerprints: int, other_fingerprints: int) -> bool:
    return shared_fingerprints >= _LEAST_SHARED_FINGERPRINTS * min(fingerprints, other_fingerprints)


def are_copies(one: Sketch, other: Sketch) -> bool:
    """Whether most of the shorter text is in the longer."""
    shorter = min(len(one.shingles), len(other.shingles))
    return shorter > 0 and len(one.shingles & other.shingles) >= _LEAST_CONTAINED * shorter


def sentence_id(sentence: str) -> int:
    """Equal for repeats of a long sentence, and 0 for a short one."""
    found = words(sentence)
    return content_id("sentence", *found) if len(found) >= _LONG_SENTENCE_WORDS else 0
