"""What Gold facts must respect, and how a fact fares against it."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from cocite_text.values.value import Value, ValueKind, read_value


@dataclass(frozen=True)
class Rule:
    """Conditions on the objects of one predicate. Bounds and values are kept as the user wrote them."""

    predicate: str
    min: str | None = None
    max: str | None = None
    values: tuple[str, ...] = ()
    pattern: str | None = None


@dataclass(frozen=True)
class Axiom:
    id: str
    statement: str
    category: str = ""
    priority: int = 0
    """Axioms of higher priority are reported first. All must pass, whatever their priority."""
    enabled: bool = True
    rule: Rule | None = None

    @cached_property
    def digest(self) -> str:
        """Differs whenever a judgment by this axiom might."""
        judged = [self.id, asdict(self.rule) if self.rule else self.statement]
        return hashlib.sha256(json.dumps(judged).encode()).hexdigest()[:16]


class Score(NamedTuple):
    value: float
    """From 0, a clear breach, to 1."""
    reasoning: str


Scores = dict[str, Score]
"""By the id of each axiom that concerns a fact."""


class JudgeError(Exception):
    """No judgment could be had. This is never a pass, and it is worth trying again."""


def read_bound(text: str) -> Value | None:
    value = read_value(text)
    return value if value.kind in (ValueKind.NUMBER, ValueKind.DATE, ValueKind.CLOCK) else None


def bounds_problem(least: str, most: str) -> str | None:
    low, high = read_value(least), read_value(most)
    orders = order_against(low, high), order_against(high, low)
    if orders == (None, None):
        return f"min ({least}) and max ({most}) are not of one kind"
    return f"min ({least}) is above max ({most})" if orders[0] == 1 or orders[1] == -1 else None


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> Callable[[str], object]:
    """A test of the whole text. RE2 runs in linear time, so no pattern and no value can make it hang."""
    import re2  # type: ignore[import-untyped]

    options = re2.Options()
    options.log_errors = False
    try:
        matches: Callable[[str], object] = re2.compile(pattern, options).fullmatch
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise ValueError(f"the pattern is not valid RE2, which has no look-around or backreferences: {cause}") from None
    return matches


def order_against(value: Value, bound: Value) -> int | None:
    """-1, 0 or 1 as the value is below, at or above the bound. A bound without a unit is in the value's own."""
    if value.quantity and bound.quantity:
        if not bound.quantity.unit:
            return int(value.quantity.figure.compare(bound.quantity.figure))
        if value.quantity.unit == bound.quantity.unit:
            return int(value.quantity.amount.compare(bound.quantity.amount))
    elif value.period and bound.period:
        return bound.period.precedes(value.period) - value.period.precedes(bound.period)
    elif value.clock and bound.kind is ValueKind.CLOCK:
        return (value.clock > bound.clock) - (value.clock < bound.clock)
    return None
