"""How claims use each relation, and what has been learned from that."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.store.refresh import mark_stale
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import (
    claims,
    facts,
    likenesses,
    of_relation,
    relations,
    sources,
    stale_subjects,
    subject_usages,
    usages,
)
from cocite_knowledge.weighing.cardinality import Usage, Use, is_single_valued, usage_of
from cocite_runtime.garbage import collector_paused

_SUBJECTS_IN_A_BATCH = 1000

_Pair = tuple[str, str]  # two relations, the lesser first


def has_uncounted(scope: Scope) -> bool:
    return bool(scope.rows(scope.select(stale_subjects).limit(1)))


@collector_paused()
def count_some(scope: Scope) -> None:
    """Counts a batch of stale subjects afresh, and adds the difference to the sums."""
    query = scope.select(stale_subjects).order_by(stale_subjects.c.subject_id).limit(_SUBJECTS_IN_A_BATCH)
    subjects = list(scope.connection.scalars(query))
    new = {
        subject: sorted((*names, *usage) for names, usage in usage_of(uses).items())
        for subject, uses in _uses(scope, subjects).items()
    }
    old = [json.loads(row.counts) for row in scope.lookup(subject_usages.c.subject_id, subjects)]
    changes: dict[tuple[str, str], list[list[int]]] = defaultdict(list)
    for counted, sign in ((old, -1), (new.values(), 1)):
        for relation, other, *counts in chain.from_iterable(counted):
            changes[relation, other].append([sign * count for count in counts])
    for relation, other, *counts, _ in scope.lookup(usages.c.relation, {relation for relation, _ in changes}):
        if (relation, other) in changes:
            changes[relation, other].append(counts)
    scope.put(usages, sorted((*names, *map(sum, zip(*rows, strict=True)), True) for names, rows in changes.items()))
    scope.delete_in(subject_usages.c.subject_id, (subject for subject in subjects if not new.get(subject)))
    scope.put(
        subject_usages, [(subject, json.dumps(rows, separators=(",", ":"))) for subject, rows in new.items() if rows]
    )
    scope.delete_in(stale_subjects.c.subject_id, subjects)


def _uses(scope: Scope, subjects: Iterable[int]) -> dict[int, list[Use]]:
    fact_ids = [row.id for row in scope.lookup(facts.c.subject_id, subjects, "id")]
    rows = list(scope.lookup(claims.c.fact_id, fact_ids, "subject_id", *Use._fields[:-1]))
    origins = dict(map(tuple, scope.lookup(sources.c.id, {row[-1] for row in rows}, "id", "origin_id")))
    found = defaultdict(list)
    for subject, relation, object_id, negated, source in rows:
        found[subject].append(Use(relation, object_id, negated, source, origins[source]))
    return found


def learn_single_valuedness(scope: Scope) -> None:
    """For the relations whose counts have changed."""
    is_new = usages.c.is_new == sa.true()
    rows = scope.rows(scope.select(usages).where(is_new))
    learned = {row.relation: is_single_valued(Usage._make(row[2:-1])) for row in rows if not row.other}
    scope.delete_keys(usages, [row[:2] for row in rows if not any(row[2:-1])])
    scope.update(usages, is_new, is_new=False)
    changed = [row for row in scope.lookup(relations.c.relation, learned) if row.single_object != learned[row.relation]]
    scope.put(relations, [(*row[:-1], learned[row.relation]) for row in changed])
    known = map(scope.rules.vocabulary.relation, (row.relation for row in changed))
    for batch in chunked((relation for relation in known if relation.single_object is None), 1000):
        # Facts in no conflict are none the different for turning out to be one of many.
        may_have_rivals = [each.name for each in batch if each.changes or learned[each.name] is not False]
        is_affected = facts.c.conflict_id.is_not(None) | facts.c.relation.in_(may_have_rivals)
        mark_stale(scope, facts.c.relation.in_([each.name for each in batch]), is_affected)


def possibly_alike(scope: Scope) -> dict[_Pair, tuple[str, str]]:
    """The spellings of the relations that meet, and that no source uses side by side there."""
    query = scope.select(usages, "relation", "other").where(usages.c.other > "", usages.c.meetings > 0)
    listed = scope.rules.vocabulary.relations  # It has already told its own relations apart.
    pairs = [pair for pair in scope.rows(query.where(usages.c.side_by_side == 0)) if not all(n in listed for n in pair)]
    spellings = dict(map(tuple, scope.lookup(relations.c.relation, chain(*pairs), "relation", "spelling")))
    return {(one, other): (spellings[one], spellings[other]) for one, other in pairs}


def are_side_by_side(scope: Scope, pair: _Pair) -> bool:
    """Whether a source uses both for any subject. It reads the facts of the rarer one, so ask about few pairs."""
    counts = dict(map(tuple, scope.lookup(relations.c.relation, pair, "relation", "claim_count")))
    rarer, commoner = sorted(pair, key=lambda name: counts.get(name, 0))
    other, claim, other_claim = facts.alias(), claims.alias(), claims.alias()
    by_one_source = sa.exists().where(
        *(table.c.collection_id == scope.id for table in (claim, other_claim)),
        claim.c.fact_id == facts.c.id,
        other_claim.c.fact_id == other.c.id,
        claim.c.source_id + 0 == other_claim.c.source_id + 0,
    )
    has_other = sa.exists().where(
        other.c.collection_id == scope.id,
        other.c.subject_id == facts.c.subject_id,
        other.c.relation == commoner,
        by_one_source.correlate(facts, other),
    )
    return bool(scope.rows(scope.select(facts, "id").where(of_relation(rarer), has_other).limit(1)))


def stored_likenesses(scope: Scope) -> dict[_Pair, tuple[int, float]]:
    rows = scope.rows(scope.select(likenesses).where(likenesses.c.relation < likenesses.c.other))
    return {(row.relation, row.other): (row.wording_id, row.score) for row in rows}


def write_likenesses(scope: Scope, wanted: Mapping[_Pair, tuple[int, float]]) -> None:
    def both_ways(pairs: Iterable[_Pair]) -> list[tuple[_Pair, _Pair]]:
        return [(way, pair) for pair in pairs for way in (pair, (pair[1], pair[0]))]

    stored = stored_likenesses(scope)
    in_use = {row.relation for row in scope.lookup(relations.c.relation, chain(*wanted), "relation")}
    wanted = {pair: answer for pair, answer in wanted.items() if in_use.issuperset(pair)}
    scope.delete_keys(likenesses, [way for way, _ in both_ways(stored.keys() - wanted.keys())])
    new = [pair for pair, answer in wanted.items() if stored.get(pair) != answer]
    scope.put(likenesses, [(*way, *wanted[pair]) for way, pair in both_ways(new)])
    was_alike, is_alike = ({pair for pair, (_, score) in answers.items() if score} for answers in (stored, wanted))
    for batch in chunked({relation for pair in was_alike ^ is_alike for relation in pair}, 1000):
        mark_stale(scope, facts.c.relation.in_(batch))
