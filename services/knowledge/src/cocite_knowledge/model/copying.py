"""Tell when one text is largely a copy of another.

Shingles: Broder, "On the resemblance and containment of documents", 1997.
Fingerprints: Schleimer, Wilkerson and Aiken, "Winnowing: Local Algorithms for Document Fingerprinting", 2003.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from cocite_knowledge.model.ids import content_id
from cocite_text.folding import words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# One for each word of a shingle. Fingerprints are stored, so these must never change.
_MULTIPLIERS = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93)
_SHINGLE_WORDS = len(_MULTIPLIERS)
_WINDOW = 8  # texts that share 11 words in a row share a fingerprint
_LEAST_CONTAINED = 0.55
_LEAST_CONTAINED_UNDER_ONE_TITLE = 0.2  # an edition may be largely rewritten
_LEAST_SHARED_FINGERPRINTS = 0.15
_LEAST_WORDS = 30  # a shorter text is a copy only if it is the same from end to end, or has the same title
_LEAST_DISTINCTIVE_WORDS = 11
_LONG_SENTENCE_WORDS = 12  # two writers may well arrive at the same shorter one
_LONGEST_FOOTER_WORDS = 250
_LEAST_CONTAINED_ABOVE_A_FOOTER = 0.25
WHOLE_TEXT = 1 << 62
"""Set in the fingerprint that only the same words from end to end have. A shingle's has 32 bits."""
_HAN_OR_KANA = re.compile(r"[\u3041-\u3096\u30a1-\u30ff\u3400-\u9fff]")


@dataclass(frozen=True, slots=True)
class Sketch:
    in_order: "NDArray[np.int64]"
    shingles: "NDArray[np.int64]"
    """Distinct, and sorted."""
    fingerprints: list[int]
    """A sample of the shingles, which overlapping texts draw alike, and one for the whole."""
    title: str


def sketch(passages: Iterable[str], title: str) -> Sketch:
    import numpy as np

    found = list(chain.from_iterable(map(_words, passages)))
    whole, title = [content_id(" ".join(found)) | WHOLE_TEXT] if found else [], " ".join(words(title))
    if not _is_as_long_as(found, _LEAST_WORDS):
        # Its editions are found by their title, and compared by their pairs of words.
        pairs = sorted({content_id(*pair) for pair in pairwise(found)})
        marks = [zlib.crc32(title.encode())] if title and pairs else []
        return Sketch(np.array(whole, np.int64), np.array(pairs or whole, np.int64), marks + whole, title)
    checksums = np.fromiter(map(zlib.crc32, map(str.encode, found)), np.uint64, len(found))
    # Multiply-shift hashing (Dietzfelbinger and others 1997): the high half of a sum of products.
    sums = np.correlate(checksums, np.array(_MULTIPLIERS, np.uint64))
    hashes = (sums >> np.uint64(32)).astype(np.int64)
    shifted = (hashes[step : len(hashes) - _WINDOW + 1 + step] for step in range(_WINDOW))
    sample = _distinct(reduce(np.minimum, shifted)).tolist()
    return Sketch(hashes, _distinct(hashes), sample + whole, title)


def _words(text: str) -> list[str]:
    """Chinese and Japanese have no spaces, so each of their characters stands alone."""
    return words(text if text.isascii() else _HAN_OR_KANA.sub(r" \g<0> ", text))


def _is_as_long_as(found: Sequence[str], word_count: int) -> bool:
    """Two characters of Chinese or Japanese say about as much as a word."""
    return len(found) >= 2 * word_count or len(found) - len(_HAN_OR_KANA.findall("".join(found))) / 2 >= word_count


def _distinct(hashes: "NDArray[np.int64]") -> "NDArray[np.int64]":
    """Sorting is many times faster than the hash table of `np.unique`."""
    import numpy as np

    ordered = np.sort(hashes)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def may_be_copies(shared_fingerprints: int, fingerprints: int, other_fingerprints: int) -> bool:
    return shared_fingerprints >= _LEAST_SHARED_FINGERPRINTS * min(fingerprints, other_fingerprints)


def are_copies(one: Sketch, other: Sketch) -> bool:
    """Whether much of the shorter text is in the longer, unless all that they share is a footer."""
    may_be_rewritten = one.title and one.title == other.title and len(one.in_order) > 1
    least = _LEAST_CONTAINED_UNDER_ONE_TITLE if may_be_rewritten else _LEAST_CONTAINED
    return _share_contained(one.shingles, other.shingles) >= least and not _share_only_a_footer(one, other)


def _share_contained(one: "NDArray[np.int64]", other: "NDArray[np.int64]") -> float:
    shorter, longer = sorted((one, other), key=len)
    [found] = (longer.take(longer.searchsorted(shorter), mode="clip") == shorter).nonzero()
    return len(found) / len(shorter) if len(shorter) else 0.0


def _share_only_a_footer(one: Sketch, other: Sketch) -> bool:
    """Whether they end alike, as under one disclaimer, and each has a text of its own above that."""
    reach = min(len(one.in_order), len(other.in_order), _LONGEST_FOOTER_WORDS)
    differs = one.in_order[::-1][:reach] != other.in_order[::-1][:reach]
    if not (footer := int(differs.argmax())):  # They end differently, or are the same for longer than a footer.
        return False
    bodies = [_distinct(each.in_order[:-footer]) for each in (one, other)]
    return (
        min(map(len, bodies)) >= _LEAST_DISTINCTIVE_WORDS
        and _share_contained(*bodies) < _LEAST_CONTAINED_ABOVE_A_FOOTER
    )


def sentence_id(sentence: str) -> int:
    """Equal for repeats of a long sentence, and 0 for a short one."""
    found = _words(sentence)
    return content_id("sentence", *found) if _is_as_long_as(found, _LONG_SENTENCE_WORDS) else 0
