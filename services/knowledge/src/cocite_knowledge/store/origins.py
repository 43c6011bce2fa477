"""Which sources count as one witness: the connected components of copies and of the origins that users name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.model import copying
from cocite_knowledge.model.copying import Sketch
from cocite_knowledge.store.refresh import mark_sources_stale, mark_subjects_stale
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import copies, fingerprints, passages, sources

_MOST_HOLDERS = 16
_MOST_OF_A_REPRINT_THAT_IS_ITS_OWN = 0.3  # Of its fingerprints: it brings a headline and a credit.
_SKETCHES_IN_MEMORY = 500
_IDS_IN_A_STATEMENT = 5000

_ORIGIN_NAMES = (
    sa.select(
        sources.c.origin_id,
        sa.func.coalesce(sa.func.min(sa.func.nullif(sources.c.label, "")), sa.func.min(sources.c.name)),
    )
    .where(
        sources.c.collection_id == sa.bindparam("collection_id"),
        sources.c.origin_id.in_(sa.bindparam("values", expanding=True)),
    )
    .group_by(sources.c.origin_id)
)


def forget_texts(scope: Scope, source_ids: Iterable[int]) -> set[int]:
    """Returns the sources that have lost a link."""
    ids = set(source_ids)
    pairs = list(scope.lookup(copies.c.source_id, ids))
    scope.delete_keys(copies, [*pairs, *((other, own) for own, other in pairs)])
    scope.delete_in(fingerprints.c.source_id, ids)
    # In a large group, most members were linked only to its first few. Those left with few links look again.
    others = {other for _, other in pairs} - ids
    links = Counter(own for own, _ in scope.lookup(copies.c.source_id, others))
    for batch in chunked(sorted(other for other in others if links[other] < _MOST_HOLDERS // 2), _SKETCHES_IN_MEMORY):
        scope.delete_in(fingerprints.c.source_id, batch)
        note_texts(scope, {other: _stored_sketch(scope, other) for other in batch})
    return {other for _, other in pairs}


def note_texts(scope: Scope, sketches: Mapping[int, Sketch]) -> None:
    """Links each text to its copies among the first few texts that hold each of its fingerprints.

    So a text costs the same however many others share its words, and a large group hangs on its first members.
    """
    suspects: dict[int, list[int]] = defaultdict(list)
    # Each text meets those before it, and so each pair meets once.
    for own, sketch in sketches.items():
        marks = sketch.fingerprints
        rows = list(scope.lookup(fingerprints.c.hash, marks, "hash", "source_id", "total"))
        holders = Counter(row[0] for row in rows)
        scope.put(fingerprints, [(mark, own, len(marks)) for mark in marks if holders[mark] < _MOST_HOLDERS])
        for (other, total), count in Counter(row[1:] for row in rows).items():
            if copying.may_be_copies(count, len(marks), total):
                suspects[other].append(own)
    for other, newcomers in suspects.items():
        theirs = sketches.get(other) or _stored_sketch(scope, other)
        alike = [own for own in newcomers if copying.are_copies(sketches[own], theirs)]
        scope.put(copies, [pair for own in alike for pair in ((own, other), (other, own))])


def _stored_sketch(scope: Scope, source_id: int) -> Sketch:
    query = scope.select(passages, "text").where(passages.c.source_id == source_id).order_by(passages.c.start)
    return copying.sketch(scope.connection.scalars(query))


def copies_of(scope: Scope, original: int, suspects: Iterable[int]) -> set[int]:
    """Those of the sources that have little text that the original lacks. Text that very many hold is nobody's own."""
    ids, theirs = set(suspects), fingerprints.alias()
    of_hash = (theirs.c.collection_id == scope.id, theirs.c.hash == fingerprints.c.hash)
    holders = sa.select(sa.func.count()).where(*of_hash).scalar_subquery()
    is_own = ~sa.exists().where(*of_hash, theirs.c.source_id == original) & (holders < _MOST_HOLDERS)
    counts = (sa.func.count(sa.case((is_own, 1))), sa.func.max(fingerprints.c.total))
    query = scope.select(fingerprints, "source_id").add_columns(*counts).group_by(fingerprints.c.source_id)
    shares = {source: own / total for source, own, total in scope.rows_in(query, fingerprints.c.source_id, ids)}
    # A late, exact copy has no fingerprints stored.
    shares |= {source: 0 for source, _ in scope.lookup(copies.c.source_id, ids - shares.keys())}
    return {source for source, share in shares.items() if share <= _MOST_OF_A_REPRINT_THAT_IS_ITS_OWN}


def regroup(scope: Scope, changed: Iterable[int], broken: Iterable[int]) -> None:
    """Joins the origins that these sources now link, and finds afresh those in which a link has broken.

    Any other origin is taken as a whole, so adding to a large one does not walk its members.
    """
    former = dict(map(tuple, scope.lookup(sources.c.origin_id, broken, "id", "origin_id")))
    for batch in chunked(former, _IDS_IN_A_STATEMENT):
        scope.update(sources, sources.c.id.in_(batch), origin_id=sources.c.id)
    seeds = {*changed, *former}
    pairs = [(own, other) for own, other in scope.lookup(copies.c.source_id, seeds)]
    pairs += [(own, label) for own, label in scope.lookup(sources.c.id, seeds, "id", "label_id") if label is not None]
    ends = seeds.union(*pairs)
    # Adding 0 keeps the query planner from reading all sources in the order of their origins.
    labelled = scope.select(sources, "label_id").add_columns(sources.c.origin_id + 0).distinct()
    # What each of these is part of already, as a source or as a label.
    pairs += map(tuple, scope.lookup(sources.c.id, ends, "id", "origin_id"))
    pairs += map(tuple, scope.rows_in(labelled, sources.c.label_id, ends))
    links: dict[int, set[int]] = defaultdict(set)
    for own, other in pairs:
        links[own].add(other)
        links[other].add(own)
    least = _least_connected(links, links)

    moved: dict[int, list[int]] = defaultdict(list)
    absorbed = (node for node, origin in least.items() if node != origin)
    for member, origin in scope.lookup(sources.c.origin_id, absorbed, "id", "origin_id"):
        moved[least[origin]].append(member)
        former.setdefault(member, origin)
    now = {member: origin for origin, members in moved.items() for member in members}
    for origin, members in moved.items():
        for batch in chunked(members, _IDS_IN_A_STATEMENT):
            scope.update(sources, sources.c.id.in_(batch), origin_id=origin)
    affected = [member for member, origin in former.items() if now.get(member, member) != origin]
    mark_sources_stale(scope, affected)
    mark_subjects_stale(scope, affected)


def _least_connected(nodes: Iterable[int], links: Mapping[int, set[int]]) -> dict[int, int]:
    least: dict[int, int] = {}
    for start in sorted(nodes):
        waiting = [start]
        while waiting:
            if (node := waiting.pop()) not in least:
                least[node] = start
                waiting += links.get(node, ())
    return least


def origin_names(scope: Scope, origin_ids: Iterable[int]) -> dict[int, str]:
    """An origin goes by the name that the user gave it, else by the first of its sources' names."""
    return dict(map(tuple, scope.rows_for(_ORIGIN_NAMES, origin_ids, collection_id=scope.id)))
