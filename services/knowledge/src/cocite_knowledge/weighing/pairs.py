"""Weigh two lone statements about one thing, as the store would if two sources made them."""

from dataclasses import replace
from typing import NamedTuple

from cocite_knowledge.model.ids import entity_id
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Claim, ConflictType, Key, Source, Statement
from cocite_knowledge.weighing.derivation import Context, contests_among
from cocite_knowledge.weighing.policy import Policy, Shape
from cocite_knowledge.weighing.support import PRIOR_TRUST

_SOURCES = {source: Source(source, PRIOR_TRUST) for source in (0, 1)}
_THE_THING = 1


class Said(NamedTuple):
    relation: str
    value: str
    key: str
    """The value's."""
    time: str
    negated: bool


def conflict_between(one: Said, other: Said, shape: Shape) -> ConflictType | None:
    """The gravest conflict. `shape` is that of the first one's relation, and serves for its opposite too."""
    shapes = {other.relation: replace(shape, opposite=one.relation), one.relation: shape}
    contests = contests_among([_claim(0, one), _claim(1, other)], Context(Policy(), _SOURCES, shapes))
    return min((contest.item.type for contest in contests), default=None)


def _claim(source: int, said: Said) -> Claim:
    statement = Statement("", said.relation, said.value, said.time, said.negated)
    key = Key(_THE_THING, said.relation, entity_id(said.key), said.negated)
    return Claim(source, source, *statement, *key, said.key, False, "", "", DEFAULT_CONFIDENCE, 0, 0.0)
