"""Picking the few sentences that bear most on a question, in a language that the reading model does not know."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cocite_models import LocalModels
from cocite_synthesis.model.analysis import tokens
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.sentences.excerpts import distinct, in_reading_order
from cocite_text.languages import function_words

_MOST_SENTENCES = 3
_MOST_CHARACTERS = 600
_MOST_PASSAGES = 10
_MOST_EMBEDDED = 36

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


@dataclass(frozen=True, slots=True)
class _Scored:
    score: float
    quote: Quote


def pick_sentences(question: str, language: str, sources: Sequence[Source], models: LocalModels) -> list[Quote]:
    """Sentences that do not repeat each other, in reading order; none if nothing is relevant enough."""
    by_words = _by_words(question, language, sources)
    if _needs_translation(language, sources, models):
        ranked = _by_meaning(question, by_words, models)
    else:
        best = by_words[0].score if by_words else 0.0
        ranked = [scored for scored in by_words if best >= _LEAST_SHARE and scored.score >= best * _NEAR_THE_BEST]
    return in_reading_order(distinct((scored.quote for scored in ranked), _MOST_SENTENCES, _MOST_CHARACTERS))


def _needs_translation(language: str, sources: Sequence[Source], models: LocalModels) -> bool:
    """Whether the best passage is in another language than the question, and the embedder knows both."""
    theirs = sources[0].language
    return theirs != language and models.embedder.covers(language) and models.embedder.covers(theirs)


def _by_words(question: str, language: str, sources: Sequence[Source]) -> list[_Scored]:
    """Ranks by the share of the question's letter groups that a sentence has, weighted by their rarity."""
    sentences = [(rank, quote) for rank, source in enumerate(sources[:_MOST_PASSAGES]) for quote in source.sentences]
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


def _by_meaning(question: str, candidates: Sequence[_Scored], models: LocalModels) -> list[_Scored]:
    """For a question in one language and passages in another, which share no words."""
    quotes = [each.quote for each in candidates if models.embedder.covers(each.quote.source.language)][:_MOST_EMBEDDED]
    vectors = models.embedder.embed([question, *(quote.text for quote in quotes)])
    cosines = (vectors[1:] @ vectors[0]).tolist()
    scored = [_Scored(cosine, replace(quote, support=cosine)) for cosine, quote in zip(cosines, quotes, strict=True)]
    return sorted((each for each in scored if each.score >= _LEAST_COSINE), key=lambda each: -each.score)


def _grams(text: str, language: str) -> frozenset[str]:
    """Overlapping groups of letters, which match across inflections and compounds where stems do not."""
    padded = (f" {token} " for token in tokens(text) if token not in function_words(language))
    return frozenset(word[start : start + _GRAM] for word in padded for start in range(max(1, len(word) - _GRAM + 1)))
