"""Selects facts and their mentions. Every condition is applied in SQL, before any cap."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, Select, and_, exists, func, or_, select, union_all

from cocite_knowledge.ids import NOBODY, pair_id
from cocite_knowledge.matching.times import AFTER_ALL, Span
from cocite_knowledge.records import Claim, Fact, Status
from cocite_knowledge.tables import claims, entities, facts, source_fields
from cocite_knowledge.vocabulary import Relation, Vocabulary
from cocite_runtime.field_filter import filter_condition
from cocite_text.filters import Filter

Condition = ColumnElement[bool]
Entities = Collection[int] | Select[int]

FACT_COLUMNS = [facts.c[name] for name in Fact._fields]
CLAIM_COLUMNS = [claims.c[name] for name in Claim._fields]
_BEST_FIRST = (facts.c.tier.desc(), facts.c.origin_count.desc(), facts.c.claim_count.desc(), facts.c.id)


@dataclass(frozen=True, slots=True)
class Pattern:
    """Facts of `relations`, or of any if there are none, in which one of `start` is the agent or the patient."""

    relations: Sequence[str]
    start: Entities
    from_agent: bool
    other: int | None = None
    """Who must stand opposite."""
    avoided: Collection[int] = ()
    """Who must not."""
    excluded_types: Collection[str] = ()
    """What must not."""
    span: Span = Span()  # noqa: RUF009 - it is immutable
    with_past: bool = False
    """Superseded facts count, whatever their time."""


class Link(NamedTuple):
    """A fact, with its participants in their roles. Either may be NOBODY."""

    fact: Fact
    agent: int
    patient: int


class Found(NamedTuple):
    links: list[Link]
    truncated: bool


class _Arm(NamedTuple):
    """The part of a pattern that one index serves."""

    conditions: list[Condition]
    opposite: ColumnElement[int]
    subject_is_agent: bool

    def linked(self, fact: Fact) -> Link:
        ends = (fact.subject_id, fact.object_id)
        return Link(fact, *(ends if self.subject_is_agent else ends[::-1]))


@dataclass(frozen=True, slots=True)
class Finder:
    """One request's view of one collection."""

    connection: Connection
    collection_id: int
    vocabulary: Vocabulary
    max_facts: int
    max_mentions: int
    least_tier: int = 0
    as_of: str = ""
    source_filter: Filter | None = None
    place: Sequence[Condition] = ()
    """Where in the documents a mention must be."""

    def facts(self, pattern: Pattern, *, one_for_each_answer: bool = False) -> Found:
        found: list[Link] = []
        for arm in self._arms(pattern):
            conditions = arm.conditions
            if one_for_each_answer:
                least = select(func.min(facts.c.id)).where(*conditions).group_by(arm.opposite).correlate(None)
                conditions = [facts.c.collection_id == self.collection_id, facts.c.id.in_(least)]
            found += map(arm.linked, self._capped(conditions))
        span = Span(self.as_of, self.as_of) if self.as_of and not pattern.span else pattern.span
        held = [link for link in found if not span.falls_in_lapse(link.fact.lapses)]
        held.sort(key=lambda link: (-link.fact.tier, -link.fact.origin_count, -link.fact.claim_count, link.fact.id))
        return Found(held[: self.max_facts], len(found) > self.max_facts)

    def _capped(self, conditions: Iterable[Condition]) -> list[Fact]:
        """The best facts, and one more if there are too many."""
        statement = select(*FACT_COLUMNS).where(*conditions).order_by(*_BEST_FIRST).limit(self.max_facts + 1)
        return list(map(Fact._make, self.connection.execute(statement)))

    def extreme_time(self, pattern: Pattern, *, latest: bool) -> str:
        """The first or the last time of a fact that fits. Empty if none has a time."""
        order = facts.c.time.desc() if latest else facts.c.time
        dated = [select(facts.c.time).where(*arm.conditions, facts.c.time > "") for arm in self._arms(pattern)]
        times = [time for arm in dated for time in self.connection.scalars(arm.order_by(order).limit(1))]
        return (max if latest else min)(times, default="")

    def nearest(self, pattern: Pattern, count: int, *, later: bool) -> list[Link]:
        """The first `count` facts in time, or the last."""
        order = (facts.c.time, facts.c.id) if later else (facts.c.time.desc(), facts.c.id.desc())
        arms = (select(*FACT_COLUMNS).where(*arm.conditions).order_by(*order) for arm in self._arms(pattern))
        rows = (row for arm in arms for row in self.connection.execute(arm.limit(min(count, self.max_facts))))
        return [self.linked(Fact._make(row)) for row in rows]

    def reached(self, pattern: Pattern) -> Select[int]:
        """The entities opposite `start`, as a subquery from which the next step of a path can start."""
        arms = [select(arm.opposite.label("id")).where(*arm.conditions).correlate(None) for arm in self._arms(pattern)]
        return arms[0] if len(arms) == 1 else select(union_all(*arms).subquery().c.id)

    def leading_to(self, pattern: Pattern, ends: Collection[int]) -> list[Link]:
        """The facts of one step of a path that arrive at `ends`: the best few for each."""
        found: list[Link] = []
        for arm in self._arms(pattern):
            conditions, opposite, _ = arm
            # The sum hides this side from the planner, so the step is walked forwards as it was the first time.
            rank = func.row_number().over(partition_by=opposite, order_by=_BEST_FIRST).label("rank")
            ranked = select(*FACT_COLUMNS, rank).where(*conditions, (opposite + 0).in_(sorted(ends))).subquery()
            found += (arm.linked(Fact._make(row)) for row in self.connection.execute(_top(ranked, Fact._fields, 2)))
        return found

    def mentions(self, matched: Collection[Fact]) -> list[Claim]:
        """The clearest mentions of each fact, from the sources that pass the filter."""
        if not matched:
            return []
        ids = sorted({fact.id for fact in matched})
        statement = select(*CLAIM_COLUMNS).where(*self.visible_claims(), claims.c.fact_id.in_(ids))
        if any(fact.claim_count > self.max_mentions for fact in matched):
            order = (claims.c.confidence.desc(), claims.c.narration.desc(), claims.c.id)
            rank = func.row_number().over(partition_by=claims.c.fact_id, order_by=order).label("rank")
            statement = _top(statement.add_columns(rank).subquery(), Claim._fields, self.max_mentions)
        return sorted(map(Claim._make, self.connection.execute(statement)))

    def visible_claims(self) -> list[Condition]:
        conditions = [claims.c.collection_id == self.collection_id, *self.place]
        if self.source_filter:
            scope = [source_fields.c.collection_id == self.collection_id]
            # The sum keeps the planner from reading every claim of the sources that pass.
            key = claims.c.source_id + 0
            conditions.append(
                filter_condition(self.source_filter, key=key, owner=source_fields.c.source_id, scope=scope)
            )
        return conditions

    def visible_facts(self) -> list[Condition]:
        is_narrowed = self.source_filter or self.place
        return [exists().where(*self.visible_claims(), claims.c.fact_id == facts.c.id)] if is_narrowed else []

    def standing(self) -> list[Condition]:
        """What any fact must be to answer."""
        conditions = [facts.c.collection_id == self.collection_id, ~facts.c.negated, facts.c.status != Status.OVERRULED]
        if self.least_tier:
            conditions.append(facts.c.tier >= self.least_tier)
        if self.as_of:
            conditions.append(or_(facts.c.time < self.as_of + AFTER_ALL, facts.c.valid_from > ""))
        return conditions

    def linked(self, fact: Fact) -> Link:
        if self.vocabulary.relation(fact.relation).subject_is_patient:
            return Link(fact, NOBODY, fact.subject_id)
        return Link(fact, fact.subject_id, fact.object_id)

    def beside(self, mention: Claim, *, later: bool) -> "Finder":
        """The same view, narrowed to what the document of `mention` tells after it, or before it."""
        side = claims.c.position > mention.position if later else claims.c.position < mention.position
        return replace(self, place=(claims.c.source_id + 0 == mention.source_id, side))

    def _arms(self, pattern: Pattern) -> list[_Arm]:
        groups: dict[tuple[bool, bool], list[str]] = {}
        for relation in map(self.vocabulary.relation, pattern.relations):
            for from_subject in _sides(relation, from_agent=pattern.from_agent):
                groups.setdefault((from_subject, relation.changes), []).append(relation.name)
        if not pattern.relations:
            groups[pattern.from_agent, False] = []
        return [self._arm(pattern, names, *group) for group, names in groups.items()]

    def _arm(self, pattern: Pattern, names: list[str], from_subject: bool, changes: bool) -> _Arm:
        near, far = (facts.c.subject_id, facts.c.object_id)[:: 1 if from_subject else -1]
        conditions = self.standing() + self._in_time(pattern, changes=changes)
        if names:
            conditions.append(facts.c.relation == names[0] if len(names) == 1 else facts.c.relation.in_(names))
        if isinstance(pattern.start, Select):
            conditions += [near.in_(pattern.start), near != NOBODY]
        elif pattern.other is not None:
            ends = [(start, pattern.other) if from_subject else (pattern.other, start) for start in pattern.start]
            conditions.append(_among(facts.c.pair_id, [pair_id(*pair) for pair in ends]))
        else:
            conditions.append(_among(near, pattern.start))
        conditions += [far != avoided for avoided in sorted(pattern.avoided)]
        if pattern.excluded_types:
            unfit = [entities.c.collection_id == self.collection_id, entities.c.id == far]
            conditions.append(~exists().where(*unfit, entities.c.type.in_(sorted(pattern.excluded_types))))
        return _Arm(conditions + self.visible_facts(), far, from_subject == pattern.from_agent)

    def _in_time(self, pattern: Pattern, *, changes: bool) -> list[Condition]:
        span = pattern.span
        if not span and not self.as_of:
            return [] if pattern.with_past else [facts.c.status != Status.SUPERSEDED]
        if not span:
            return [] if pattern.with_past else [and_(*_held(Span(self.as_of, self.as_of)))]
        is_state = facts.c.valid_from > ""
        held = and_(is_state, *_held(span.within(Span("", self.as_of))))
        # An event is found by the index on its time.
        return [or_(held, and_(~is_state, *_happened(span)))] if changes else _happened(span)


def _sides(relation: Relation, *, from_agent: bool) -> tuple[bool, ...]:
    """Whether a participant with this role is stored as the subject. A symmetric relation has it either way."""
    return (True, False) if relation.symmetric else (from_agent != relation.subject_is_patient,)


def _among(column: ColumnElement[int], ids: Collection[int]) -> Condition:
    return column == next(iter(ids)) if len(ids) == 1 else column.in_(sorted(ids))


def _happened(span: Span) -> list[Condition]:
    """A fact dated only by its year may or may not be in a span that ends within that year, so it is left out."""
    conditions = [facts.c.time >= span.not_before if span.not_before else facts.c.time > ""]
    if span.not_after:
        conditions += [facts.c.time < span.not_after + AFTER_ALL, *(facts.c.time != time for time in span.too_coarse)]
    return conditions


def _held(span: Span) -> list[Condition]:
    conditions = [or_(facts.c.valid_until == "", facts.c.valid_until > span.not_before)]
    return [*conditions, facts.c.valid_from < span.not_after + AFTER_ALL] if span.not_after else conditions


def _top(ranked: FromClause, fields: Iterable[str], count: int) -> Select[*tuple[Any, ...]]:
    return select(*(ranked.c[name] for name in fields)).where(ranked.c.rank <= count)
