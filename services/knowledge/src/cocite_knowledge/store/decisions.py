"""What people decide about conflicts. A decision is an input: it stays until it is undone."""

from collections.abc import Iterable, Mapping, Sequence

from cocite_knowledge.model.ids import public_id
from cocite_knowledge.model.records import Decision
from cocite_knowledge.store.conflicts import Dispute, conflicts_of, rivals_of
from cocite_knowledge.store.refresh import mark_stale, refresh
from cocite_knowledge.store.rows import claims_of, context_of, decisions_of, facts_by_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import decisions, facts, rivals
from cocite_knowledge.weighing.derivation import contests_among
from cocite_knowledge.weighing.inheritance import decision_on


def decide(scope: Scope, conflict_id: int, decision: Decision | None) -> int:
    """None undoes the decision. Returns the conflict's id, which it may have kept only for the decision's sake."""
    contenders = rivals_of(scope, conflict_id)
    if decision is None:
        scope.delete_in(decisions.c.conflict_id, [conflict_id, *_inherited(scope, conflict_id, contenders)])
    else:
        _record(scope, conflict_id, decision)
    others = conflicts_of(scope, contenders) - {conflict_id}
    refresh(scope, touched=facts_by_id(scope, contenders).values())
    scope.note_new_inputs()
    return min(conflicts_of(scope, contenders) - others, default=conflict_id)


def choose(scope: Scope, replaced: Iterable[int], chosen: Mapping[int, Decision]) -> None:
    """Decisions between readings. No stored fact depends on them."""
    scope.delete_in(decisions.c.conflict_id, replaced)
    for pair_id, decision in chosen.items():
        _record(scope, pair_id, decision)


def decisions_on(scope: Scope, disputes: Sequence[Dispute]) -> dict[int, Decision]:
    """By conflict, whether they hold or rest."""
    stored, found = decisions_of(scope) if disputes else {}, {}
    for conflict, contenders, *_ in disputes:
        if conflict.id in stored:
            found[conflict.id] = stored[conflict.id]
        elif conflict.by_person:
            for decision in _inherited(scope, conflict.id, (each.fact_id for each in contenders)).values():
                found[conflict.id] = decision
    return found


def restore_decisions(scope: Scope, restored: Mapping[int, Decision]) -> None:
    for conflict_id, decision in restored.items():
        _record(scope, conflict_id, decision)
    if restored:
        mark_stale(scope, facts.c.id.in_(scope.select(rivals, "fact_id")))
        scope.note_new_inputs()


def _record(scope: Scope, conflict_id: int, decision: Decision) -> None:
    kept = " ".join(map(public_id, sorted(decision.kept)))
    scope.put(decisions, [(conflict_id, decision.strategy, kept, decision.reasoning, decision.decided_at)])


def _inherited(scope: Scope, conflict_id: int, contenders: Iterable[int]) -> dict[int, Decision]:
    """What this conflict has from the time when its facts had other keys, by the id under which it is stored."""
    claims = claims_of(scope, contenders)
    context = context_of(scope, claims)
    others = {own: decision for own, decision in context.decisions.items() if own != conflict_id}
    contests = (contest for contest in contests_among(claims, context) if contest.id == conflict_id)
    return dict(filter(None, (decision_on(contest, others, context.former_keys) for contest in contests)))
