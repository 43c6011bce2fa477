"""Finding the words of a passage that answer a question."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from cocite_models.loading import LocalModel

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from tokenizers import Encoding

    from cocite_models.network import Network

_QUESTION_TOKENS = 64
_ANSWER_TOKENS = 30
_OVERLAP_TOKENS = 96


@dataclass(frozen=True)
class Reading:
    """A span of a passage, in code points."""

    start: int
    end: int
    text: str
    margin: float
    """By how much, in logits, the span beats "this passage has no answer". Below zero the model would abstain."""


_NOTHING = Reading(0, 0, "", -math.inf)


class _Window(NamedTuple):
    places: "NDArray[np.int64]"
    """Where each token of the passage starts and ends."""
    margins: "NDArray[np.float32]"
    """For each first and last token."""


class Scan:
    """What the model makes of every span of one passage, so that asking about another span costs no second run."""

    def __init__(self, passage: str, windows: Sequence[_Window]) -> None:
        self._passage = passage
        self._windows = windows

    def best(self, start: int = 0, end: int | None = None) -> Reading:
        """The likeliest span that lies between two offsets."""
        end = len(self._passage) if end is None else end
        readings = (_best_span(self._passage, window, start, end) for window in self._windows)
        return max(readings, key=lambda reading: reading.margin, default=_NOTHING)

    def ranked(self, start: int = 0) -> Iterator[Reading]:
        """Spans from an offset on that do not overlap, likeliest first."""
        gaps = {(start, len(self._passage)): self.best(start)}
        while gaps:
            low, high = max(gaps, key=lambda gap: gaps[gap].margin)
            if (reading := gaps.pop((low, high))) is _NOTHING:
                return
            yield reading
            rest = ((low, reading.start), (reading.end, high))
            gaps |= {gap: self.best(*gap) for gap in rest if gap[0] < gap[1] and gap != (low, high)}


class Reader(LocalModel):
    def read(self, question: str, passages: Sequence[str]) -> list[Reading]:
        """The best span of each passage."""
        return [scan.best() for scan in self.scan([(question, passage) for passage in passages])]

    def scan(self, pairs: Sequence[tuple[str, str]]) -> list[Scan]:
        """For each (question, passage). A passage too long for the model is read in overlapping windows."""
        if not pairs:
            return []
        network = self._network.get()
        stretches = [_windows(network, question, passage) for question, passage in pairs]
        outputs = network.run([encoding for own in stretches for _, encoding in own])
        return [
            Scan(passage, [_scored(offset, encoding, next(outputs)) for offset, encoding in own])
            for (_, passage), own in zip(pairs, stretches, strict=True)
        ]


def _windows(network: "Network", question: str, passage: str) -> list[tuple[int, "Encoding"]]:
    """The question paired with each stretch of the passage, and where that stretch begins."""
    tokenizer = network.tokenizer
    asked = tokenizer.encode(question, add_special_tokens=False).offsets
    if len(asked) > _QUESTION_TOKENS:
        question = question[asked[-_QUESTION_TOKENS][0] :]  # A long question tends to come to its point last.
    windows, offset = [], 0
    while passage[offset:].strip():
        encoding = tokenizer.encode(question, passage[offset:])
        windows.append((offset, encoding))
        if len(encoding) < network.max_tokens:
            break
        starts = [start for (start, _), side in zip(encoding.offsets, encoding.sequence_ids, strict=True) if side == 1]
        offset += max(1, starts[max(len(starts) - _OVERLAP_TOKENS, len(starts) // 2)])
    return windows


def _scored(offset: int, encoding: "Encoding", logits: "NDArray[np.float32]") -> _Window:
    import numpy as np

    inside = np.array([token for token, side in enumerate(encoding.sequence_ids) if side == 1], np.int64)
    margins = np.add.outer(logits[inside, 0], logits[inside, 1]) - logits[0].sum()
    lengths = -np.subtract.outer(inside, inside)
    margins[(lengths < 0) | (lengths >= _ANSWER_TOKENS)] = -np.inf
    return _Window(np.array(encoding.offsets, np.int64)[inside] + offset, margins)


def _best_span(passage: str, window: _Window, low: int, high: int) -> Reading:
    # A token may begin with the space before its word.
    [tokens] = ((window.places[:, 1] > low) & (window.places[:, 1] <= high)).nonzero()
    if not len(tokens):
        return _NOTHING
    margins = window.margins[tokens[0] : tokens[-1] + 1, tokens[0] : tokens[-1] + 1]
    first, last = divmod(int(margins.argmax()), len(margins))
    start, end = int(window.places[tokens[0] + first, 0]), int(window.places[tokens[0] + last, 1])
    # The model sees pieces of words, and may begin or end inside one.
    while start > 0 and passage[start - 1 : start + 1].isalpha():
        start -= 1
    while 0 < end < len(passage) and passage[end - 1 : end + 1].isalpha():
        end += 1
    start += len(passage[start:end]) - len(passage[start:end].lstrip())
    return Reading(start, end, passage[start:end], float(margins[first, last]))
