"""Finding a short answer with the reading model."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cocite_models import LocalModels
from cocite_runtime.calls import checkpoint
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.verifying.mentions import with_relative
from cocite_synthesis.verifying.roles import has_roles, in_the_names_of, is_told_near, objection
from cocite_synthesis.verifying.tellings import sentence_before
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.questions import asks_why, restate


class _Depth(NamedTuple):
    reranked: int
    read: int


_DEPTH = _Depth(reranked=4, read=2)
# The passages most like "Who killed X?" are often about threats and near misses.
_DEPTH_WITH_ROLES = _Depth(reranked=10, read=5)

# Margins, in logits of the reader.
_HIGHEST_MARGIN = 16.0
_FIRMLY_NO = -10.0
_CLOSE_CALL = 4.0
_COST_OF_LAGGING = 4.0  # For each logit by which the reranker puts a passage behind the best.
_BENEFIT = 7.0

_SURELY_RELEVANT = 7.0
_SHORT_PASSAGE_WORDS = 40
_NEGLIGIBLE = 3e-4
_LONGEST_QUOTE = 500
_EDGES = ' \t\n,;:"“”'


@dataclass(frozen=True, slots=True)
class ShortAnswer:
    """`sentence` holds `value`, and follows `before`."""

    value: str
    sentence: Quote
    before: Quote | None
    margin: float

    def quote(self, question: str) -> Quote:
        """The sentence, with the one before if that is what ties it to the question: "Rask left. She went to Oslo."."""
        quote, before = replace(self.sentence, support=1 / (1 + math.exp(-self.margin / 2))), self.before
        if before is None or quote.end - before.start > _LONGEST_QUOTE:
            return quote
        lacking = content_terms(question) - content_terms(quote.text)
        is_adjacent = not quote.source.chunk.text[before.end : quote.start].strip()
        return before.joined(quote) if is_adjacent and lacking & content_terms(before.text) else quote


@dataclass(frozen=True, slots=True)
class Refusal:
    objection: str = ""
    """Why the passage of the best candidate would not do, if there was a candidate."""
    is_firm: bool = True
    """The reader saw nothing close to an answer."""


def short_answer(
    inquiry: Inquiry, sources: Sequence[Source], models: LocalModels, least_margin: float
) -> ShortAnswer | Refusal:
    """Reads the likeliest passages, best first, for as long as one of them might give a better answer."""
    depth = _DEPTH_WITH_ROLES if has_roles(inquiry) else _DEPTH
    best: ShortAnswer | None = None
    refusal = Refusal()
    leader: float | None = None
    for relevance, source in _by_relevance(inquiry.question, sources[: depth.reranked], models)[: depth.read]:
        leader = relevance if leader is None else leader
        handicap = _COST_OF_LAGGING * (leader - relevance)
        to_beat = best.margin if best else least_margin
        if _HIGHEST_MARGIN - handicap <= to_beat:
            break
        checkpoint()
        candidate = _candidate(inquiry, source, models, bonus=_benefit(source, relevance) - handicap)
        if candidate is None or candidate.margin < _FIRMLY_NO:
            continue
        refusal = replace(refusal, is_firm=False)
        if best is None and abs(candidate.margin - least_margin) < _CLOSE_CALL:
            candidate = _with_second_opinion(inquiry.question, candidate, models)
        if candidate.margin <= to_beat:
            continue
        if reason := _objection_to(candidate, inquiry, models):
            refusal = replace(refusal, objection=refusal.objection or reason)
            leader = leader if best else None  # It led only by its words, so the next does not lag behind it.
        else:
            best = candidate
    return best or refusal


def _candidate(inquiry: Inquiry, source: Source, models: LocalModels, bonus: float) -> ShortAnswer | None:
    text = source.chunk.text
    [reading] = models.reader.read(in_the_names_of(text, inquiry), [text])
    start, end = with_relative(text, reading.start, reading.end) if has_roles(inquiry) else (reading.start, reading.end)
    holders = [quote for quote in source.sentences if quote.start < end and start < quote.end]
    if not holders or not (value := tidied(text[start:end])):
        return None
    return ShortAnswer(value, holders[0].joined(holders[-1]), sentence_before(holders[0]), reading.margin + bonus)


def _objection_to(candidate: ShortAnswer, inquiry: Inquiry, models: LocalModels) -> str:
    before = candidate.before.text if candidate.before else ""
    if asks_why(inquiry.question) and not gives_a_reason(candidate.sentence.text, candidate.value):
        # A reason needs no such word where it follows the event: "The mill closed. Demand had collapsed."
        asked = content_terms(inquiry.question)
        if len(asked & content_terms(before)) <= len(asked & content_terms(candidate.sentence.text)):
            return "it gives no reason"
    if inquiry.premise and not is_told_near(inquiry.premise, candidate.sentence, models.entailment):
        return "it does not say that this happened"
    if not has_roles(inquiry):
        return ""
    return objection(inquiry, candidate.value, candidate.sentence.text, before, models.entailment)


def _by_relevance(question: str, sources: Sequence[Source], models: LocalModels) -> list[tuple[float, Source]]:
    """The search may already have asked the reranker about some of them."""
    unscored = [source.chunk.in_context for source in sources if source.chunk.relevance is None]
    fresh = iter(models.reranker.score(question, unscored))
    scores = [next(fresh) if source.chunk.relevance is None else source.chunk.relevance for source in sources]
    return sorted(zip(scores, sources, strict=True), key=lambda scored: -scored[0])


def _benefit(source: Source, relevance: float) -> float:
    """The reader was trained on paragraphs and doubts a line or two, so there the reranker may vouch for it."""
    is_short = len(source.chunk.text.split()) <= _SHORT_PASSAGE_WORDS
    return _BENEFIT if is_short and relevance >= _SURELY_RELEVANT else 0.0


def _with_second_opinion(question: str, candidate: ShortAnswer, models: LocalModels) -> ShortAnswer:
    """Lets the entailment model tip a close call, by at most as much as makes it close."""
    statement = restate(question, candidate.value) or f"{question} {candidate.value}"
    [inference] = models.entailment.judge([(candidate.quote(question).text, statement)])
    odds = max(inference.entailment, _NEGLIGIBLE) / max(1 - inference.entailment, _NEGLIGIBLE)
    return replace(candidate, margin=candidate.margin + math.log(odds) / 2)


def tidied(span: str) -> str:
    """A span without the punctuation that the reader took in with it. Empty if that is all there is."""
    value = " ".join(span.strip(_EDGES).split())
    is_abbreviation = re.search(r"\b\w\.\w\.\Z", value) is not None
    value = value if is_abbreviation else value.rstrip(".")
    if value.count("(") > value.count(")"):
        value = value[1:] if value.startswith("(") else f"{value})"
    elif value.count("(") < value.count(")"):
        value = value.removesuffix(")")
    return value if any(character.isalnum() for character in value) else ""
