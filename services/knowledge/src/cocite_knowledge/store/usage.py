"""How claims use each relation, and what has been learned from that."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations, groupby
from operator import itemgetter

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.model.ids import NOBODY
from cocite_knowledge.store.refresh import mark_stale
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import claims, facts, likenesses, relations, sources
from cocite_knowledge.weighing.cardinality import Usage, is_single_valued

_Pair = tuple[str, str]  # two relations, the lesser first


def spellings(scope: Scope) -> dict[str, str]:
    return scope.mapping(scope.select(relations, "relation", "spelling"))


def _count_if(condition: sa.ColumnElement[bool]) -> sa.ColumnElement[int]:
    return sa.func.count(sa.case((condition, 1)))


def _with_origins(scope: Scope) -> sa.Join:
    return claims.join(sources, scope.has(sources) & (sources.c.id == claims.c.source_id))


def single_valuedness(scope: Scope) -> dict[str, bool | None]:
    stated = [name for name, known in scope.rules.vocabulary.relations.items() if known.single_object is not None]
    relevant = (scope.has(claims), ~claims.c.negated, claims.c.object_id != NOBODY, claims.c.relation.not_in(stated))
    item = (claims.c.relation, claims.c.subject_id)
    has_several = sa.func.min(claims.c.object_id) != sa.func.max(claims.c.object_id)
    listings = (
        sa.select(claims.c.relation, has_several.label("is_list"))
        .where(*relevant)
        .group_by(*item, claims.c.source_id)
        .subquery()
    )
    counted = sa.select(listings.c.relation, sa.func.count(), _count_if(listings.c.is_list))
    counts = scope.rows(counted.group_by(listings.c.relation))

    agreement: dict[str, tuple[int, int]] = {}
    if _has_several_origins(scope):
        votes = sa.select(*item, claims.c.object_id, sources.c.origin_id).select_from(_with_origins(scope))
        vote = votes.where(*relevant).distinct().subquery()
        backers = sa.func.count().over(partition_by=(vote.c.relation, vote.c.subject_id, vote.c.object_id))
        backed = sa.select(vote.c.relation, vote.c.subject_id, vote.c.origin_id, backers.label("backers")).subquery()
        shared = (
            sa.select(backed.c.relation, sa.func.max(backed.c.backers).label("most"))
            .group_by(backed.c.relation, backed.c.subject_id)
            .having(sa.func.min(backed.c.origin_id) != sa.func.max(backed.c.origin_id))
            .subquery()
        )
        agreed = sa.select(shared.c.relation, sa.func.count(), _count_if(shared.c.most > 1))
        agreement = {row[0]: (row[1], row[2]) for row in scope.rows(agreed.group_by(shared.c.relation))}
    return {
        relation: is_single_valued(Usage(listed, lists, *agreement.get(relation, (0, 0))))
        for relation, listed, lists in counts
    }


def _has_several_origins(scope: Scope) -> bool:
    return len(scope.rows(scope.select(sources, "origin_id").distinct().limit(2))) > 1


def write_single_valuedness(scope: Scope, learned: Mapping[str, bool | None]) -> None:
    changed = [row for row in scope.rows(scope.select(relations)) if row.single_object != learned.get(row.relation)]
    scope.put(relations, [(*row[:-1], learned.get(row.relation)) for row in changed])
    for batch in chunked((row.relation for row in changed), 1000):
        # Facts in no conflict are none the different for turning out to be one of many.
        is_state = [name for name in batch if scope.rules.vocabulary.relation(name).changes]
        may_have_rivals = [name for name in batch if learned.get(name) is not False]
        is_affected = facts.c.conflict_id.is_not(None) | facts.c.relation.in_(may_have_rivals + is_state)
        mark_stale(scope, facts.c.relation.in_(batch), is_affected)


def possibly_alike(scope: Scope) -> set[_Pair]:
    """Relations that different origins put between one subject and object, and no source uses side by side."""
    if not _has_several_origins(scope):
        return set()
    ends = (claims.c.subject_id, claims.c.object_id)
    query = sa.select(*ends, claims.c.relation, sources.c.origin_id, claims.c.source_id).select_from(
        _with_origins(scope)
    )
    rows = scope.connection.execute(query.where(scope.has(claims)).order_by(*ends).execution_options(yield_per=5000))
    vocabulary = scope.rules.vocabulary.relations
    pairs: set[_Pair] = set()
    users: dict[str, set[int]] = defaultdict(set)
    for (subject, object_), group in groupby(rows, key=itemgetter(0, 1)):
        origins: dict[str, set[int]] = defaultdict(set)
        for _, _, relation, origin, source in group:
            origins[relation].add(origin)
            users[relation].add(source ^ subject)  # Both are hashes, so one number serves for the two.
        if object_ != NOBODY and len(origins) > 1:
            pairs.update(
                (one, other)
                for one, other in combinations(sorted(origins), 2)
                # The vocabulary has already told its own relations apart.
                if len(origins[one] | origins[other]) > 1 and not (one in vocabulary and other in vocabulary)
            )
    return {(one, other) for one, other in pairs if users[one].isdisjoint(users[other])}


def stored_likenesses(scope: Scope) -> dict[_Pair, tuple[int, float]]:
    rows = scope.rows(scope.select(likenesses).where(likenesses.c.relation < likenesses.c.other))
    return {(row.relation, row.other): (row.wording_id, row.score) for row in rows}


def write_likenesses(scope: Scope, wanted: Mapping[_Pair, tuple[int, float]]) -> None:
    def both_ways(pairs: Iterable[_Pair]) -> list[tuple[_Pair, _Pair]]:
        return [(way, pair) for pair in pairs for way in (pair, (pair[1], pair[0]))]

    stored = stored_likenesses(scope)
    in_use = set(scope.connection.scalars(scope.select(relations, "relation")))
    wanted = {pair: answer for pair, answer in wanted.items() if in_use.issuperset(pair)}
    scope.delete_keys(likenesses, [way for way, _ in both_ways(stored.keys() - wanted.keys())])
    new = [pair for pair, answer in wanted.items() if stored.get(pair) != answer]
    scope.put(likenesses, [(*way, *wanted[pair]) for way, pair in both_ways(new)])
    was_alike, is_alike = ({pair for pair, (_, score) in answers.items() if score} for answers in (stored, wanted))
    for batch in chunked({relation for pair in was_alike ^ is_alike for relation in pair}, 1000):
        mark_stale(scope, facts.c.relation.in_(batch))
