"""How alike two statements are, from 0 to 1: the product of how alike their subjects, predicates and objects are."""

import math
from collections.abc import Iterable, Sequence

from cocite_knowledge.comparing.parsed import End, Parsed
from cocite_knowledge.comparing.predicates import likeness
from cocite_knowledge.comparing.verbalising import cannot_agree
from cocite_knowledge.weighing.timeline import overlap
from cocite_models import LocalModels
from cocite_text.english.tokens import in_words

_Texts = tuple[str, str]


def similarities(models: LocalModels, wanted: Parsed, candidates: Sequence[Parsed], threshold: float) -> list[float]:
    """A score for each candidate, or 0 if it is below `threshold`. Opposites, negations and other numbers score 0."""
    pairs = [_aligned(wanted, candidate) for candidate in candidates]
    ends = [_differing_ends(*pair) for pair in pairs]
    cosines = _cosines(models, (texts for differing in ends for texts in differing or ()))
    scores = [0.0 if differing is None else math.prod(cosines[texts] for texts in differing) for differing in ends]

    reworded = {
        index: (in_words(one.statement.predicate), in_words(other.statement.predicate))
        for index, (one, other) in enumerate(pairs)
        if scores[index] >= threshold and one.relation.name != other.relation.name
    }
    predicates = sorted({texts for texts in reworded.values() if not cannot_agree(*texts)})
    cosines = _cosines(models, predicates)
    entailments = dict(zip(predicates, likeness(models, predicates), strict=True))
    for index, texts in reworded.items():
        scores[index] *= max(cosines.get(texts, 0.0), entailments.get(texts, 0.0))
    return [round(score, 4) if score >= threshold else 0.0 for score in scores]


def _aligned(one: Parsed, other: Parsed) -> tuple[Parsed, Parsed]:
    if one.relation.name != other.relation.name:
        return one.as_written(), other.as_written()
    is_crossed = one.subject.is_same(other.object) or one.object.is_same(other.subject)
    return one, other.turned() if one.relation.symmetric and is_crossed else other


def _differing_ends(one: Parsed, other: Parsed) -> list[_Texts] | None:
    """The ends that are not the same, or None if the two statements cannot be alike."""
    if one.is_opposite_of(other) or one.negated != other.negated:
        return None
    if not overlap(one.statement.time, other.statement.time):
        return None
    ends = ((one.subject, other.subject), (one.object, other.object))
    differing = [(ours, theirs) for ours, theirs in ends if not ours.is_same(theirs)]
    if not all(_may_be_alike(*pair) for pair in differing):
        return None
    return [(ours.text, theirs.text) for ours, theirs in differing]


def _may_be_alike(one: End, other: End) -> bool:
    return one.is_text and other.is_text and not cannot_agree(one.text, other.text)


def _cosines(models: LocalModels, pairs: Iterable[_Texts]) -> dict[_Texts, float]:
    distinct = set(pairs)
    texts = sorted({text for pair in distinct for text in pair})
    vectors = dict(zip(texts, models.embedder.embed(texts), strict=True)) if texts else {}
    return {(one, other): min(1.0, max(0.0, float(vectors[one] @ vectors[other]))) for one, other in distinct}
