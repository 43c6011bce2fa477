"""The SQL of matching.

Building a statement costs more than running it. So each is built once for its shape, and a condition that a request
does not need is given a value that lets everything pass.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Subquery, and_, bindparam, exists, func, or_, select, union_all

from cocite_knowledge.model.ids import NOBODY
from cocite_knowledge.model.records import Claim, Fact, Status
from cocite_knowledge.store.tables import claims, entities, facts, passages, source_fields, sources
from cocite_runtime.field_filter import filter_condition
from cocite_text.filters import Filter

Condition = ColumnElement[bool]
Rows = Select[*tuple[Any, ...]]

COLLECTION = bindparam("collection", type_=facts.c.collection_id.type)
FACT_COLUMNS = [facts.c[name] for name in Fact._fields]
CLAIM_COLUMNS = [claims.c[name] for name in Claim._fields]
STANDING = (
    facts.c.collection_id == COLLECTION,
    ~facts.c.negated,
    facts.c.status != Status.OVERRULED.value,
    facts.c.tier >= bindparam("least_tier"),
)
"""What any fact must be to answer."""

_BEST_FIRST = (facts.c.tier.desc(), facts.c.origin_count.desc(), facts.c.claim_count.desc(), facts.c.id)
_WAYS_TO_EACH_END = 2
_COUNT = bindparam("count", type_=facts.c.claim_count.type)
_cached = lru_cache(maxsize=512)

_LEAST_NARRATED_CONFIDENCE = 0.5
_MAX_SECTION_PASSAGES = 200
_START, _STOP = (bindparam(name, type_=claims.c.position.type) for name in ("start", "stop"))
_OF_SOURCE = (
    claims.c.collection_id == COLLECTION,
    claims.c.source_id == bindparam("source"),
    claims.c.position < _STOP,
)
_PASSAGES = (
    select(passages.c.start, passages.c.anchor, passages.c.text)
    .where(passages.c.collection_id == COLLECTION, passages.c.source_id == bindparam("source"))
    .limit(_MAX_SECTION_PASSAGES)
)
PASSAGES_FROM = _PASSAGES.where(passages.c.start >= _START).order_by(passages.c.start)
PASSAGES_BEFORE = _PASSAGES.where(passages.c.start < _START).order_by(passages.c.start.desc())
LEADING_UP = select(*CLAIM_COLUMNS).where(
    *_OF_SOURCE,
    or_(claims.c.position >= _START, *(end == bindparam("entity") for end in claims.c["subject_id", "object_id"])),
)


class View(NamedTuple):
    """Which mentions count."""

    source_filter: Filter | None = None
    later: bool | None = None
    """If set, only those that one document has after one position, or before it."""
    is_dated: bool = False
    """Only those whose source is not dated after the time asked about, or that say when it was, exactly enough."""


class Arm(NamedTuple):
    """The part of one step of a plan that one index serves."""

    view: View
    relations: tuple[str, ...]
    from_subject: bool
    changes: bool
    excluded_types: frozenset[str]
    is_pair: bool
    previous: tuple["Arm", ...]
    """The step before, from whose ends this one starts."""

    @property
    def depth(self) -> int:
        return self.previous[0].depth + 1 if self.previous else 0

    @property
    def opposite(self) -> ColumnElement[int]:
        return facts.c.object_id if self.from_subject else facts.c.subject_id


@_cached
def best_facts(arm: Arm, *, one_for_each_answer: bool) -> Rows:
    conditions = _conditions(arm)
    if one_for_each_answer:
        least = select(func.min(facts.c.id)).where(*conditions).group_by(arm.opposite).correlate(None)
        conditions = [facts.c.collection_id == COLLECTION, facts.c.id.in_(least)]
    return select(*FACT_COLUMNS).where(*conditions).order_by(*_BEST_FIRST).limit(_COUNT)


@_cached
def dated_facts(arm: Arm, *, latest_first: bool) -> Rows:
    order = (facts.c.time.desc(), facts.c.id.desc()) if latest_first else (facts.c.time, facts.c.id)
    return select(*FACT_COLUMNS).where(*_conditions(arm), facts.c.time > "").order_by(*order).limit(_COUNT)


@_cached
def facts_to_ends(arm: Arm) -> Rows:
    # Adding 0 hides this side from the query planner, so the step is walked forwards as it was the first time.
    arrives = (arm.opposite + 0).in_(bindparam("ends", expanding=True))
    rank = func.row_number().over(partition_by=arm.opposite, order_by=_BEST_FIRST).label("rank")
    ranked = select(*FACT_COLUMNS, rank).where(*_conditions(arm), arrives).subquery()
    return _top(ranked, Fact._fields).where(ranked.c.rank <= _WAYS_TO_EACH_END)


@_cached
def mentions(view: View, *, capped: bool) -> Rows:
    of_facts = claims.c.fact_id.in_(bindparam("fact_ids", expanding=True))
    statement = select(*CLAIM_COLUMNS).where(*_visible_claims(view), of_facts)
    if not capped:
        return statement
    order = (claims.c.confidence.desc(), claims.c.narration.desc(), claims.c.id)
    rank = func.row_number().over(partition_by=claims.c.fact_id, order_by=order).label("rank")
    ranked = statement.add_columns(rank).subquery()
    return _top(ranked, Claim._fields).where(ranked.c.rank <= _COUNT)


@_cached
def narrated(relations: frozenset[str] | None, *, backwards: bool) -> Rows:
    statement = (
        select(*CLAIM_COLUMNS, *FACT_COLUMNS)
        .where(*_OF_SOURCE, claims.c.position >= _START, facts.c.id == claims.c.fact_id + 0, *STANDING)
        .where(claims.c.confidence >= _LEAST_NARRATED_CONFIDENCE, claims.c.narration > 0)
        .where(facts.c.time < bindparam("end"))
        .order_by(claims.c.position.desc() if backwards else claims.c.position, claims.c.id)
        .limit(_COUNT)
    )
    return statement if relations is None else statement.where(facts.c.relation.in_(sorted(relations)))


def visible_facts(view: View) -> list[Condition]:
    return [] if view == View() else [exists().where(*_visible_claims(view), claims.c.fact_id == facts.c.id)]


def _visible_claims(view: View) -> list[Condition]:
    conditions = [claims.c.collection_id == COLLECTION]
    # Adding 0 keeps the query planner from reading all the claims of a source.
    source = claims.c.source_id + 0
    if view.later is not None:
        here = bindparam("told_at", type_=claims.c.position.type)
        conditions += [
            source == bindparam("told_in"),
            claims.c.position > here if view.later else claims.c.position < here,
        ]
    if view.is_dated:
        its_source = sources.c.collection_id == COLLECTION, sources.c.id == claims.c.source_id
        is_later = exists().where(*its_source, sources.c.date > bindparam("as_of"))
        # An imported claim that states its time stands for that time, whenever its feed was delivered.
        is_timed = and_(claims.c.passage_start.is_(None), claims.c.time.not_in(bindparam("unbounded", expanding=True)))
        conditions.append(or_(is_timed, ~is_later))
    if view.source_filter:
        scope = [source_fields.c.collection_id == COLLECTION]
        conditions.append(
            filter_condition(view.source_filter, key=source, owner=source_fields.c.source_id, scope=scope)
        )
    return conditions


def _conditions(arm: Arm) -> list[Condition]:
    """StoredFinder gives the values, under names that end in the step's depth."""

    def value(name: str) -> ColumnElement[Any]:
        return bindparam(f"{name}_{arm.depth}")

    happened = and_(
        facts.c.time >= value("earliest"),
        facts.c.time < value("end"),
        facts.c.time != value("coarse_year"),
        facts.c.time != value("coarse_month"),
    )
    conditions = [
        *STANDING,
        *_starting(arm),
        *visible_facts(arm.view),
        facts.c.status != value("hidden_status"),
        or_(facts.c.valid_from > "", happened) if arm.changes else happened,
        facts.c.valid_from < value("end"),
        or_(facts.c.valid_until == "", facts.c.valid_until > value("held_from")),
        arm.opposite != value("seed"),
        arm.opposite != value("stand_in"),
    ]
    if arm.relations:
        only, *others = arm.relations
        conditions.append(facts.c.relation.in_(arm.relations) if others else facts.c.relation == only)
    if arm.excluded_types:
        unfit = or_(*(entities.c.type == name for name in sorted(arm.excluded_types)))
        conditions.append(~exists().where(entities.c.collection_id == COLLECTION, entities.c.id == arm.opposite, unfit))
    return conditions


def _starting(arm: Arm) -> list[Condition]:
    near = facts.c.subject_id if arm.from_subject else facts.c.object_id
    if arm.is_pair:
        return [facts.c.pair_id == bindparam("pair" if arm.from_subject else "turned_pair")]
    if not arm.previous:
        return [near.in_(bindparam("start", expanding=True))]
    ends = [select(before.opposite).where(*_conditions(before)).correlate(None) for before in arm.previous]
    return [near.in_(union_all(*ends) if ends[1:] else ends[0]), near != NOBODY]


def _top(ranked: Subquery, fields: Iterable[str]) -> Rows:
    return select(*(ranked.c[name] for name in fields))
