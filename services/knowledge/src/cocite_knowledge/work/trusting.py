"""Learn each source's trust from the collection's conflicts."""

from collections.abc import Iterator

from cocite_knowledge.records import ConflictType
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.neighbours import neighbourhood
from cocite_knowledge.store.reading import claims_of, context_of, facts_by_id
from cocite_knowledge.store.refresh import has_stale, mark_sources_stale
from cocite_knowledge.store.scope import batches
from cocite_knowledge.tables import conflicts, rivals, source_settings, sources
from cocite_knowledge.weighing.derivation import contests_among
from cocite_knowledge.weighing.trust import LEAST_CONTESTS, Ballot, ballot_of, learn_trust

_CONFLICTS_IN_A_BATCH = 2000


def learn_sources(store: Store, name: str) -> None:
    with store.read(name) as scope:
        if has_stale(scope):  # Another replica has moved on, and the conflicts are about to change.
            return
        revision = scope.state.relations_revision
        query = scope.select(source_settings, "source_id", "trust").where(source_settings.c.trust.is_not(None))
        set_by_user = scope.mapping(query)
        ballots = list(_ballots(scope))
        claim_counts = scope.mapping(scope.select(sources, "id", "claim_count")) if ballots else {}
    learned = learn_trust(ballots, set_by_user, claim_counts)
    with store.write(name) as scope:
        if scope.state.trust_revision >= revision:  # Another replica has been quicker.
            return
        query = scope.select(sources, "id", "learned_trust").where(sources.c.learned_trust.is_not(None))
        changed = {source for source, _ in set(map(tuple, scope.rows(query))) ^ set(learned.items())}
        rows = scope.lookup(sources.c.id, changed)
        scope.put(sources, [(*row[:-2], learned.get(row.id), row.claim_count) for row in rows])
        mark_sources_stale(scope, changed)
        scope.set_state(trust_revision=revision)


def _ballots(scope: Scope) -> Iterator[Ballot]:
    is_telling = (conflicts.c.type != ConflictType.POSSIBLE_CONTRADICTION) | conflicts.c.by_person
    conflict_ids = list(scope.connection.scalars(scope.select(conflicts, "id").where(is_telling)))
    if len(conflict_ids) < LEAST_CONTESTS:
        return
    for batch in map(set, batches(conflict_ids, _CONFLICTS_IN_A_BATCH)):
        leaders = scope.rows_in(scope.select(rivals, "fact_id").where(rivals.c.side == 0), rivals.c.conflict_id, batch)
        claims = claims_of(scope, neighbourhood(scope, facts_by_id(scope, (row[0] for row in leaders)).values()))
        context = context_of(scope, claims)
        for contest in contests_among(claims, context):
            if contest.id in batch and (
                ballot := ballot_of(contest, context.sources, context.decisions.get(contest.id))
            ):
                yield ballot
