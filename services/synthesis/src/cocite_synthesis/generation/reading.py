"""Finding a short answer with the reading model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cocite_models import LocalModels, Reading
from cocite_runtime.calls import checkpoint
from cocite_synthesis.checking.overlap import content_terms
from cocite_synthesis.generation.inquiry import Inquiry
from cocite_synthesis.generation.mentions import with_relative
from cocite_synthesis.generation.questions import restate
from cocite_synthesis.generation.roles import has_roles, in_the_names_of, objection
from cocite_synthesis.sources import Quote, Source


class _Depth(NamedTuple):
    reranked: int
    read: int


_DEPTH = _Depth(reranked=4, read=2)
# The passages most like "Who killed X?" are often about threats and near misses.
_DEPTH_WITH_ROLES = _Depth(reranked=10, read=5)
# In logits of the reranker. Each one that a passage lags behind the best costs its answer several of the reader's.
_COST_OF_LAGGING = 4.0
_SURELY_RELEVANT = 7.0
# In logits of the reader.
_HIGHEST_MARGIN = 16.0
_FIRMLY_NO = -10.0
_BENEFIT = 7.0
_CLOSE_CALL = 4.0
_NEGLIGIBLE = 3e-4
_SHORT_PASSAGE_WORDS = 40
_LONGEST_QUOTE = 500
_EDGES = ' \t\n,;:"“”'


@dataclass(frozen=True, slots=True)
class ShortAnswer:
    value: str
    quote: Quote
    margin: float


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
    found: ShortAnswer | None = None
    objections, margins = [], []
    depth = _DEPTH_WITH_ROLES if has_roles(inquiry) else _DEPTH
    ranked = _by_relevance(inquiry.question, sources[: depth.reranked], models)
    leader: float | None = None
    for relevance, source in ranked[: depth.read]:
        leader = relevance if leader is None else leader
        handicap = _COST_OF_LAGGING * (leader - relevance)
        if _HIGHEST_MARGIN - handicap <= (found.margin if found else least_margin):
            break
        checkpoint()
        [reading] = models.reader.read(in_the_names_of(source.chunk.text, inquiry), [source.chunk.text])
        start, end = with_relative(source.chunk.text, reading.start, reading.end)
        reading = replace(reading, text=source.chunk.text[start:end]) if has_roles(inquiry) else reading
        margin = reading.margin - handicap + _benefit(source, relevance)
        margins.append(margin)
        holders = [quote for quote in source.sentences if quote.start < reading.end and reading.start < quote.end]
        if not holders or not (value := tidied(reading)):
            continue
        quote = holders[0].joined(holders[-1])
        before = next((earlier for earlier in reversed(source.sentences) if earlier.end <= quote.start), None)
        shown = _with_context(inquiry.question, quote, before)
        if not found and abs(margin - least_margin) < _CLOSE_CALL:
            margin += _second_opinion(inquiry.question, value, shown, models)
        if margin <= (found.margin if found else least_margin):
            continue
        if has_roles(inquiry) and (
            reason := objection(inquiry, value, quote.text, before.text if before else "", models.entailment)
        ):
            objections.append(reason)
            leader = leader if found else None  # It led only by its words, so the next does not lag behind it.
            continue
        found = ShortAnswer(value, replace(shown, support=1 / (1 + math.exp(-margin / 2))), margin)
    return found or Refusal(next(iter(objections), ""), is_firm=all(margin < _FIRMLY_NO for margin in margins))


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


def _second_opinion(question: str, value: str, quote: Quote, models: LocalModels) -> float:
    """The entailment model's vote on a close call, in the reader's logits."""
    [inference] = models.entailment.judge([(quote.text, restate(question, value) or f"{question} {value}")])
    odds = max(inference.entailment, _NEGLIGIBLE) / max(1 - inference.entailment, _NEGLIGIBLE)
    return math.log(odds) / 2


def tidied(reading: Reading) -> str:
    value = " ".join(reading.text.strip(_EDGES).split())
    is_abbreviation = value.count(".") > 1 and not value.endswith("..")
    value = value if is_abbreviation else value.rstrip(".")
    if value.count("(") != value.count(")"):
        value = value.strip("() ") if value[0] == "(" or value[-1] == ")" else value + ")" * ("(" in value)
    return value if any(character.isalnum() for character in value) else ""


def _with_context(question: str, quote: Quote, before: Quote | None) -> Quote:
    """Adds the sentence before, if it is what ties the answer to the question: "Roy left. She went to Oslo."."""
    if before is None or quote.end - before.start > _LONGEST_QUOTE:
        return quote
    lacking = content_terms(question) - content_terms(quote.text)
    is_adjacent = not quote.source.chunk.text[before.end : quote.start].strip()
    return before.joined(quote) if is_adjacent and lacking & content_terms(before.text) else quote
