"""Choosing what to read: the likeliest stretch of each likely document, before a second stretch of any."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cocite_models.reranker import Reranker
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.records import in_context
from cocite_synthesis.model.sources import Quote, Source

_READ_WHOLE = 2  # The first results may answer in other words than the question's, so no part of them is left out.
_MORE_PASSAGES = 6  # Besides each document's best.
_EXCERPT_WORDS = 60
_LEAST_SHARE_OF_BEST_SCORE = 0.5


@dataclass(frozen=True, slots=True)
class Excerpt:
    quote: Quote
    relevance: float
    """The reranker's logit."""


class Overlap:
    """How much of a question a text has. A word counts by its idf among the passages that were found."""

    def __init__(self, question: str, sources: Sequence[Source]) -> None:
        asked = content_terms(question)
        found = Counter(term for source in sources for term in asked & source.terms)
        self._idf = {term: math.log(1 + len(sources) / (1 + found[term])) for term in asked}
        self._total = math.fsum(self._idf.values()) or 1.0

    def share_in(self, text: str) -> float:
        return self.share_among(content_terms(text))

    def share_among(self, terms: Terms) -> float:
        return math.fsum(idf for term, idf in self._idf.items() if term in terms) / self._total


def excerpts_of(
    question: str, overlap: Overlap, sources: Sequence[Source], most_documents: int, reranker: Reranker
) -> list[Excerpt]:
    """The most relevant first."""
    likely = _likely([source for source in sources if source.sentences], most_documents)
    quotes = [
        source.whole if rank < _READ_WHOLE else around(max(source.sentences, key=lambda s: overlap.share_in(s.text)))
        for rank, source in enumerate(likely)
    ]
    return sorted(scored(question, quotes, reranker), key=lambda excerpt: -excerpt.relevance)


def scored(question: str, quotes: Sequence[Quote], reranker: Reranker) -> list[Excerpt]:
    """The search may already have asked the reranker about a whole passage."""
    known = [quote.source.chunk.relevance if quote == quote.source.whole else None for quote in quotes]
    unscored = [_with_titles(quote) for quote, logit in zip(quotes, known, strict=True) if logit is None]
    fresh = iter(reranker.score(question, unscored))
    return [Excerpt(quote, next(fresh) if logit is None else logit) for quote, logit in zip(quotes, known, strict=True)]


def around(sentence: Quote, most_words: int = _EXCERPT_WORDS) -> Quote:
    """The sentence with as many of its neighbours as fit, the one before it first."""
    sentences = sentence.source.sentences
    place = next(index for index, each in enumerate(sentences) if each.end > sentence.start)
    excerpt = sentence
    for step in (-1, 1, 2, -2, 3, -3):
        if 0 <= place + step < len(sentences):
            wider = excerpt.joined(sentences[place + step])
            excerpt = wider if len(wider.text.split()) <= most_words else excerpt
    return excerpt


def _likely(sources: Sequence[Source], most_documents: int) -> list[Source]:
    """In the search's order. A caller's own results have no scores, and are all likely."""
    near = [source for source in sources if source.chunk.score >= _LEAST_SHARE_OF_BEST_SCORE * sources[0].chunk.score]
    best_of_each = {source.chunk.document_id: source for source in reversed(near)}
    chosen = [source for source in near if source in best_of_each.values()][:most_documents]
    return [source for rank, source in enumerate(near) if source in chosen or rank < _MORE_PASSAGES]


def _with_titles(quote: Quote) -> str:
    chunk = quote.source.chunk
    return in_context(chunk.metadata.title, chunk.anchor, " ".join([*quote.source.definitions, quote.text]))
