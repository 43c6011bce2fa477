"""Picking the few sentences that bear most on a question, in a language that the reading model does not know."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cocite_models import LocalModels
from cocite_synthesis.model.analysis import tokens
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.languages import function_words

_MOST_SENTENCES = 3
_MOST_CHARACTERS = 600
_REPEAT = 0.7
_RERANKED = 12

# No answer repeats these. In Latin script they are among a language's function words.
_QUESTION_WORDS = re.compile(
    r"是?(?:为什么|什么时候|什么|哪[里儿个些一]?|谁|多少|如何|怎[么样])|いつ|どこ|だれ|誰|なぜ|何|ですか|ますか"
    r"|(?<!\S)(?:ما|ماذا|لماذا|من|متى|أين|كيف|كم|هل|أي|هو|هي|الذي|التي|кто|что|когда|где|почему|как|сколько"
    r"|क्या|कौन|कब|कहाँ|क्यों|कैसे|कितने|किस)(?![^\s?؟])",
    re.IGNORECASE,
)
_GRAM = 4
_RANK_PENALTY = 0.1
_LEAST_SHARE = 0.25
_NEAR_THE_BEST = 0.5
_LEAST_COSINE = 0.3
# In logits of the reranker.
_LEAST_RELEVANCE = -4.0
_FAR_BEHIND = 5.0


@dataclass(frozen=True, slots=True)
class _Scored:
    score: float
    quote: Quote


def pick_sentences(question: str, language: str, sources: Sequence[Source], models: LocalModels) -> list[Quote]:
    """Sentences that do not repeat each other, in reading order; none if nothing is relevant enough."""
    by_words = _by_words(question, language, sources)
    readable = [scored for scored in by_words if models.reranker.covers(scored.quote.source.language)]
    if readable and models.reranker.covers(language):
        ranked = _by_reranker(question, readable[:_RERANKED], models)
    elif _needs_translation(language, sources, models):
        ranked = _by_meaning(question, by_words, models)
    else:
        best = by_words[0].score if by_words else 0.0
        ranked = [scored for scored in by_words if best >= _LEAST_SHARE and scored.score >= best * _NEAR_THE_BEST]
    return in_reading_order(_distinct([scored.quote for scored in ranked]))


def _needs_translation(language: str, sources: Sequence[Source], models: LocalModels) -> bool:
    """Whether the best passage is in another language than the question, and the embedder knows both."""
    theirs = sources[0].language
    return theirs != language and models.embedder.covers(language) and models.embedder.covers(theirs)


def _by_words(question: str, language: str, sources: Sequence[Source]) -> list[_Scored]:
    """Ranks by the share of the question's letter groups that a sentence has, weighted by their rarity."""
    sentences = [(rank, quote) for rank, source in enumerate(sources) for quote in source.sentences]
    wanted = _grams(_QUESTION_WORDS.sub(" ", question), language)
    shared = [wanted & _grams(quote.text, language) for _, quote in sentences]
    counts = Counter(gram for grams in shared for gram in grams)
    weights = {gram: math.log(1 + len(sentences) / (1 + counts[gram])) for gram in wanted}
    total = math.fsum(weights.values()) or 1.0
    scored = []
    for (rank, quote), grams in zip(sentences, shared, strict=True):
        share = math.fsum(weights[gram] for gram in grams) / total
        scored.append(_Scored(share - _RANK_PENALTY * math.log1p(rank), replace(quote, support=share)))
    return sorted(scored, key=lambda each: -each.score)


def _by_reranker(question: str, candidates: Sequence[_Scored], models: LocalModels) -> list[_Scored]:
    logits = models.reranker.score(question, [_in_context(each.quote) for each in candidates])
    least = max(_LEAST_RELEVANCE, max(logits) - _FAR_BEHIND)
    scored = [
        _Scored(logit, replace(each.quote, support=1 / (1 + math.exp(-logit))))
        for logit, each in zip(logits, candidates, strict=True)
        if logit >= least
    ]
    return sorted(scored, key=lambda each: -each.score)


def _by_meaning(question: str, candidates: Sequence[_Scored], models: LocalModels) -> list[_Scored]:
    """For a question in one language and passages in another, which share no words."""
    quotes = [each.quote for each in candidates if models.embedder.covers(each.quote.source.language)][: 3 * _RERANKED]
    vectors = models.embedder.embed([question, *(quote.text for quote in quotes)])
    cosines = (vectors[1:] @ vectors[0]).tolist()
    scored = [_Scored(cosine, replace(quote, support=cosine)) for cosine, quote in zip(cosines, quotes, strict=True)]
    return sorted((each for each in scored if each.score >= _LEAST_COSINE), key=lambda each: -each.score)


def _in_context(quote: Quote) -> str:
    """A speaker says "I", so the sentence alone would not show whose opinion it is."""
    metadata = quote.source.chunk.metadata
    return f"{metadata.speaker}: {quote.text}" if metadata.speaker else quote.text


def _grams(text: str, language: str) -> frozenset[str]:
    """Overlapping groups of letters, which match across inflections and compounds where stems do not."""
    padded = (f" {token} " for token in tokens(text) if token not in function_words(language))
    return frozenset(word[start : start + _GRAM] for word in padded for start in range(max(1, len(word) - _GRAM + 1)))


def _distinct(quotes: Sequence[Quote]) -> list[Quote]:
    chosen: list[tuple[Quote, Terms]] = []
    room = _MOST_CHARACTERS
    for quote in quotes:
        terms = content_terms(quote.text, quote.source.language)
        repeats = any(len(terms & other) >= _REPEAT * len(terms) for _, other in chosen)
        if not chosen or (len(chosen) < _MOST_SENTENCES and len(quote.text) <= room and not repeats):
            chosen.append((quote, terms))
            room -= len(quote.text)
    return [quote for quote, _ in chosen]


def in_reading_order(quotes: Sequence[Quote]) -> list[Quote]:
    """The best source first, each source's sentences as it has them, and neighbours as one quote."""
    sources = list(dict.fromkeys(quote.source for quote in quotes))
    merged: list[Quote] = []
    for quote in sorted(quotes, key=lambda quote: (sources.index(quote.source), quote.start)):
        last = merged[-1] if merged else None
        if last and last.source is quote.source and quote.source.chunk.text[last.end : quote.start] in ("", " "):
            merged[-1] = last.joined(quote)
        else:
            merged.append(quote)
    return merged
