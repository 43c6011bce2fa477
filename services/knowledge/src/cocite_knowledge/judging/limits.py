"""Numeric limits that an axiom states in words. The entailment model cannot compare numbers, so code does."""

import re
from dataclasses import dataclass

from cocite_text.english.cues import is_negative
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import Quantity, QuantityMention, find_quantities, parse_quantity

# The words just before a number, and the signs of (value - number) that they allow.
_COMPARISONS = (
    (r"at least|a minimum of|minimum(?: \w+){0,3} (?:is|of)", {0, 1}),
    (r"at most|up to|within|a maximum of|maximum(?: \w+){0,3} (?:is|of)|capped at|limited to", {-1, 0}),
    (r"(?:more|greater|higher|larger|longer|older|heavier|taller|later) than|above|over|after|exceeds?", {1}),
    (r"(?:less|fewer|lower|smaller|shorter|younger|lighter|earlier) than|below|under|before", {-1}),
)
_FORBIDS = re.compile(r"\b(?:forbidden|prohibited|impossible|invalid|implausible)\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"\b(?:and|but)\b|[.;] ")
_AFTER_THE_DIGITS = re.compile(r"(?<=\d)[^\d.,].*")
_ALL_SIGNS = frozenset({-1, 0, 1})


@dataclass(frozen=True, slots=True)
class Limit:
    bound: Quantity
    allowed: frozenset[int]
    """The signs of (value - bound) that respect it."""

    def admits(self, quantity: Quantity) -> bool | None:
        """None if the two measure different things."""
        if quantity.unit == self.bound.unit:
            return int(quantity.amount.compare(self.bound.amount)) in self.allowed
        if "" in (quantity.unit, self.bound.unit):
            return int(quantity.figure.compare(self.bound.figure)) in self.allowed
        return None


def limits_in(statement: str) -> list[Limit]:
    """The limits of "No kettle costs more than $500" or "Ages are between 0 and 130"; none if it has another form."""
    dates = [date for date in find_dates(statement) if date.period.month]
    mentions = find_quantities(statement, skip=dates)
    if len(mentions) >= 2 and re.search(r"\bbetween $", before := statement[: mentions[-2].start], re.IGNORECASE):
        low, high = _ends_of_range(statement, *mentions[-2:])
        return [] if is_negative(before) else [Limit(low, frozenset({0, 1})), Limit(high, frozenset({-1, 0}))]
    limits = []
    for mention in mentions:
        before = statement[: mention.start].lower()
        allowed = next((signs for words, signs in _COMPARISONS if re.search(rf"\b(?:{words}) $", before)), None)
        if allowed:
            # One "not" governs both limits of "not below 0 or above 100", but it does not reach past an "and".
            clause = _CLAUSE_BREAK.split(before)[-1] + _CLAUSE_BREAK.split(statement[mention.end :])[0]
            is_denied = is_negative(clause) != bool(_FORBIDS.search(clause))
            limits.append(Limit(mention.quantity, _ALL_SIGNS - allowed if is_denied else frozenset(allowed)))
    return limits


def _ends_of_range(statement: str, low: QuantityMention, high: QuantityMention) -> tuple[Quantity, Quantity]:
    """In "between 5 and 10 kg" and "between 2 and 5 million", what follows the second number serves the first too."""
    number = statement[low.start : low.end]
    ending = _AFTER_THE_DIGITS.search(statement, high.start, high.end)
    completed = parse_quantity(number + ending[0]) if ending and number[-1].isdigit() else None
    return completed if completed and completed.amount <= high.quantity.amount else low.quantity, high.quantity
