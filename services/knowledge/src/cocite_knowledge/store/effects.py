"""What else a person's decision changes. It says who was right, so trust moves, and trust decides other conflicts."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from cocite_knowledge.model.records import Status, Strategy
from cocite_knowledge.store import trusts
from cocite_knowledge.store.refresh import STALE_BATCH, refresh
from cocite_knowledge.store.rows import facts_by_id, trust, with_settings
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import conflicts, rivals, sources, stale_facts


class TrustChange(NamedTuple):
    source: str
    before: float
    after: float


class Standing(NamedTuple):
    """The trust of each source, and the state and the losers of each conflict that trust can decide."""

    trust: Mapping[str, float]
    outcomes: Mapping[int, tuple[int, set[int]]]

    def trust_changes(self, now: "Standing") -> list[TrustChange]:
        """The greatest first."""
        changes = (TrustChange(name, own, now.trust.get(name, own)) for name, own in self.trust.items())
        return sorted((c for c in changes if c.after != c.before), key=lambda c: (-abs(c.after - c.before), c.source))

    def changed_conflicts(self, now: "Standing") -> list[int]:
        return sorted(own for own, outcome in self.outcomes.items() if now.outcomes.get(own, outcome) != outcome)


class Lesson(NamedTuple):
    """What a decision leaves to be learned, and how things stood before that."""

    sample: trusts.Sample
    last_digest: int | None
    before: Standing


def lesson_of(scope: Scope) -> Lesson | None:
    sample, last_digest = trusts.sample(scope), scope.state.sample_digest
    return None if sample.digest == last_digest else Lesson(sample, last_digest, standing_of(scope))


def apply(scope: Scope, lesson: Lesson, learned: Mapping[int, float]) -> bool:
    """Weighs a batch of conflicts again, and says whether more are left. Other facts are left to the background."""
    if scope.state.sample_digest == lesson.last_digest:  # Else the background has been quicker.
        trusts.write_trust(scope, learned)
        scope.set_state(sample_digest=lesson.sample.digest)
        scope.note_new_inputs()
    contested = scope.select(stale_facts, "fact_id").where(stale_facts.c.fact_id.in_(scope.select(rivals, "fact_id")))
    stale = scope.connection.scalars(contested.order_by(stale_facts.c.subject_id).limit(STALE_BATCH + 1)).all()
    refresh(scope, touched=facts_by_id(scope, stale[:STALE_BATCH]).values())
    return len(stale) > STALE_BATCH


def standing_of(scope: Scope) -> Standing:
    losers = defaultdict(set)
    overruled = scope.select(rivals, "conflict_id", "fact_id").where(rivals.c.status == Status.OVERRULED)
    for conflict_id, fact_id in scope.rows(overruled):
        losers[conflict_id].add(fact_id)
    states = scope.rows(scope.select(conflicts, "id", "state").where(conflicts.c.strategy != Strategy.MANUAL))
    by_source = scope.mapping(with_settings(scope, sources.c.name, trust()))
    return Standing(by_source, {own: (state, losers[own]) for own, state in states})
