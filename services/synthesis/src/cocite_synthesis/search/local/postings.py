"""An immutable inverted index over numbered rows, which grows by sharing what it already has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Scores = NDArray[np.float64]
Mask = NDArray[np.bool_]

_PACKED = np.dtype("<u4")
# These two bound the memory and the time that one sort takes.
_ROWS_AT_ONCE = 25_000
_FULL_SEGMENT = 1_500_000
_SAMPLE_STEP = 64
_K1 = 1.2
_B = 0.75


def pack(terms: Sequence[int]) -> bytes:
    """A row's terms as they are stored, with their repeats."""
    return np.array(terms, _PACKED).tobytes()


@dataclass(frozen=True)
class _Segment:
    """`rows[starts[i]:starts[i + 1]]` hold `terms[i]`, each `counts` times."""

    terms: NDArray[np.uint32]
    starts: Rows
    rows: NDArray[np.uint32]
    counts: NDArray[np.uint16]

    @classmethod
    def of(cls, occurrences: NDArray[np.uint64]) -> Self:
        # With the term in the high half and the row in the low, one plain sort does all the grouping.
        occurrences.sort()
        first = _run_starts(occurrences)
        pairs = occurrences[first[:-1]]
        terms = (pairs >> np.uint64(32)).astype(np.uint32)
        starts = _run_starts(terms)
        counts = np.minimum(np.diff(first), np.iinfo(np.uint16).max).astype(np.uint16)
        return cls(terms[starts[:-1]], starts, pairs.astype(np.uint32), counts)

    def occurrences(self) -> NDArray[np.uint64]:
        return np.repeat(_paired(np.repeat(self.terms, np.diff(self.starts)), self.rows), self.counts)

    def places(self, terms: NDArray[np.uint32]) -> tuple[Rows, Mask]:
        places = np.minimum(self.terms.searchsorted(terms), len(self.terms) - 1)
        return places, self.terms[places] == terms


@dataclass(frozen=True)
class Postings:
    """Rows are numbered in the order added. A removed row keeps its number, and counts in no statistic."""

    segments: tuple[_Segment, ...] = ()
    lengths: Rows = field(default_factory=lambda: np.zeros(0, np.intp))
    alive: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    _frequencies: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)

    def changed(self, removed: Mask, added: Sequence[bytes]) -> "Postings":
        lengths = np.fromiter(map(len, added), np.intp, len(added)) // _PACKED.itemsize
        rows = np.arange(len(self.alive), len(self.alive) + len(added), dtype=np.uint32)
        segments = list(self.segments)
        for start in range(0, len(added), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            occurrences = _paired(np.frombuffer(b"".join(added[part]), _PACKED), np.repeat(rows[part], lengths[part]))
            # Until they are full, segments at least halve in size: there are few, and a row is merged only a few times.
            while segments and len(segments[-1].rows) < min(2 * len(occurrences), _FULL_SEGMENT):
                occurrences = np.concatenate([segments.pop().occurrences(), occurrences])
            if len(occurrences):
                segments.append(_Segment.of(occurrences))
        alive = np.concatenate([self.alive & ~removed, np.ones(len(added), np.bool_)])
        return Postings(tuple(segments), np.concatenate([self.lengths, lengths]), alive)

    def known(self, terms: NDArray[np.uint32]) -> Mask:
        """Which terms may have rows: a quick way to pass over the many that have none."""
        found = np.zeros(len(terms), np.bool_)
        for segment in self.segments:
            found |= segment.places(terms)[1]
        return found

    def holding(self, terms: Sequence[int]) -> tuple[Rows, NDArray[np.uint16]]:
        """The live rows that hold one of `terms`, and how often they do."""
        wanted = np.array(terms, np.uint32)
        rows, counts = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint16)]
        for segment in self.segments:
            places, found = segment.places(wanted)
            for place in places[found]:
                span = slice(segment.starts[place], segment.starts[place + 1])
                rows.append(segment.rows[span])
                counts.append(segment.counts[span])
        all_rows, all_counts = np.concatenate(rows, dtype=np.intp), np.concatenate(counts)
        live = slice(None) if self._size == len(self.alive) else self.alive[all_rows]
        return all_rows[live], all_counts[live]

    def frequency(self, term: int) -> int:
        """How many live rows hold the term."""
        if term not in self._frequencies:
            self._frequencies[term] = len(self.holding([term])[0])
        return self._frequencies[term]

    def bm25(self, words: Sequence[Sequence[int]]) -> list[tuple[Rows, Scores]]:
        """For each word, given as its term in each language, the rows that hold it and what it adds to their score.

        The formula is Lucene's (Kamphuis et al. 2020, "Which BM25 Do You Mean?").
        """
        weighed = []
        for terms in words:
            rows, counts = self.holding(terms)
            weights = self._damping[rows]  # Worked on in place: a common word has as many as there are rows.
            weights += counts
            np.divide(counts, weights, out=weights)
            weights *= idf(len(rows), self._size)
            weighed.append((rows, weights))
        return weighed

    def summed(self, weighed: Sequence[tuple[Rows, Scores]]) -> Scores:
        """A score for every row."""
        scores = np.zeros(len(self.alive))
        for rows, weights in weighed:
            np.add.at(scores, rows, weights)
        return scores

    @cached_property
    def _size(self) -> int:
        return int(np.count_nonzero(self.alive))

    @cached_property
    def _damping(self) -> Scores:
        mean_length = max(int(self.lengths.sum(where=self.alive)), 1) / max(self._size, 1)
        return _K1 * (1 - _B + _B / mean_length * self.lengths)


def idf(holders: int, size: int) -> float:
    """Inverse document frequency."""
    return float(np.log1p((size - holders + 0.5) / (holders + 0.5)))


def highest(scores: NDArray[np.floating], count: int, above: float = 0.0) -> Rows:
    """The rows of the `count` best scores above a floor, and any that tie with the last, in no useful order."""
    # What is not among the best of a sample is not among the best of all.
    sample = scores[::_SAMPLE_STEP]
    sample = sample[sample > above]
    rows = np.flatnonzero(scores >= np.partition(sample, -count)[-count] if len(sample) > count else scores > above)
    if len(rows) <= count:
        return rows
    kept = scores[rows]
    best: Rows = rows[kept >= np.partition(kept, -count)[-count]]
    return best


def _paired(terms: NDArray[np.uint32], rows: NDArray[np.uint32]) -> NDArray[np.uint64]:
    pairs = terms.astype(np.uint64)
    pairs <<= np.uint64(32)
    pairs |= rows
    return pairs


def _run_starts(ordered: NDArray[np.unsignedinteger]) -> Rows:
    """Where each run of equal values starts, and then the length."""
    return np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]))
