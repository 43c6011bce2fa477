"""Rows as records."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa

from cocite_knowledge.model.former_keys import former_keys
from cocite_knowledge.model.ids import parse_id
from cocite_knowledge.model.records import Claim, Decision, Fact, Source, Status, Strategy, Tier, Verdict
from cocite_knowledge.store import tables
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.weighing.derivation import Context, confirms
from cocite_knowledge.weighing.policy import Shape
from cocite_knowledge.weighing.support import PRIOR_TRUST

_TIER = Fact._fields.index("tier")


def fact_of(row: Sequence[Any]) -> Fact:
    """From the columns of `scope.select(tables.facts)`."""
    tier, status, verdict = row[_TIER : _TIER + 3]
    return Fact._make((*row[:_TIER], Tier(tier), Status(status), Verdict(verdict), *row[_TIER + 3 :]))


def facts_in(scope: Scope, column: sa.Column[Any], values: Iterable[Any], **equal: Any) -> list[Fact]:
    return list(map(fact_of, scope.lookup(column, values, **equal)))


def facts_by_id(scope: Scope, ids: Iterable[int]) -> dict[int, Fact]:
    return {fact.id: fact for fact in facts_in(scope, tables.facts.c.id, ids)}


def claims_in(scope: Scope, column: sa.Column[Any], values: Iterable[Any]) -> list[Claim]:
    return list(map(Claim._make, scope.lookup(column, values)))


def claims_of(scope: Scope, fact_ids: Iterable[int]) -> list[Claim]:
    return claims_in(scope, tables.claims.c.fact_id, fact_ids)


def sources_by_id(scope: Scope, ids: Iterable[int]) -> dict[int, Source]:
    sources = tables.sources
    date = sa.case((sources.c.is_file_date, ""), else_=sources.c.date).label("firm_date")
    ties = sources.c.text_id, sources.c.site_id, (sources.c.label != "").label("is_placed")
    query = with_settings(scope, sources.c.id, sources.c.origin_id, trust(), date, *ties, sources.c.date)
    return {row[0]: Source(*row[1:]) for row in scope.rows_in(query, sources.c.id, ids)}


def with_settings(scope: Scope, *columns: sa.ColumnElement[Any]) -> sa.Select[*tuple[Any, ...]]:
    """A query on the collection's sources, each with its settings and its learned trust if it has any."""
    sources, settings, trusts = tables.sources, tables.source_settings, tables.trusts
    joined = sources.outerjoin(settings, scope.has(settings) & (settings.c.source_id == sources.c.id))
    joined = joined.outerjoin(trusts, scope.has(trusts) & (trusts.c.origin_id == sources.c.origin_id))
    return sa.select(*columns).select_from(joined).where(scope.has(sources))


def trust() -> sa.ColumnElement[float]:
    return sa.func.coalesce(tables.source_settings.c.trust, tables.trusts.c.trust, PRIOR_TRUST)


def shapes_of(scope: Scope, relations: Iterable[str]) -> dict[str, Shape]:
    """The shapes of these relations and of their opposites."""
    vocabulary = scope.rules.vocabulary
    names = set(relations)
    names |= {opposite for name in names if (opposite := vocabulary.relation(name).opposite)}
    query = scope.select(tables.relations, "relation", "single_object")
    learned = dict(map(tuple, scope.rows_in(query, tables.relations.c.relation, names)))
    return {name: Shape.of(vocabulary.relation(name), learned.get(name)) for name in names}


def alike_relations(scope: Scope, relations: Iterable[str]) -> dict[str, set[str]]:
    table = tables.likenesses
    alike = defaultdict(set)
    query = scope.select(table, "relation", "other").where(table.c.score > 0)
    for relation, other in scope.rows_in(query, table.c.relation, relations):
        alike[relation].add(other)
    return dict(alike)


def decisions_of(scope: Scope) -> dict[int, Decision]:
    """All of them, since people make few."""
    return {
        conflict_id: Decision(Strategy(strategy), frozenset(filter(None, map(parse_id, kept.split()))), reasoning, time)
        for conflict_id, strategy, kept, reasoning, time in scope.rows(scope.select(tables.decisions))
    }


def context_of(scope: Scope, claims: Sequence[Claim]) -> Context:
    """All that weighing these claims needs to know."""
    relations = {claim.relation for claim in claims}
    return Context(
        scope.regime.policy,
        sources_by_id(scope, {claim.source_id for claim in claims}),
        shapes_of(scope, relations),
        alike_relations(scope, relations),
        decisions_of(scope),
        has_axioms=bool(scope.rules.enabled_axioms),
        former_keys=partial(former_keys, scope.rules),
    )


def backing_of(scope: Scope, fact: Fact) -> list[Claim]:
    """Its own claims, and those that confirm it in other words."""
    alike = alike_relations(scope, [fact.relation])
    others = facts_in(scope, tables.facts.c.pair_id, [fact.pair_id]) if alike else []
    return claims_of(scope, [fact.id, *(other.id for other in others if confirms(fact, other, alike))])
