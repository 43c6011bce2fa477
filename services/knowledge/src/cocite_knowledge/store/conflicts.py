"""Stored conflicts, and those that a new claim would start."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cocite_knowledge.model.ids import NOBODY
from cocite_knowledge.model.records import Claim, Conflict, Rival, Source
from cocite_knowledge.store.affected import neighbourhood
from cocite_knowledge.store.rows import claims_of, context_of
from cocite_knowledge.store.scope import Row, Scope
from cocite_knowledge.store.tables import conflicts, rivals
from cocite_knowledge.weighing.derivation import derive
from cocite_knowledge.weighing.support import PRIOR_TRUST


class Dispute(NamedTuple):
    conflict: Conflict
    rivals: Sequence[Rival]
    """Strongest side first."""
    detected_at: float | None = None
    changed_at: float | None = None


def disputes_after(
    scope: Scope, after: int, count: int, states: Collection[int], ids: Collection[int]
) -> list[Dispute]:
    """In the order of their ids. No states mean all, and so do no ids."""
    wanted = [column.in_(values) for column, values in ((conflicts.c.state, states), (conflicts.c.id, ids)) if values]
    query = scope.select(conflicts).where(conflicts.c.id > after, *wanted).order_by(conflicts.c.id).limit(count)
    return _stored(scope, scope.rows(query))


def disputes_by_id(scope: Scope, ids: Iterable[int]) -> list[Dispute]:
    return _stored(scope, sorted(scope.lookup(conflicts.c.id, ids)))


def conflicts_of(scope: Scope, fact_ids: Iterable[int]) -> set[int]:
    return {row.conflict_id for row in scope.lookup(rivals.c.fact_id, fact_ids, "conflict_id")}


def rivals_of(scope: Scope, conflict_id: int) -> frozenset[int]:
    return frozenset(row.fact_id for row in scope.lookup(rivals.c.conflict_id, [conflict_id], "fact_id"))


def disputes_if_added(scope: Scope, claim: Claim) -> list[Dispute]:
    """What would happen if a new, undated source made the claim. Gravest first, and without the claim's own fact."""
    claims = [*claims_of(scope, neighbourhood(scope, [claim])), claim]
    known = context_of(scope, claims)
    derived = derive(claims, replace(known, sources={**known.sources, NOBODY: Source(NOBODY, PRIOR_TRUST)}))
    own = next(fact_id for fact_id, said in derived.claims.items() if claim in said)
    contested = {rival.conflict_id for rival in derived.rivals if rival.fact_id == own}
    found = [conflict for conflict in derived.conflicts if conflict.id in contested]
    found.sort(key=lambda conflict: (-conflict.type.severity, conflict.id))
    others = _by_conflict(rival for rival in derived.rivals if rival.fact_id != own)
    return [Dispute(conflict, others[conflict.id]) for conflict in found]


def _stored(scope: Scope, rows: Sequence[Row]) -> list[Dispute]:
    found = _by_conflict(map(Rival._make, scope.lookup(rivals.c.conflict_id, (row.id for row in rows))))
    return [Dispute(Conflict._make(row[:-2]), found[row.id], row.detected_at, row.changed_at) for row in rows]


def _by_conflict(found: Iterable[Rival]) -> dict[int, list[Rival]]:
    grouped: dict[int, list[Rival]] = defaultdict(list)
    for rival in sorted(found, key=lambda rival: (rival.side, rival.fact_id)):
        grouped[rival.conflict_id].append(rival)
    return grouped
