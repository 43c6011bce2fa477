"""One score from words and meaning."""

from typing import Protocol

import numpy as np

from cocite_synthesis.search.local.index import Index
from cocite_synthesis.search.local.postings import Mask, Rows, Scores, highest
from cocite_synthesis.search.local.queries import Query

_MEANING_SHARE = 0.5
# Below this, a passage that shares no word with the question is not a result.
_LEAST_COSINE = 0.2


class Similarity(Protocol):
    def nearest(self, count: int) -> Rows:
        """The allowed rows nearest to the question, and any that tie with the last."""

    def cosines(self, rows: Rows) -> Scores:
        """NaN for a row without a vector."""


class Relevance:
    """How well each passage matches one question, from 0 to 1.

    Scores are mixed rather than ranks, which keeps the size of a lead (Bruch et al. 2023, "An Analysis of Fusion
    Functions for Hybrid Retrieval").
    """

    def __init__(self, index: Index, query: Query, allowed: Mask, similarity: Similarity | None, depth: int) -> None:
        self.allowed = allowed
        self._similarity = similarity
        self._keywords = index.passages.words.bm25(query.terms_in(index.passages.languages))
        self._bm25 = index.passages.words.summed(self._keywords)
        self._bm25[~allowed] = 0.0
        self.candidates = highest(self._bm25, depth)
        self._best_bm25 = float(self._bm25[self.candidates].max(initial=0.0)) or 1.0
        self._best_cosine = _LEAST_COSINE
        if similarity:
            nearest = similarity.nearest(depth)
            cosines = similarity.cosines(nearest)
            self._best_cosine = float(cosines.max(initial=_LEAST_COSINE))
            self.candidates = np.union1d(self.candidates, nearest[cosines >= _LEAST_COSINE])

    def by_words(self, rows: Rows) -> Scores:
        return self._bm25[rows] / self._best_bm25

    def of(self, rows: Rows) -> dict[int, float]:
        scores = words = self.by_words(rows)
        if self._similarity:
            meaning = np.maximum(self._similarity.cosines(rows), 0.0) / self._best_cosine
            # A passage that has no vector, yet or ever, is judged by its words alone.
            scores = np.where(np.isnan(meaning), words, (1 - _MEANING_SHARE) * words + _MEANING_SHARE * meaning)
        return dict(zip(rows.tolist(), scores.tolist(), strict=True))

    def by_keyword(self, rows: Rows) -> Scores:
        """A table of what each keyword (across) adds to `by_words` for each of these ascending rows (down)."""
        wanted = np.zeros(len(self.allowed), np.bool_)
        wanted[rows] = True
        table = np.zeros((len(rows), len(self._keywords)))
        for column, (holders, weights) in enumerate(self._keywords):
            held = np.flatnonzero(wanted[holders])
            table[rows.searchsorted(holders[held]), column] = weights[held]
        return table / self._best_bm25
