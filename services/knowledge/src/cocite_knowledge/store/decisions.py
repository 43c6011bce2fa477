"""What people decide about conflicts. A decision is an input: it stays until it is undone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cocite_knowledge.model.ids import public_id
from cocite_knowledge.model.records import Decision
from cocite_knowledge.store.conflicts import conflicts_of, rivals_of
from cocite_knowledge.store.refresh import mark_stale, refresh
from cocite_knowledge.store.rows import claims_of, context_of, facts_by_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import decisions, facts, rivals
from cocite_knowledge.weighing.derivation import contests_among
from cocite_knowledge.weighing.inheritance import decision_on


def decide(scope: Scope, conflict_id: int, decision: Decision | None) -> int:
    """None undoes the decision. Returns the conflict's id, which it may have kept only for the decision's sake."""
    contenders = rivals_of(scope, conflict_id)
    if decision is None:
        scope.delete_in(decisions.c.conflict_id, [conflict_id, *_inherited_from(scope, conflict_id, contenders)])
    else:
        _record(scope, conflict_id, decision, scope.now)
    others = conflicts_of(scope, contenders) - {conflict_id}
    refresh(scope, touched=facts_by_id(scope, contenders).values())
    scope.note_new_inputs()
    return min(conflicts_of(scope, contenders) - others, default=conflict_id)


def choose(scope: Scope, chosen: Mapping[int, Decision | None]) -> None:
    """Decisions between readings. No stored fact depends on them."""
    scope.delete_in(decisions.c.conflict_id, list(chosen))
    for pair_id, decision in chosen.items():
        if decision:
            _record(scope, pair_id, decision, scope.now)


def restore_decisions(scope: Scope, dated: Sequence[tuple[int, Decision, float]]) -> None:
    for conflict_id, decision, decided_at in dated:
        _record(scope, conflict_id, decision, decided_at)
    if dated:
        mark_stale(scope, facts.c.id.in_(scope.select(rivals, "fact_id")))
        scope.note_new_inputs()


def _record(scope: Scope, conflict_id: int, decision: Decision, decided_at: float) -> None:
    kept = " ".join(map(public_id, sorted(decision.kept)))
    scope.put(decisions, [(conflict_id, decision.strategy, kept, decision.reasoning, decided_at)])


def _inherited_from(scope: Scope, conflict_id: int, contenders: Iterable[int]) -> Iterator[int]:
    """The ids of decisions that this conflict has from the time when its facts had other keys."""
    claims = claims_of(scope, contenders)
    context = context_of(scope, claims)
    for contest in contests_among(claims, context):
        others = {own: decision for own, decision in context.decisions.items() if own != conflict_id}
        if contest.id == conflict_id and (found := decision_on(contest, others, context.former_keys)):
            yield found[0]
