"""Finding a short answer with the reading model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cocite_models import LocalModels, Reading
from cocite_runtime.calls import checkpoint
from cocite_synthesis.checking.overlap import content_terms
from cocite_synthesis.generation.inquiry import Inquiry
from cocite_synthesis.generation.roles import has_roles, in_the_names_of, objection
from cocite_synthesis.sources import Quote, Source

_RERANKED = 5
_READ = 3
# In logits of the reranker: a passage this far behind the best is not worth reading.
_FAR_BEHIND = 3.0
_LONGEST_QUOTE = 500
_EDGES = ' \t\n,;:"“”'


@dataclass(frozen=True, slots=True)
class ShortAnswer:
    value: str
    quote: Quote


@dataclass(frozen=True, slots=True)
class Refusal:
    """`objection` is set when there was a candidate, and says why its passage would not do."""

    objection: str = ""


def short_answer(
    inquiry: Inquiry, sources: Sequence[Source], models: LocalModels, least_margin: float
) -> ShortAnswer | Refusal:
    """Reads the likeliest passages, best first, until one of them answers."""
    refusal = Refusal()
    for source in _likeliest(inquiry.question, sources, models):
        checkpoint()
        [reading] = models.reader.read(in_the_names_of(source.chunk.text, inquiry), [source.chunk.text])
        holders = [quote for quote in source.sentences if quote.start < reading.end and reading.start < quote.end]
        value = _tidied(reading)
        if reading.margin < least_margin or not holders or not value:
            continue
        quote = holders[0].joined(holders[-1])
        before = next((earlier for earlier in reversed(source.sentences) if earlier.end <= quote.start), None)
        if has_roles(inquiry) and (
            reason := objection(inquiry, value, quote.text, before.text if before else "", models.entailment)
        ):
            refusal = refusal if refusal.objection else Refusal(reason)
            continue
        quote = _with_context(inquiry.question, quote, before)
        return ShortAnswer(value, replace(quote, support=1 / (1 + math.exp(-reading.margin / 2))))
    return refusal


def _likeliest(question: str, sources: Sequence[Source], models: LocalModels) -> list[Source]:
    candidates = sources[:_RERANKED]
    if len(candidates) == 1:
        return list(candidates)
    scores = models.reranker.score(question, [source.chunk.text for source in candidates])
    ranked = sorted(zip(scores, candidates, strict=True), key=lambda scored: -scored[0])
    return [source for score, source in ranked[:_READ] if score >= ranked[0][0] - _FAR_BEHIND]


def _tidied(reading: Reading) -> str:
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
