"""What people have decided between values that were read from passages, and that no stored conflict holds.

A decision is stored for each two rival readings. It applies wherever those two meet again, whatever the question.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations, product

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.records import Decision, Status, Strategy
from cocite_knowledge.weighing.answers import Answer
from cocite_text.english.names import name_key, without_titles
from cocite_text.folding import words
from cocite_text.sentences import sentences
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import find_quantities


def reading_id(source_id: int, quote: str, value: str) -> int:
    """Equal for "48" and "48 pages", and for a quote with or without the sentence before it."""
    parts = sentences(quote) or [quote]
    sentence = next((each for each in parts if value in each), parts[-1])
    dates = find_dates(value)
    figures = [each.quantity.figure.normalize() for each in find_quantities(value, skip=dates)]
    key = [*(each.period for each in dates), *figures] or [name_key(without_titles(value))]
    return content_id("reading", source_id, words(sentence), *key)


def pairs_between(sides: Sequence[Set[int]]) -> dict[int, frozenset[int]]:
    """Each two readings of different sides, by the id under which a decision on them is stored."""
    return {_pair_id(*pair): frozenset(pair) for two in combinations(sides, 2) for pair in product(*two)}


def decisions_between(sides: Sequence[Set[int]], kept: Set[int], reasoning: str, now: float) -> dict[int, Decision]:
    """There is none on a pair of which neither is kept."""
    pairs = pairs_between(sides).items()
    return {own: Decision(Strategy.MANUAL, pair & kept, reasoning, now) for own, pair in pairs if pair & kept}


def chosen(answers: Sequence[Answer], decisions: Mapping[int, Decision]) -> dict[Answer, Status]:
    """The answers that a person has overruled, or has let stand beside each other."""
    statuses: dict[Answer, Status] = {}
    readings = {answer: set(_readings(answer)) for answer in answers} if decisions else {}
    for one, other in combinations(readings, 2):
        for pair in product(readings[one], readings[other]):
            if decision := decisions.get(_pair_id(*pair)):
                lost = [answer for answer, own in zip((one, other), pair, strict=True) if own not in decision.kept]
                statuses |= (
                    dict.fromkeys(lost, Status.OVERRULED) if lost else dict.fromkeys((one, other), Status.ACCEPTED)
                )
    return statuses


def _readings(answer: Answer) -> Iterator[int]:
    for testimony in answer.testimonies:
        yield from (reading_id(each.source_id, each.quote, testimony.value) for each in testimony.claims if each.quote)


def _pair_id(*readings: int) -> int:
    return content_id("readings", *sorted(readings))
