"""Relevance, then one link hop: lift the passages that the question names, and those that the best passages name.

"Where was Norvane's founder born?" shares few words with the page about her, but the page on Norvane names her.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cocite_synthesis.model.analysis import tokens
from cocite_synthesis.search.local.fusion import Relevance
from cocite_synthesis.search.local.index import Index
from cocite_synthesis.search.local.links import names_shared, subjects_named
from cocite_synthesis.search.local.postings import Rows
from cocite_synthesis.search.local.queries import Query

Ranking = list[tuple[int, float]]

_LIFT_WHEN_NAMED = 0.3
_SEEDS = 3
# A link pulls its target's score this share of the way up to its seed's: more if the target is about the name than if
# it only mentions it, and more still if it has words of the question that the seed lacks. It never overtakes the seed.
_PULLS = ((subjects_named, 0.7), (names_shared, 0.3))
_PULL_OF_OPEN_WORDS = 1.5
_STRONGEST_PULL = 0.95


class _Hop(NamedTuple):
    seed: int
    target: int
    strength: float
    pull: float


def ranked(index: Index, query: Query, relevance: Relevance, texts_of: Callable[[list[int]], Sequence[str]]) -> Ranking:
    """Rows of passages with their scores, best first."""
    scores = _first_scores(index, query, relevance)
    seeds = [row for row, _ in index.best_first(scores)[:_SEEDS]]
    hops = [
        hop
        for seed, text in zip(seeds, texts_of(seeds), strict=True)
        for hop in _hops(index, query, relevance, seed, text, trust=(scores[seed] / scores[seeds[0]]) ** 1.5)
    ]
    return index.best_first(_pulled(scores, hops, relevance) if hops else scores)


def _first_scores(index: Index, query: Query, relevance: Relevance) -> dict[int, float]:
    lifts: dict[int, float] = {}
    for link in subjects_named(index, query.text, query.language):
        for row in _best_of_each_document(index, relevance, link.rows):
            lifts[row] = max(lifts.get(row, 0.0), _LIFT_WHEN_NAMED * link.strength)
    rows = np.union1d(relevance.candidates, np.array(list(lifts), np.intp))
    return {row: score + lifts.get(row, 0.0) for row, score in relevance.of(rows).items()}


def _hops(index: Index, query: Query, relevance: Relevance, seed: int, text: str, trust: float) -> Iterator[_Hop]:
    question = f" {' '.join(tokens(query.text))} "
    for find, pull in _PULLS:
        for link in find(index, text, str(index.passages.language_of[seed])):
            if f" {link.name} " not in question:  # The question's own names have already had their say.
                elsewhere = link.rows[index.owners[link.rows] != index.owners[seed]]
                for row in _best_of_each_document(index, relevance, elsewhere):
                    yield _Hop(seed, row, trust * link.strength, pull)


def _pulled(scores: dict[int, float], hops: list[_Hop], relevance: Relevance) -> dict[int, float]:
    rows, places = np.unique([(hop.seed, hop.target) for hop in hops], return_inverse=True)
    seed_words, target_words = relevance.by_keyword(rows)[places.reshape(-1, 2).T]
    open_words = np.maximum(target_words - seed_words, 0.0).sum(axis=1)
    before = relevance.of(rows) | scores
    after = dict(before)
    for hop, opened in zip(hops, open_words.tolist(), strict=True):
        pull = min(hop.strength * (hop.pull + _PULL_OF_OPEN_WORDS * opened), _STRONGEST_PULL)
        own = before[hop.target]
        after[hop.target] = max(after[hop.target], own + pull * (before[hop.seed] - own))
    return after


def _best_of_each_document(index: Index, relevance: Relevance, rows: Rows) -> list[int]:
    rows = rows[relevance.allowed[rows]]
    in_order = rows[np.lexsort((index.positions[rows], -relevance.by_words(rows)))][::-1]
    return list(dict(zip(index.owners[in_order].tolist(), in_order.tolist(), strict=True)).values())
