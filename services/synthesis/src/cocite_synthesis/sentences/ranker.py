"""The one ranking of English sentences: for what to read, for an answer in sentences, and for what comes nearest."""

import math
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property

from cocite_models.reranker import Reranker
from cocite_synthesis.checking.places import places_of_amounts
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at, terms_said
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.scoring.scorer import Features, Logistic, sigmoid
from cocite_text.english.cues import any_of, gives_a_reason
from cocite_text.english.kinds import Kind
from cocite_text.english.lexicon import PRONOUNS
from cocite_text.english.questions import Wanted
from cocite_text.values.dates import find_dates

_RERANKED = 18  # The reranker's budget for one question.

GOES_ON = re.compile(r"[\"“']|(?:It|Its|He|She|They|That|This|And|But|So|Because)\b")
_REFERS_BACK = re.compile(rf"^(?:{GOES_ON.pattern})|\b(?:{any_of(PRONOUNS)}|that|this)\b|: ", re.IGNORECASE)
_ARGUES = re.compile(r"\b(?:would|could|argu|warn|fear|worr|concern)", re.IGNORECASE)
_CUES = {
    Kind.DECISION: re.compile(r"(?i)\b(?:deci[ds]|agree|approv|accept|reject|resolv|conclu|postpon|defer|vot|will\b)"),
    Kind.OPINION: re.compile(r"[\"“]|\b(?:I|we|said|says|called|told|argued|wrote|asked)\b"),
}


@dataclass(frozen=True, slots=True)
class Ranked:
    quote: Quote
    features: Features
    logit: float

    @property
    def probability(self) -> float:
        return sigmoid(self.logit)


class Ranker:
    """Ranks for one question, and asks the reranker about no sentence twice."""

    def __init__(self, context: Context, reranker: Reranker, model: Logistic) -> None:
        self._context = context
        self._question = context.question
        self._reranker = reranker
        self._model = model
        self.by_words = cache(self._by_words)
        self._reranked: dict[Quote, Ranked] = {}

    @cached_property
    def ranked(self) -> list[Ranked]:
        """The likeliest by their words, in the order of all their features."""
        sentences = (each for source in self._context.sources for each in source.sentences if terms_said(each))
        likely = sorted(sentences, key=lambda each: -self.by_words(each).logit)[:_RERANKED]
        return sorted(self.reranked(likely), key=lambda each: -each.logit)

    def best_of(self, source: Source) -> Quote | None:
        """A passage's likeliest sentence, by its words."""
        return max(filter(terms_said, source.sentences), key=lambda each: self.by_words(each).logit, default=None)

    def reranked(self, sentences: list[Quote]) -> list[Ranked]:
        fresh = [each for each in sentences if each not in self._reranked]
        logits = self._reranker.score(self._question.text, list(map(self._as_told, fresh)))
        for sentence, logit in zip(fresh, logits, strict=True):
            features = {**self.by_words(sentence).features, "relevance": logit}
            self._reranked[sentence] = Ranked(sentence, features, self._model.logit(features))
        return [self._reranked[each] for each in sentences]

    def _by_words(self, sentence: Quote) -> Ranked:
        question, overlap, text = self._question, self._context.overlap, sentence.text
        terms = terms_said(sentence)
        features = {
            "search_lag": self._search_lag(sentence.source),
            "words_in_sentence": overlap.share_among(terms),
            "new_words": math.log1p(len(terms - question.terms)),
            "is_a_question": text.endswith("?"),
            "by_the_holder": bool(
                question.holder and question.holder & content_terms(f"{speaker_of(sentence)} {text}")
            ),
            "has_the_cue": has_the_cue(question.kind, text),
            "lacks_the_kind": _lacks(question.wanted, text),
            "has_the_years": self._context.time.years_matched_in(text),
        }
        return Ranked(sentence, features, self._model.logit(features))

    def _search_lag(self, source: Source) -> float:
        """A caller's own results have no scores, and then none lags."""
        best = self._context.sources[0].chunk.score
        return max(1 - source.chunk.score / best, 0) if best else 0.0

    def _as_told(self, sentence: Quote) -> str:
        """With its title and its speaker, who says "I", and with the sentence that it refers back to."""
        told = sentence.tied_to(self._question.topic) if _REFERS_BACK.search(sentence.text) else sentence
        lead_in, speaker = sentence.source.lead_in, speaker_of(sentence)
        return lead_in + (f"{speaker}: " if speaker not in lead_in + told.text else "") + told.text


def has_the_cue(kind: Kind, text: str) -> bool:
    """Whether a sentence has the form of a reason, a decision or a view, if one is asked for."""
    if kind is Kind.WHY:
        return gives_a_reason(text) or _ARGUES.search(text) is not None
    return kind in _CUES and _CUES[kind].search(text) is not None


def speaker_of(sentence: Quote) -> str:
    return speaker_at(sentence, len(sentence.text) - 1)


def supported(ranked: Ranked) -> Quote:
    return replace(ranked.quote, support=ranked.probability)


def _lacks(wanted: Wanted, text: str) -> bool:
    if wanted is Wanted.TIME:
        return not (find_dates(text) or re.search(r"\d|day\b", text))
    return wanted is Wanted.NUMBER and not places_of_amounts(text)
