"""Listing and counting facts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from cocite_knowledge.model.ids import entity_id
from cocite_knowledge.model.name_words import standard_words
from cocite_knowledge.model.records import ConflictState, Fact, Tier
from cocite_knowledge.store import tables
from cocite_knowledge.store.rows import fact_of
from cocite_knowledge.store.scope import Row, Scope
from cocite_knowledge.store.tables import changes, conflicts, facts, sources
from cocite_knowledge.store.terms import relation_wordings


class Totals(NamedTuple):
    sources: int
    origins: int
    claims: int
    facts: int
    verified: int
    bronze: int
    silver: int
    gold: int
    open_conflicts: int


def facts_after(
    scope: Scope,
    after: int,
    count: int,
    *,
    tier: int = 0,
    status: int = 0,
    subject: str = "",
    words: Iterable[str] | None = None,
) -> list[Fact]:
    """In the order of their ids."""
    conditions = [facts.c.id > after]
    conditions += [facts.c.tier == tier] if tier else []
    conditions += [facts.c.status == status] if status else []
    conditions += [_is_about(scope, subject)] if subject else []
    conditions += [] if words is None else _worded_with(scope, words)
    return list(map(fact_of, scope.rows(scope.select(facts).where(*conditions).order_by(facts.c.id).limit(count))))


def history_of(scope: Scope, fact: Fact) -> Sequence[Row]:
    return scope.rows(scope.select(changes).where(changes.c.fact_id == fact.id).order_by(changes.c.revision))


def totals(scope: Scope) -> Totals:
    claims = sa.func.coalesce(sa.func.sum(sources.c.claim_count), 0)
    of_sources = sa.select(sa.func.count(), sa.func.count(sources.c.origin_id.distinct()), claims)
    counted = (facts.c.origin_count > 1, *(facts.c.tier == tier for tier in Tier))
    of_facts = sa.select(sa.func.count(), *(sa.func.count(sa.case((condition, 1))) for condition in counted))
    counts = (*scope.rows(of_sources.where(scope.has(sources)))[0], *scope.rows(of_facts.where(scope.has(facts)))[0])
    return Totals._make((*map(int, counts), scope.count(conflicts, conflicts.c.state != ConflictState.RESOLVED)))


def _among(scope: Scope, *ways: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """A union, so that each way uses its own index."""
    return facts.c.id.in_(sa.union(*(scope.select(facts, "id").where(way).correlate(None) for way in ways)))


def _is_about(scope: Scope, name: str) -> sa.ColumnElement[bool]:
    """The name is the fact's subject, in the relation's own direction or as the fact is worded."""
    ids = list(map(entity_id, scope.rules.aliases.candidates(scope.rules.aliases.written_key(name))))
    symmetric = [name for name, relation in scope.rules.vocabulary.relations.items() if relation.symmetric]
    as_object = facts.c.object_id.in_(ids) & (facts.c.inverted | facts.c.relation.in_(symmetric))
    return _among(scope, facts.c.subject_id.in_(ids), as_object)


def _worded_with(scope: Scope, words: Iterable[str]) -> list[sa.ColumnElement[bool]]:
    """Each word begins a word of the subject's or the object's name, or of some wording of the relation."""
    table, conditions = tables.entity_words, []
    wordings = [(relation, standard_words(text)) for relation, text in relation_wordings(scope)]
    for word in sorted(words):
        named = scope.select(table, "entity_id").where(table.c.word >= word, table.c.word < word + chr(0x10FFFF))
        relations = {relation for relation, own in wordings if any(each.startswith(word) for each in own)}
        relations |= {each.relation for each in scope.rules.vocabulary.asked(word, infinitive=True)}
        ways = facts.c.subject_id.in_(named), facts.c.object_id.in_(named), tables.of_relations(relations)
        conditions.append(_among(scope, *ways))
    return conditions or [sa.false()]
