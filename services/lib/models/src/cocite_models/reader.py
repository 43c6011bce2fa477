"""Finding the words of a passage that answer a question."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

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
    """The best span of a passage, in code points."""

    start: int
    end: int
    text: str
    margin: float
    """By how much, in logits, the span beats "this passage has no answer". Below zero the model would abstain."""


_NOTHING = Reading(0, 0, "", -math.inf)


class Reader(LocalModel):
    def read(self, question: str, passages: Sequence[str]) -> list[Reading]:
        """One reading for each passage. A passage too long for the model is read in overlapping windows."""
        if not passages:
            return []
        network = self._network.get()
        windows = [
            (number, offset, encoding)
            for number, passage in enumerate(passages)
            for offset, encoding in _windows(network, question, passage)
        ]
        best = [_NOTHING] * len(passages)
        outputs = network.run([encoding for _, _, encoding in windows])
        for (number, offset, encoding), logits in zip(windows, outputs, strict=True):
            reading = _best_span(passages[number], offset, encoding, logits)
            if reading.margin > best[number].margin:
                best[number] = reading
        return best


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


def _best_span(passage: str, offset: int, encoding: "Encoding", logits: "NDArray[np.float32]") -> Reading:
    import numpy as np

    inside = [token for token, side in enumerate(encoding.sequence_ids) if side == 1]
    if not inside:
        return _NOTHING
    scores = np.add.outer(logits[inside, 0], logits[inside, 1])
    lengths = -np.subtract.outer(inside, inside)
    scores[(lengths < 0) | (lengths >= _ANSWER_TOKENS)] = -np.inf
    first, last = divmod(int(scores.argmax()), len(inside))
    offsets = encoding.offsets
    start, end = offset + offsets[inside[first]][0], offset + offsets[inside[last]][1]
    # The model sees pieces of words, and may begin or end inside one.
    while start > 0 and passage[start - 1 : start + 1].isalpha():
        start -= 1
    while 0 < end < len(passage) and passage[end - 1 : end + 1].isalpha():
        end += 1
    start += len(passage[start:end]) - len(passage[start:end].lstrip())
    return Reading(start, end, passage[start:end], float(scores[first, last] - logits[0].sum()))
