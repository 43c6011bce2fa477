"""Answering in whole sentences: a reason, a view, a decision, or a summary.

The figures were fitted on questions about public news, interviews and meetings.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from cocite_models import LocalModels
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import is_talk, speaker_at, terms_said
from cocite_synthesis.model.witnesses import Found
from cocite_synthesis.scoring.verifier import Verifier
from cocite_synthesis.sentences.excerpts import Overlap
from cocite_synthesis.sentences.picking import in_reading_order
from cocite_text.english.cues import any_of, gives_a_reason, is_negative
from cocite_text.english.kinds import Kind, holder_in, topic_of
from cocite_text.english.lexicon import PRONOUNS
from cocite_text.english.names import names_in
from cocite_text.folding import words

_RERANKED = 20
_MOST_SENTENCES = 5
_MOST_CHARACTERS = 1100
_FEWEST_TERMS = 3
_REPLIES = 2
_REPEAT = 0.7
_INHERITED = 0.8  # Of the topic's words in the sentence before, which this one may go on about.
_LEAST_OF_THE_TOPIC = 0.3
_SHARE_OF_A_SUBJECT = 0.6  # Of the passages found, in a document that a summary is of.

# In logits of the reranker.
_LEAST_RELEVANCE = -11.0
_FAR_BEHIND = 5.0
_WORTH_OF_RANK = 8.0
_WORTH_OF_RANK_IN_TALK = 32.0  # A spoken sentence says little alone, so its passage counts for more.
_WORTH_OF_THE_TOPIC = 6.0
_WORTH_OF_NEARNESS = 4.0
_NEAR = 3000
_WORTH_OF_THE_HOLDER = 3.0
_WORTH_OF_A_CUE = 2.5
_WORTH_OF_CENTRALITY = 4.0

_GOES_ON = re.compile(r"[\"“']|(?:It|Its|He|She|They|That|This|And|But|So|Because)\b")
_REFERS_BACK = re.compile(rf"^(?:{_GOES_ON.pattern})|\b(?:{any_of(PRONOUNS)}|that|this)\b|: ", re.IGNORECASE)
_DECIDES = re.compile(
    r"\b(?:deci[ds]|agree|approv|accept|reject|resolv|conclu|postpon|defer|vot|will\b)", re.IGNORECASE
)
_ARGUES = re.compile(r"\b(?:would|could|argu|warn|fear|worr|concern)", re.IGNORECASE)
_JUDGES = re.compile(r"[\"“]|\b(?:I|we|said|says|called|told|argued|wrote|asked)\b")


@dataclass(frozen=True, slots=True)
class _Scored:
    score: float
    quote: Quote
    terms: Terms


class Passages:
    def __init__(self, inquiry: Inquiry, kind: Kind, sources: Sequence[Source], models: LocalModels) -> None:
        self._question = inquiry.question
        self._kind = kind
        self._sources = sources
        self._models = models
        self._verifier = Verifier(inquiry, sources, models.entailment)
        self._holder = content_terms(holder_in(inquiry.question)) if kind is not Kind.SUMMARY else frozenset()
        self._topic = topic_of(inquiry.question)
        self._overlap = Overlap(self._topic, sources)

    def find(self) -> Found:
        if self._kind is Kind.SUMMARY and (whole := self._subject_of_a_summary()):
            return Found(sentences=in_reading_order(sorted(self._covering(whole), key=_place)))
        if unknown := [name for name in sorted(self._verifier.unknown_names()) if not self._is_common(name)]:
            return Found(reason=f"no passage that was found names {unknown[0]}")
        ranked = self._ranked()
        if not ranked or not self._is_on_the_topic(ranked[0].quote) or self._says_the_opposite(ranked[0].quote):
            return Found()
        chosen = self._chosen([each for each in ranked if each.score >= ranked[0].score - _FAR_BEHIND])
        # People seldom say "because" when they talk.
        if self._kind is Kind.WHY and not any(_speaker(each) or _explains(each) for each in chosen):
            return Found()
        ordered = in_reading_order(chosen)
        if self._kind is Kind.DECISION:
            ordered.sort(key=_place, reverse=True)
        return Found(sentences=ordered)

    def _is_common(self, name: str) -> bool:
        return " " in name and all(map(self._models.entailment.is_common_word, name.split()))

    def _is_on_the_topic(self, quote: Quote) -> bool:
        topic = [word for word in words(self._topic) if content_terms(word)]
        # What a yes or no turns on comes last: "Does the ferry allow dogs?"
        if self._kind is Kind.YES_OR_NO and topic and not content_terms(topic[-1]) <= quote.source.terms:
            return False
        return not topic or self._overlap.share_in(quote.source.context) >= _LEAST_OF_THE_TOPIC

    def _says_the_opposite(self, quote: Quote) -> bool:
        """The reranker rates "prices fell" highly for "Why did prices rise?", and passes over a "not"."""
        if self._kind is Kind.YES_OR_NO or is_talk(quote.source):
            return False
        if self._kind is Kind.LIST:
            return is_negative(self._question) and not is_negative(quote.text)
        takes_for_granted = self._kind is Kind.WHY or is_negative(self._question)
        return takes_for_granted and self._verifier.is_contradicted_by(quote)

    def _ranked(self) -> list[_Scored]:
        likely = sorted(self._by_words(), key=lambda each: -each.score)[:_RERANKED]
        logits = self._models.reranker.score(self._question, [self._as_told(each.quote) for each in likely])
        scored = [
            _Scored(logit + each.score, replace(each.quote, support=1 / (1 + math.exp(-logit))), each.terms)
            for logit, each in zip(logits, likely, strict=True)
            if logit >= _LEAST_RELEVANCE
        ]
        # Talk of one matter is in one stretch, so a sentence gains by the others that are near it.
        best = max((each.score for each in scored), default=0.0)
        gains = [
            math.fsum(math.exp((o.score - best) / 4) for o in scored if _are_near(each.quote, o.quote))
            for each in scored
        ]
        raised = (
            replace(e, score=e.score + _WORTH_OF_NEARNESS * math.log(gain))
            for e, gain in zip(scored, gains, strict=True)
        )
        return sorted(raised, key=lambda each: -each.score)

    def _by_words(self) -> list[_Scored]:
        found = []
        for source in self._sources:
            inherited = 0.0
            for sentence in source.sentences:
                inherited = max(
                    self._overlap.share_in(sentence.text),
                    _INHERITED * inherited * bool(_REFERS_BACK.search(sentence.text)),
                )
                if len(terms := terms_said(sentence)) >= _FEWEST_TERMS:
                    found.append(_Scored(_WORTH_OF_THE_TOPIC * inherited + self._merit(sentence), sentence, terms))
        return found

    def _merit(self, quote: Quote) -> float:
        """What speaks for a sentence besides its words: its passage's rank, who says it, and its form."""
        by_holder = bool(self._holder & content_terms(f"{_speaker(quote)} {quote.text}"))
        match self._kind:
            case Kind.WHY:
                has_cue = _explains(quote)
            case Kind.DECISION:
                has_cue = _DECIDES.search(quote.text) is not None
            case _:
                has_cue = self._kind is Kind.OPINION and _JUDGES.search(quote.text) is not None
        rank = quote.source.chunk.score / (self._sources[0].chunk.score or 1.0)
        is_a_question = quote.text.endswith("?")
        lag = (1 - rank) * (_WORTH_OF_RANK_IN_TALK if is_talk(quote.source) else _WORTH_OF_RANK)
        return -lag + _WORTH_OF_THE_HOLDER * by_holder + _WORTH_OF_A_CUE * (has_cue - is_a_question)

    def _as_told(self, quote: Quote) -> str:
        """A speaker says "I", so the sentence alone would not show whose view it is."""
        speaker, text = _speaker(quote), (quote.tied_to(self._topic) if _REFERS_BACK.search(quote.text) else quote).text
        return f"{speaker}: {text}" if speaker and not text.startswith(speaker) else text

    def _chosen(self, ranked: Sequence[_Scored]) -> list[Quote]:
        """Sentences that do not repeat each other, each with the next if that goes on from it."""
        chosen: list[_Scored] = []
        room = _MOST_CHARACTERS
        for each in ranked:
            for one in [each, *(_going_on_from(each.quote) if len(chosen) < 2 else ())]:
                repeats = any(len(one.terms & other.terms) >= _REPEAT * len(one.terms) for other in chosen)
                if not chosen or (len(chosen) < _MOST_SENTENCES and len(one.quote.text) <= room and not repeats):
                    chosen.append(one)
                    room -= len(one.quote.text)
        return [each.quote for each in chosen]

    def _subject_of_a_summary(self) -> list[Source]:
        """The passages of the documents that the question names as wholes, by their titles, files or speakers."""
        wanted = content_terms(self._topic)

        def is_named(source: Source) -> bool:
            chunk, speakers = source.chunk, (_speaker(sentence) for sentence in source.sentences)
            names = " ".join([chunk.document_id, chunk.metadata.title, chunk.metadata.organization, *speakers])
            return len(wanted & content_terms(names)) >= _SHARE_OF_A_SUBJECT * len(wanted)

        named = {source.chunk.document_id for source in self._sources if is_named(source)}
        return [source for source in self._sources if source.chunk.document_id in named]

    def _covering(self, sources: Sequence[Source]) -> list[Quote]:
        """SumBasic: the sentences with most of what the passages keep coming back to, and names count double."""
        counts = Counter(term for source in sources for term in content_terms(source.chunk.text))
        names = content_terms(" ".join(name for source in sources for name in names_in(source.chunk.text)))
        worth = {
            term: math.log(count) * (_WORTH_OF_CENTRALITY if term in names else 1) for term, count in counts.items()
        }
        left = [_Scored(0, each, terms_said(each)) for source in sources for each in source.sentences]
        left = [each for each in left if len(each.terms) > _FEWEST_TERMS and not each.quote.text.endswith("?")] or left
        chosen: list[Quote] = []
        room = _MOST_CHARACTERS
        while left and len(chosen) < _MOST_SENTENCES:
            best = max(
                left, key=lambda each: math.fsum(worth.get(t, 0) for t in each.terms) / math.sqrt(len(each.terms) + 8)
            )
            chosen.append(best.quote)
            room -= len(best.quote.text)
            worth = {term: value for term, value in worth.items() if term not in best.terms}
            left = [e for e in left if len(e.quote.text) <= room and len(e.terms & best.terms) < _REPEAT * len(e.terms)]
        return chosen


def _going_on_from(quote: Quote) -> list[_Scored]:
    """In talk, one sentence raises a matter and the next few deal with it, until somebody asks about another."""
    later = [_Scored(0, each, terms_said(each)) for each in quote.source.sentences if each.start >= quote.end]
    following = [each for each in later[:1] if each.terms and _GOES_ON.match(each.quote.text)]
    replies = takewhile(lambda each: is_talk(quote.source) and not each.quote.text.endswith("?"), later)
    return [each for each in replies if each in following or len(each.terms) >= _FEWEST_TERMS][:_REPLIES] or following


def _explains(quote: Quote) -> bool:
    return gives_a_reason(quote.text) or _ARGUES.search(quote.text) is not None


def _are_near(one: Quote, other: Quote) -> bool:
    ours, theirs = one.source.chunk, other.source.chunk
    return ours.document_id == theirs.document_id and abs(ours.start - theirs.start) <= _NEAR


def _place(quote: Quote) -> tuple[str, str, int]:
    chunk = quote.source.chunk
    return chunk.metadata.date, chunk.document_id, chunk.start


def _speaker(quote: Quote) -> str:
    return speaker_at(quote, len(quote.text) - 1)
