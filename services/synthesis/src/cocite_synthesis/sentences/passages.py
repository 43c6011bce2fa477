"""Answering in whole sentences: a reason, a view, a decision, or what is said of a topic."""

import math
from collections.abc import Iterable, Sequence
from itertools import takewhile

from cocite_synthesis.checking.checker import Checker
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.speech import is_talk, terms_said
from cocite_synthesis.model.witnesses import Found
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.sentences.excerpts import distinct, in_reading_order
from cocite_synthesis.sentences.ranker import GOES_ON, Ranked, Ranker, has_the_cue, speaker_of, supported
from cocite_text.english.cues import is_negative
from cocite_text.english.kinds import Kind
from cocite_text.folding import words

MOST_SENTENCES = 5
FEWEST_TERMS = 3  # Fewer make a murmur or a heading.
_FAR_BEHIND = 2.5  # In logits: a sentence twelve times less likely than the best would only pad the answer.


class Passages:
    def __init__(self, context: Context, ranker: Ranker, checker: Checker) -> None:
        self._context = context
        self._question = context.question
        self._ranker = ranker
        self._checker = checker

    def find(self, least: float) -> Found:
        """`least` is the probability that the best sentence must have."""
        context, kind = self._context, self._question.kind
        names = context.names_missing_in("")
        if unknown := [name for name in names if context.is_unknown(name) and not self._is_common(name)]:
            return Found(reason=f"no passage that was found names {unknown[0]}")
        ranked = [each for each in self._ranker.ranked if len(terms_said(each.quote)) >= FEWEST_TERMS]
        if not ranked or ranked[0].probability < least or not self._is_on_the_matter(ranked[0].quote):
            return Found()
        close = [each for each in ranked if each.logit >= ranked[0].logit - _FAR_BEHIND]
        chosen = distinct(_with_what_follows(close), MOST_SENTENCES)
        # People seldom say "because" when they talk.
        if kind is Kind.WHY and not any(speaker_of(each) or has_the_cue(kind, each.text) for each in chosen):
            return Found()
        ordered = in_reading_order(chosen)
        if kind is Kind.DECISION:
            ordered.sort(key=place_of, reverse=True)
        missed = math.prod(1 - each.probability for each in close if supported(each) in chosen)
        return Found(sentences=ordered, confidence=1 - missed)

    def _is_common(self, name: str) -> bool:
        return " " in name and all(map(self._context.is_common_word, name.split()))

    def _is_on_the_matter(self, quote: Quote) -> bool:
        """The reranker rates "prices fell" highly for "Why did prices rise?", and passes over a "not"."""
        question = self._question
        topic = [word for word in words(question.topic) if content_terms(word)]
        if question.kind is Kind.YES_OR_NO:  # What it turns on comes last: "Does the ferry allow dogs?"
            return content_terms(" ".join(topic[-1:])) <= quote.source.terms
        if topic and not self._context.overlap.share_in(quote.source.context):
            return False
        if is_talk(quote.source) or not (question.kind is Kind.WHY or question.is_negative):
            return True
        if question.kind is Kind.LIST:
            return is_negative(quote.text)
        inference = self._checker.judge(self._context.as_asked_of(quote), [quote.tied_to(question.text)])
        return inference.contradiction < inference.entailment + inference.neutral


def _with_what_follows(ranked: Sequence[Ranked]) -> Iterable[Quote]:
    """In talk, one sentence raises a matter and the next few deal with it, until somebody asks about another."""
    best = ranked[0].quote
    later = [each for each in best.source.sentences if each.start >= best.end]
    following = [each for each in later[:1] if terms_said(each) and GOES_ON.match(each.text)]
    talk = takewhile(lambda each: is_talk(best.source) and not each.text.endswith("?"), later)
    replies = [each for each in talk if each in following or len(terms_said(each)) >= FEWEST_TERMS][:2]
    return [supported(ranked[0]), *(replies or following), *map(supported, ranked[1:])]


def place_of(quote: Quote) -> tuple[str, str, int]:
    chunk = quote.source.chunk
    return chunk.metadata.date, chunk.document_id, chunk.start
