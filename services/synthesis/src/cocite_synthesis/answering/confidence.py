"""The confidence that a reply and its sides state, once they have been weighed and worded."""

from dataclasses import replace

from cocite_synthesis.model.answers import Answer, Outcome
from cocite_synthesis.model.witnesses import Found, Side
from cocite_text.values.sameness import same_value

UNSCORED = 0.9
"""For what the scorer does not judge: a stored fact, a query on a table, a language model's checked sentences."""


def with_confidence(answer: Answer, found: Found) -> Answer:
    sides = tuple(replace(side, confidence=_of_side(side, found)) for side in answer.sides)
    if answer.outcome is Outcome.NO_ANSWER:
        return replace(answer, sides=sides)
    return replace(answer, sides=sides, confidence=sides[0].confidence if sides else found.confidence or UNSCORED)


def _of_side(side: Side, found: Found) -> float:
    own = (each for each in found.candidates if same_value(each.value, side.value))
    return max((each.probability or each.confidence for each in own), default=UNSCORED)
