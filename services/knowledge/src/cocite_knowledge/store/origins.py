"""Which sources count as one witness: the connected components of copies and of the origins that users name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import repeat

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.model import copying
from cocite_knowledge.model.copying import Sketch
from cocite_knowledge.store.refresh import mark_sources_stale
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import copies, fingerprints, passages, sources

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
    """Returns the sources that were copies of these."""
    ids = set(source_ids)
    pairs = list(scope.lookup(copies.c.source_id, ids))
    scope.delete_keys(copies, [*pairs, *((other, own) for own, other in pairs)])
    scope.delete_in(fingerprints.c.source_id, ids)
    return {other for _, other in pairs}


def note_texts(scope: Scope, sketches: Mapping[int, Sketch]) -> None:
    """Whether two texts are copies depends on those two alone, and so not on the order in which texts arrive."""
    suspects: dict[int, list[int]] = defaultdict(list)
    # Each text meets those before it, and so each pair meets once.
    for own, sketch in sketches.items():
        marks = sketch.fingerprints
        shared = Counter(map(tuple, scope.lookup(fingerprints.c.hash, marks, "source_id", "total")))
        scope.put(fingerprints, zip(marks, repeat(own), repeat(len(marks))))
        for (other, total), count in shared.items():
            if copying.may_be_copies(count, len(marks), total):
                suspects[other].append(own)
    for other, accusers in suspects.items():
        theirs = sketches.get(other) or _stored_sketch(scope, other)
        alike = [own for own in accusers if copying.are_copies(sketches[own], theirs)]
        scope.put(copies, [pair for own in alike for pair in ((own, other), (other, own))])


def _stored_sketch(scope: Scope, source_id: int) -> Sketch:
    query = scope.select(passages, "text").where(passages.c.source_id == source_id).order_by(passages.c.start)
    return copying.sketch(scope.connection.scalars(query))


def regroup(scope: Scope, seeds: Iterable[int]) -> None:
    """Finds the origins afresh around these sources and labels, which must include both ends of any link that broke."""
    links: dict[int, set[int]] = defaultdict(set)
    stored: dict[int, int] = {}
    reached: set[int] = set()
    frontier = set(seeds)
    query = scope.select(sources, "id", "label_id", "origin_id")
    while frontier:
        reached |= frontier
        pairs = [(own, other) for own, other in scope.lookup(copies.c.source_id, frontier)]
        for column in (sources.c.id, sources.c.label_id):
            for own, label, origin in scope.rows_in(query, column, frontier):
                stored[own] = origin
                pairs += [] if label is None else [(own, label)]
        for own, other in pairs:
            links[own].add(other)
            links[other].add(own)
        frontier = {end for pair in pairs for end in pair} - reached

    moved: dict[int, list[int]] = defaultdict(list)
    for member, origin in _least_connected(reached, links).items():
        if stored.get(member, origin) != origin:
            moved[origin].append(member)
    for origin, members in moved.items():
        for batch in chunked(members, 5000):
            scope.update(sources, sources.c.id.in_(batch), origin_id=origin)
    mark_sources_stale(scope, (member for members in moved.values() for member in members))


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
