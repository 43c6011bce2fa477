"""What trust is learned from, and where it is kept."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.store.refresh import mark_sources_stale
from cocite_knowledge.store.scope import Row, Scope
from cocite_knowledge.store.tables import ballots, source_settings, sources, trusts
from cocite_knowledge.weighing.ballots import Ballot

_LEAST_BALLOTS = 10
_MOST_BALLOTS = 2000


class Sample(NamedTuple):
    """All that learning reads. Ids are hashes, so the first ballots are a fair sample, and most writes miss it."""

    rows: Sequence[Row]
    set_by_user: dict[int, float]
    experience: dict[int, int]
    digest: int


def sample(scope: Scope) -> Sample:
    """People's decisions come first."""
    query = scope.select(ballots, "conflict_id", "votes").order_by(ballots.c.conflict_id)
    rows = scope.rows(query.where(ballots.c.is_decided == sa.true()).limit(_MOST_BALLOTS))
    rows = [*rows, *scope.rows(query.where(ballots.c.is_decided == sa.false()).limit(_MOST_BALLOTS - len(rows)))]
    if len(rows) < _LEAST_BALLOTS:
        return Sample([], {}, {}, 0)
    trust = source_settings.c.trust
    joined = source_settings.join(sources, scope.has(sources) & (sources.c.id == source_settings.c.source_id))
    highest = sa.select(sources.c.origin_id, sa.func.max(trust)).select_from(joined).group_by(sources.c.origin_id)
    set_by_user = scope.mapping(highest.where(scope.has(source_settings), trust.is_not(None)))
    # Once the sample leaves conflicts out, an origin's other claims may be disputed too.
    experience = _experience(scope, _ballots_in(rows)) if len(rows) < _MOST_BALLOTS else {}
    digest = content_id(*chain(*rows), sorted(set_by_user.items()), sorted(experience.items()))
    return Sample(rows, set_by_user, experience, digest)


def learned_from(found: Sample) -> dict[int, float]:
    if not found.rows:
        return {}
    from cocite_knowledge.weighing.trust import learn_trust  # It loads NumPy.

    return learn_trust(_ballots_in(found.rows), found.set_by_user, found.experience)


def _ballots_in(rows: Sequence[Row]) -> list[Ballot]:
    return [Ballot(conflict_id, *json.loads(votes)) for conflict_id, votes in rows]


def _experience(scope: Scope, found: Sequence[Ballot]) -> dict[int, int]:
    other_claims = Counter[int]()
    other_claims.subtract(origin for ballot in found for side in ballot.sides for origin, _ in side)
    for origin, count in scope.lookup(sources.c.origin_id, list(other_claims), "origin_id", "claim_count"):
        other_claims[origin] += count
    return {origin: count.bit_length() for origin, count in other_claims.items() if count > 0}


def write_trust(scope: Scope, learned: Mapping[int, float]) -> None:
    changed = {origin for origin, _ in scope.mapping(scope.select(trusts)).items() ^ learned.items()}
    scope.delete_in(trusts.c.origin_id, changed - learned.keys())
    scope.put(trusts, [(origin, learned[origin]) for origin in changed & learned.keys()])
    mark_sources_stale(scope, (row.id for row in scope.lookup(sources.c.origin_id, changed, "id")))
