"""What trust is learned from, and where it is kept."""

from collections.abc import Collection, Mapping

from more_itertools import chunked

from cocite_knowledge.model.records import ConflictType
from cocite_knowledge.store.affected import neighbourhood
from cocite_knowledge.store.refresh import mark_sources_stale
from cocite_knowledge.store.rows import claims_of, context_of, facts_by_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import conflicts, rivals, source_settings, sources, stale_facts
from cocite_knowledge.weighing.derivation import contests_among
from cocite_knowledge.weighing.trust import LEAST_CONTESTS, Ballot, ballot_of
from cocite_runtime.garbage import collector_paused

_SEEDS_IN_A_BATCH = 2000


def trust_set_by_user(scope: Scope) -> dict[int, float]:
    return scope.mapping(
        scope.select(source_settings, "source_id", "trust").where(source_settings.c.trust.is_not(None))
    )


def claim_counts(scope: Scope) -> dict[int, int]:
    return scope.mapping(scope.select(sources, "id", "claim_count"))


def write_trust(scope: Scope, learned: Mapping[int, float]) -> None:
    query = scope.select(sources, "id", "learned_trust").where(sources.c.learned_trust.is_not(None))
    changed = {source for source, _ in set(map(tuple, scope.rows(query))) ^ set(learned.items())}
    rows = scope.lookup(sources.c.id, changed)
    scope.put(sources, [(*row[:-2], learned.get(row.id), row.claim_count) for row in rows])
    mark_sources_stale(scope, changed)


def ballots_of(scope: Scope) -> Collection[Ballot]:
    """Contests are lined up afresh from the claims, so the stale facts need not be derived first."""
    ballots: dict[int, Ballot] = {}
    met: set[int] = set()
    for batch in chunked(_contenders(scope), _SEEDS_IN_A_BATCH):
        with collector_paused():
            facts = neighbourhood(scope, facts_by_id(scope, set(batch) - met).values())
            met.update(facts)
            claims = claims_of(scope, facts)
            context = context_of(scope, claims)
            for contest in contests_among(claims, context):
                if ballot := ballot_of(contest, context.sources, context.decision(contest)):
                    ballots[ballot.id] = ballot
    return ballots.values()


def _contenders(scope: Scope) -> list[int]:
    """A fact from each conflict that can tell who is right, and the facts that may turn out to be in one."""
    is_telling = (conflicts.c.type != ConflictType.POSSIBLE_CONTRADICTION) | conflicts.c.by_person
    conflict_ids = list(scope.connection.scalars(scope.select(conflicts, "id").where(is_telling)))
    stale = list(scope.connection.scalars(scope.select(stale_facts, "fact_id").order_by(stale_facts.c.subject_id)))
    if len(conflict_ids) < LEAST_CONTESTS and not stale:
        return []
    return stale + [row.fact_id for row in scope.lookup(rivals.c.conflict_id, conflict_ids, "fact_id", side=0)]
