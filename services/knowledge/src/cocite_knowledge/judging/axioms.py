"""What Gold facts must respect, and how a fact fares against it."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import NamedTuple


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
