"""Finding the passages that a text points to by name."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cocite_synthesis.model.analysis import terms, tokens
from cocite_synthesis.search.local.index import Index
from cocite_synthesis.search.local.postings import Rows, idf
from cocite_synthesis.search.names import mention_term, names, subject_terms

# A name that leads to more places than this points nowhere.
_MOST_TARGETS = 30
# A name is fully distinctive when its words together are this rare, compared with a word in one passage.
_DISTINCTIVE_IDF = 0.8


@dataclass(frozen=True)
class Link:
    name: str
    rows: Rows
    strength: float
    """From 0 to 1: how surely the name means any one of these passages."""


def subjects_named(index: Index, text: str, language: str) -> Iterator[Link]:
    """Links to the passages that are about something in the text. A name inside a longer one does not count."""
    words = tokens(text)
    table = subject_terms(words)
    known = index.links.known(table.ravel()).reshape(table.shape)
    reached = 0
    for start, extra in sorted(np.argwhere(known.T).tolist(), key=lambda place: (place[0], -place[1])):
        end = start + extra + 1
        if end > reached and len(rows := index.links.holding([table[extra, start]])[0]):
            reached, name = end, words[start:end]
            if (documents := len(np.unique(index.owners[rows]))) <= _MOST_TARGETS:
                # Any passage of a long document is less surely the one meant than that of a short one.
                spread = documents**0.5 * len(rows) ** 0.1
                yield Link(" ".join(name), rows, _distinctiveness(index, name, language) / spread)


def names_shared(index: Index, text: str, language: str) -> Iterator[Link]:
    """Links to the few other passages that mention a name in the text, which is itself an indexed passage."""
    for name in names(text):
        others = index.links.frequency(term := mention_term(name)) - 1
        if 0 < others <= _MOST_TARGETS:
            strength = _distinctiveness(index, name.split(), language) / others**0.5
            yield Link(name, index.links.holding([term])[0], strength)


def _distinctiveness(index: Index, words: list[str], language: str) -> float:
    size = index.passages.languages.total()
    total = sum(idf(index.passages.words.frequency(term), size) for term in terms(words, language))
    return min(1.0, total / idf(1, size) / _DISTINCTIVE_IDF) ** 2
