"""The one path by which claims change, and with them everything that is derived.

It derives the affected facts afresh from their claims and writes the difference. Nothing is adjusted step by step, so
no trace of an earlier state can remain.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.model.records import Claim, Fact, Status, Tier
from cocite_knowledge.store import tables, terms, verdicts
from cocite_knowledge.store.affected import neighbourhood
from cocite_knowledge.store.rows import claims_of, context_of, facts_by_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.weighing import tiers
from cocite_knowledge.weighing.ballots import Ballot
from cocite_knowledge.weighing.derivation import Derived, derive
from cocite_runtime.garbage import collector_paused

STALE_BATCH = 5000


class Refreshed(NamedTuple):
    before: Mapping[int, Fact]
    after: Mapping[int, Fact]


@collector_paused()
def refresh(
    scope: Scope, *, removed: Sequence[Claim] = (), added: Sequence[Claim] = (), touched: Iterable[Fact] = ()
) -> Refreshed:
    """`removed` must be stored claims, and `added` ones that are not, or that are among the removed."""
    before = neighbourhood(scope, [*removed, *added, *touched])
    if not before and not added:
        return Refreshed({}, {})
    gone = {claim.id for claim in removed}
    claims = [claim for claim in claims_of(scope, before) if claim.id not in gone]
    claims += (claim._replace(fact_id=0) if claim.fact_id else claim for claim in added)
    derived = derive(claims, context_of(scope, claims))
    after = verdicts.apply(scope, before, derived.facts)

    scope.delete_in(tables.claims.c.id, gone)
    moved = [(*c[:-1], fact_id) for fact_id, own in derived.claims.items() for c in own if c.fact_id != fact_id]
    scope.put(tables.claims, sorted(moved))
    _write_facts(scope, before, after)
    _write_conflicts(scope, before, derived)
    if before and has_stale(scope):
        scope.delete_keys(tables.stale_facts, [(fact.subject_id, fact.id) for fact in before.values()])
    if removed or added:
        terms.recount(scope, removed, added)
        scope.put(tables.stale_subjects, sorted({(claim.subject_id,) for claim in (*removed, *added)}))
        scope.note_new_inputs()
    return Refreshed(before, after)


def has_stale(scope: Scope) -> bool:
    return bool(scope.rows(scope.select(tables.stale_facts).limit(1)))


def mark_stale(scope: Scope, *conditions: sa.ColumnElement[bool]) -> None:
    """Has the facts that meet the conditions derived again."""
    facts = tables.facts
    query = sa.select(facts.c.collection_id, facts.c.subject_id, facts.c.id).where(scope.has(facts), *conditions)
    _insert(scope, tables.stale_facts, query)


def mark_sources_stale(scope: Scope, source_ids: Iterable[int]) -> None:
    claims = tables.claims
    query = sa.select(claims.c.collection_id, claims.c.subject_id, claims.c.fact_id)
    for batch in chunked(source_ids, STALE_BATCH):
        _insert(scope, tables.stale_facts, query.where(scope.has(claims), claims.c.source_id.in_(batch)))


def mark_subjects_stale(scope: Scope, source_ids: Iterable[int]) -> None:
    """Has the subjects of these sources counted again."""
    claims = tables.claims
    query = sa.select(claims.c.collection_id, claims.c.subject_id).where(scope.has(claims))
    for batch in chunked(source_ids, STALE_BATCH):
        _insert(scope, tables.stale_subjects, query.where(claims.c.source_id.in_(batch)))


def _insert(scope: Scope, table: sa.Table, query: sa.Select[*tuple[Any, ...]]) -> None:
    scope.connection.execute(scope.database.insert(table).from_select(list(table.c), query).on_conflict_do_nothing())


def refresh_stale(scope: Scope) -> None:
    """One batch. A write calls it so that a small change is whole when it returns; the background does the rest."""
    stale = tables.stale_facts
    # By subject, so that rivals come in one batch.
    keys = scope.rows(scope.select(stale).order_by(stale.c.subject_id, stale.c.fact_id).limit(STALE_BATCH))
    scope.delete_keys(stale, keys)
    refresh(scope, touched=facts_by_id(scope, (key.fact_id for key in keys)).values())


def _write_facts(scope: Scope, before: Mapping[int, Fact], after: Mapping[int, Fact]) -> None:
    gone = before.keys() - after.keys()
    scope.delete_in(tables.facts.c.id, gone)
    scope.delete_in(tables.changes.c.fact_id, gone)
    changed = sorted(fact for fact in after.values() if fact != before.get(fact.id))
    scope.put(tables.facts, changed)
    log = (
        (fact.id, scope.revision, fact.tier, fact.status, reason, scope.now)
        for fact in changed
        if (reason := _reason_for_change(before.get(fact.id), fact))
    )
    scope.put(tables.changes, log)


def _reason_for_change(before: Fact | None, after: Fact) -> str:
    """Every fact starts as Bronze and accepted, which is not logged."""
    tier, status = (before.tier, before.status) if before else (Tier.BRONZE, Status.ACCEPTED)
    reasons = []
    if after.tier is not tier:
        reasons.append(f"{'Rose' if after.tier > tier else 'Fell'} to {tiers.tier_reason(after)}")
    if after.status is not status:
        reasons.append(tiers.status_reason(after))
    return " ".join(reasons)


def _write_conflicts(scope: Scope, before: Mapping[int, Fact], derived: Derived) -> None:
    conflicts, rivals = tables.conflicts, tables.rivals
    known_ids = {row[0] for row in scope.lookup(rivals.c.fact_id, before, "conflict_id")}
    known_ids |= {conflict.id for conflict in derived.conflicts}
    known = {row.id: row for row in scope.lookup(conflicts.c.id, known_ids)}
    known_rivals = set(map(tuple, scope.lookup(rivals.c.conflict_id, known)))

    scope.delete_in(conflicts.c.id, known.keys() - {conflict.id for conflict in derived.conflicts})
    scope.put(
        conflicts,
        (
            (*conflict, row.detected_at if row else scope.now, scope.now)
            for conflict in derived.conflicts
            if (row := known.get(conflict.id)) is None or row[: len(conflict)] != conflict
        ),
    )
    _write_ballots(scope, known, derived.ballots)
    scope.delete_keys(rivals, {row[:2] for row in known_rivals} - {rival[:2] for rival in derived.rivals})
    scope.put(rivals, sorted(rival for rival in derived.rivals if rival not in known_rivals))


def _write_ballots(scope: Scope, conflict_ids: Iterable[int], ballots: Iterable[Ballot]) -> None:
    table = tables.ballots
    old = dict(map(tuple, scope.lookup(table.c.conflict_id, conflict_ids, "conflict_id", "votes")))
    new = {ballot.id: (bool(ballot.kept), json.dumps(ballot[1:], separators=(",", ":"))) for ballot in ballots}
    scope.delete_in(table.c.conflict_id, old.keys() - new.keys())
    scope.put(table, sorted((own, *row) for own, row in new.items() if row[1] != old.get(own)))
