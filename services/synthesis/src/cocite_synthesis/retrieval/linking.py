"""The link hop: lift the passages that the question names, and those that the best passages name.

"Where was the founder of Norvane born?" shares few words with the page about that founder, but Norvane's page names her.
"""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from cocite_synthesis.retrieval.analysis import terms, tokens
from cocite_synthesis.retrieval.fusion import Relevance
from cocite_synthesis.retrieval.index import Index
from cocite_synthesis.retrieval.names import mention_term, names, phrases
from cocite_synthesis.retrieval.postings import Rows, highest, rarity
from cocite_synthesis.retrieval.queries import Query

Ranking = list[tuple[int, float]]
P = dict(
    named=0.3,
    seeds=4,
    fall=3.0,
    about=0.3,
    mention=0.1,
    rest=0.5,
    cap=0.98,
    decay=0.5,
    mdecay=0.5,
    rare=0.7,
    lower=0.3,
    most=30,
    own=1.0,
    temp=0.15,
)


def ranked(index: Index, query: Query, relevance: Relevance, texts_of: Callable[[list[int]], Sequence[str]]) -> Ranking:
    scores = dict(zip(relevance.candidates.tolist(), relevance.of(relevance.candidates).tolist(), strict=True))
    lifts: dict[int, float] = {}
    asked = set()
    for name, rows, strength in _subjects_in(index, query.text, query.language):
        asked.add(name)
        rows = rows[relevance.allowed[rows]]
        for row in rows[highest(relevance.by_words[rows], 20, -1)].tolist():
            lifts[row] = max(lifts.get(row, 0), P["named"] * strength / len(rows) ** P["decay"])
    _fill(scores, relevance, lifts)
    first = {row: score + lifts.get(row, 0) for row, score in scores.items()}
    seeds = index.best_first(first, first.values())[: int(P["seeds"])]
    if not seeds:
        return []
    top = seeds[0][1]
    question = f" {' '.join(tokens(query.text))} "
    hops: dict[int, list[tuple[float, float]]] = {}
    for (seed, seed_score), text in zip(seeds, texts_of([row for row, _ in seeds]), strict=True):
        weight = math.exp((seed_score - top) / P["temp"] / top)
        rest = relevance.beyond(seed)
        language = str(index.passages.language_of[seed])
        links = [(n, r, s / len(r) ** P["decay"], P["about"]) for n, r, s in _subjects_in(index, text, language)]
        for name in names(text):
            rows = index.links.holding([mention_term(name)])[0]
            if 1 < len(rows) <= P["most"]:
                links.append(
                    (
                        name,
                        rows,
                        _distinctiveness(index, name.split(), language) / (len(rows) - 1) ** P["mdecay"],
                        P["mention"],
                    )
                )
        for name, rows, strength, base in links:
            if f" {name} " in question:
                continue
            rows = rows[relevance.allowed[rows] & (index.owners[rows] != index.owners[seed])]
            for row in rows[highest(rest[rows], 20, -1)].tolist():
                hops.setdefault(row, []).append((weight * strength * (base + P["rest"] * rest[row]), seed_score))
    _fill(scores, relevance, hops)
    final = {}
    for row, score in scores.items():
        own = score + lifts.get(row, 0)
        final[row] = max([own] + [min(own + lift, cap * P["cap"]) for lift, cap in hops.get(row, ())])
    return index.best_first(final, final.values())


def _fill(scores, relevance, rows):
    missing = np.array([row for row in rows if row not in scores], np.intp)
    scores.update(zip(missing.tolist(), relevance.of(missing).tolist(), strict=True))


def _subjects_in(index: Index, text: str, language: str) -> Iterator[tuple[str, Rows, float]]:
    words = tokens(text)
    every = list(phrases(words))
    known = [every[place] for place in np.flatnonzero(index.links.known([phrase.term for phrase in every]))]
    found = [(phrase, rows) for phrase in known if len(rows := index.links.holding([phrase.term])[0])]
    capitalised = set(" ".join(names(text)).split())
    for phrase, rows in found:
        if any(o.start <= phrase.start and phrase.end <= o.end and o != phrase for o, _ in found):
            continue
        part = words[phrase.start : phrase.end]
        strength = _distinctiveness(index, part, language)
        if capitalised and capitalised.isdisjoint(part):
            strength *= P["lower"]
        yield " ".join(part), rows, strength


def _distinctiveness(index: Index, words: list[str], language: str) -> float:
    postings = index.passages.words
    size = index.passages.languages.total()
    total = sum(rarity(len(postings.holding([term])[0]), size) for term in terms(words, language))
    return min(1.0, total / rarity(1, size) / P["rare"]) ** 2
