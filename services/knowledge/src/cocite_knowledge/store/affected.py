"""Find the facts that a write can affect: those it touches, their possible rivals and confirmers, and theirs in turn.

Each lookup is by index and no wider than the relation's shape demands, so the cost does not grow with the store.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cocite_knowledge.model.ids import NOBODY, entity_id, pair_id
from cocite_knowledge.model.records import Claim, Fact
from cocite_knowledge.store.rows import alike_relations, facts_in, shapes_of
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import facts
from cocite_knowledge.weighing.items import opposites_of
from cocite_knowledge.weighing.policy import Shape

_PAIR, _SUBJECT, _OBJECT = "pair_id", "subject_id", "object_id"
_Cell = tuple[str, str, int]  # a column, a relation, and a value of that column


def neighbourhood(scope: Scope, seeds: Iterable[Claim | Fact]) -> dict[int, Fact]:
    found: dict[int, Fact] = {}
    visited: set[_Cell] = set()
    shapes: dict[str, Shape] = {}
    alike: dict[str, set[str]] = {}
    asked: set[str] = set()
    frontier: Sequence[Claim | Fact] = list(seeds)
    while frontier:
        if relations := {record.relation for record in frontier} - asked:
            asked |= relations
            shapes |= shapes_of(scope, relations)
            alike |= alike_relations(scope, relations)
        cells = {
            cell
            for record in frontier
            for cell in _cells(record, shapes[record.relation], alike.get(record.relation, ()))
        } - visited
        visited |= cells
        new = {fact.id: fact for fact in _facts_of(scope, cells) if fact.id not in found}
        found |= new
        frontier = list(new.values())
    return found


def _cells(record: Claim | Fact, shape: Shape, alike: Iterable[str]) -> Iterator[_Cell]:
    subject, relation, object_ = record.subject_id, record.relation, record.object_id
    pair = pair_id(subject, object_)
    for other in alike:
        yield _PAIR, other, pair
    if shape.opposite:
        yield _PAIR, shape.opposite, pair
    if shape.single_subject and object_ != NOBODY:
        yield _OBJECT, relation, object_
    if shape.single_object is False or object_ == NOBODY:
        yield _PAIR, relation, pair
        for opposite in opposites_of(record.object_key) if shape.takes_qualities else ():
            yield _PAIR, relation, pair_id(subject, entity_id(opposite))
    elif shape.symmetric:
        yield from ((column, relation, end) for column in (_SUBJECT, _OBJECT) for end in (subject, object_))
    else:
        yield _SUBJECT, relation, subject


def _facts_of(scope: Scope, cells: set[_Cell]) -> Iterator[Fact]:
    pairs, ends = set(), defaultdict(list)
    for column, relation, value in cells:
        if column == _PAIR:
            pairs.add(value)
        else:
            ends[column, relation].append(value)
    for fact in facts_in(scope, facts.c.pair_id, pairs):
        if (_PAIR, fact.relation, fact.pair_id) in cells:
            yield fact
    for (column, relation), values in ends.items():
        yield from facts_in(scope, facts.c[column], values, relation=relation)
