"""Each source's text and origin, as connected components.

Copies of each other have one text. A source's origin is the one that a user gave it, else its publisher, else its text.
The two are kept apart, since one wire story would otherwise make a single witness of every paper that printed it.
They meet only among the sources of one value, in `weighing.support.witnesses`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

import sqlalchemy as sa
from more_itertools import chunked, map_reduce

from cocite_knowledge.store.copies import Relinked
from cocite_knowledge.store.refresh import mark_sources_stale, mark_subjects_stale
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import copies, sources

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

_Links = Callable[[Scope, set[int]], list[tuple[int, int]]]


def regroup(scope: Scope, written: Iterable[int], left: Mapping[int, int], relinked: Relinked | None = None) -> None:
    """`left` has the origin of each source that was removed or has another label now."""
    left, moved = dict(left), _regroup_texts(scope, relinked) if relinked else {}
    rows = scope.lookup(sources.c.id, moved, "id", "text_id", "label_id", "origin_id")
    anonymous = [row for row in rows if row.label_id == -moved[row.id]]
    _assign(scope, sources.c.label_id, {row.id: -row.text_id for row in anonymous})
    left |= {row.id: row.origin_id for row in anonymous}
    # The members of a publisher or a text hang on its label alone, unless one of them names another.
    named = {row[0] for row in scope.lookup(sources.c.label_id, left, "label_id")}
    broken = {origin for own, origin in left.items() if origin > 0 or own in named}
    loose = {*left, *(row[0] for row in scope.lookup(sources.c.origin_id, broken, "id"))}
    affected = {*moved, *_reconnect(scope, sources.c.origin_id, _by_labels, written, loose)}
    mark_sources_stale(scope, affected)
    mark_subjects_stale(scope, affected)


def _regroup_texts(scope: Scope, relinked: Relinked) -> dict[int, int]:
    broken = {row[0] for row in scope.lookup(sources.c.id, relinked.lost, "text_id")}
    loose = {row[0] for row in scope.lookup(sources.c.text_id, broken, "id")}
    return _reconnect(scope, sources.c.text_id, _by_copying, relinked.gained, loose)


def _by_copying(scope: Scope, ids: set[int]) -> list[tuple[int, int]]:
    return [(own, other) for own, other in scope.lookup(copies.c.source_id, ids)]


def _by_labels(scope: Scope, ids: set[int]) -> list[tuple[int, int]]:
    pairs = [(own, label) for own, label in scope.lookup(sources.c.id, ids, "id", "label_id") if label is not None]
    # Adding 0 keeps the query planner from reading all sources in the order of their origins.
    labelled = scope.select(sources, "label_id").add_columns(sources.c.origin_id + 0).distinct()
    names = (node for node in ids.union(*pairs) if node > 0)  # A negative label is the least of its component.
    return pairs + [(label, origin) for label, origin in scope.rows_in(labelled, sources.c.label_id, names)]


def _reconnect(
    scope: Scope, column: sa.Column[int], links: _Links, changed: Iterable[int], loose: Collection[int]
) -> dict[int, int]:
    """Gives each source the least id in its component, and returns what those that moved had before.

    The `loose` ones find theirs afresh. Any other component is taken whole, so adding to a large one walks no members.
    """
    former: dict[int, int] = dict(map(tuple, scope.lookup(sources.c.id, loose, "id", column.name)))
    for batch in chunked(former, _IDS_IN_A_STATEMENT):
        scope.update(sources, sources.c.id.in_(batch), **{column.name: sources.c.id})
    seeds = {*changed, *former}
    pairs = links(scope, seeds)
    pairs += map(tuple, scope.lookup(sources.c.id, seeds.union(*pairs), "id", column.name))
    least = _least_connected(pairs)
    absorbed = list(scope.lookup(column, (node for node, head in least.items() if node != head), "id", column.name))
    now = {member: least[head] for member, head in absorbed}
    _assign(scope, column, now)
    former = dict(map(tuple, absorbed)) | former
    return {member: head for member, head in former.items() if now.get(member, member) != head}


def _assign(scope: Scope, column: sa.Column[int], values: Mapping[int, int]) -> None:
    for value, members in map_reduce(values, values.__getitem__).items():
        for batch in chunked(members, _IDS_IN_A_STATEMENT):
            scope.update(sources, sources.c.id.in_(batch), **{column.name: value})


def _least_connected(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    links: dict[int, set[int]] = defaultdict(set)
    for one, other in pairs:
        links[one].add(other)
        links[other].add(one)
    least: dict[int, int] = {}
    for start in sorted(links):
        waiting = [start]
        while waiting:
            if (node := waiting.pop()) not in least:
                least[node] = start
                waiting += links[node]
    return least


def origin_sizes(scope: Scope, origin_ids: Iterable[int]) -> dict[int, int]:
    """How many sources each origin has."""
    query = scope.select(sources, "origin_id").add_columns(sa.func.count()).group_by(sources.c.origin_id)
    return dict(map(tuple, scope.rows_in(query, sources.c.origin_id, origin_ids)))


def unplaced_copies(scope: Scope, text_ids: Iterable[int]) -> dict[int, int]:
    """How many sources of each text were given no origin."""
    query = scope.select(sources, "text_id").add_columns(sa.func.count()).group_by(sources.c.text_id)
    return dict(map(tuple, scope.rows_in(query.where(sources.c.label == ""), sources.c.text_id, text_ids)))


def origin_names(scope: Scope, origin_ids: Iterable[int]) -> dict[int, str]:
    """An origin goes by the name that the user gave it, else by the first of its sources' names."""
    return dict(map(tuple, scope.rows_for(_ORIGIN_NAMES, origin_ids, collection_id=scope.id)))
