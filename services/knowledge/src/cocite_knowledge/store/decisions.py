"""What people decide about conflicts. A decision is an input: it stays until it is undone."""

from cocite_knowledge.ids import public_id
from cocite_knowledge.records import Decision
from cocite_knowledge.store.reading import facts_by_id
from cocite_knowledge.store.refresh import refresh
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.tables import decisions, rivals


def rivals_of(scope: Scope, conflict_id: int) -> frozenset[int]:
    query = scope.select(rivals, "fact_id").where(rivals.c.conflict_id == conflict_id)
    return frozenset(scope.connection.scalars(query))


def decide(scope: Scope, conflict_id: int, decision: Decision | None, decided_at: float | None = None) -> None:
    """None undoes the decision."""
    if decision is None:
        scope.delete_in(decisions.c.conflict_id, [conflict_id])
    else:
        kept = " ".join(map(public_id, sorted(decision.kept)))
        scope.put(decisions, [(conflict_id, decision.strategy, kept, decision.reasoning, decided_at or scope.now)])
    refresh(scope, touched=facts_by_id(scope, rivals_of(scope, conflict_id)).values())
    scope.note_new_inputs()
