"""Which texts are copies of each other.

Each fingerprint is *kept* by the few shortest texts that hold it, and is *spare* in the others. Two texts are compared
if they share enough fingerprints that one of them keeps. So the links depend only on which texts there are, and a text
costs the same, on average, however many others share its words: the more they are, the less often it is a keeper.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import sqlalchemy as sa
from more_itertools import chunked, map_reduce

from cocite_knowledge.model import copying
from cocite_knowledge.model.copying import Sketch
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import copies, fingerprints, passages, sources, spare_fingerprints

_KEEPERS = 3
_MOST_OF_A_REPRINT_THAT_IS_ITS_OWN = 0.3  # Of its fingerprints: it brings a headline and a credit.
_SKETCHES_IN_MEMORY = 500

_Row = tuple[int, int, int]
"""A fingerprint, a text that holds it, and how many that text has."""


class Relinked(NamedTuple):
    """The sources that have gained a link, and those that have lost one."""

    gained: set[int]
    lost: set[int]


def replace_texts(scope: Scope, sketches: Mapping[int, Sketch | None]) -> Relinked:
    """None takes a text out. The passages and titles of all other texts must be stored."""
    links = list(scope.lookup(copies.c.source_id, sketches))
    _unlink(scope, links)
    vacated = {row[0] for row in scope.lookup(fingerprints.c.source_id, sketches, "hash")}
    for table in (fingerprints, spare_fingerprints):
        scope.delete_in(table.c.source_id, sketches)
    new = {own: sketch for own, sketch in sketches.items() if sketch}
    arriving = [(mark, own, len(sketch.fingerprints)) for own, sketch in new.items() for mark in sketch.fingerprints]
    waiting = set(_rows(scope, spare_fingerprints.c.hash, vacated))
    kept = set(_rows(scope, fingerprints.c.hash, (row[0] for row in chain(arriving, waiting))))

    holders = map_reduce(chain(kept, waiting, arriving), lambda row: row[0])
    keeping = {row for rows in holders.values() for row in sorted(rows, key=_precedence)[:_KEEPERS]}
    displaced, promoted = kept - keeping, waiting & keeping
    scope.delete_keys(fingerprints, [row[:2] for row in displaced])
    scope.delete_keys(spare_fingerprints, [row[:2] for row in promoted])
    scope.put(fingerprints, sorted(keeping - kept))
    scope.put(spare_fingerprints, sorted(displaced.union(arriving) - keeping))

    # A text that keeps less than it did can only lose links.
    linked = {row[0] for row in scope.lookup(copies.c.source_id, (row[1] for row in displaced), "source_id")}
    rising = {row[1] for row in promoted}
    tables = (fingerprints, spare_fingerprints)
    marks = [row for table in tables for row in _rows(scope, table.c.source_id, linked | rising)]
    suspects = _suspects(scope, marks + [row for row in arriving if len(holders[row[0]]) > 1])
    known = {_pair(*link) for link in scope.lookup(copies.c.source_id, linked | rising)}
    unknown = {pair: is_same for pair, is_same in suspects.items() if pair not in known}
    found = list(_copies_among(scope, unknown, new, new.keys() | rising))
    broken = known - suspects.keys()
    _unlink(scope, broken)
    scope.put(copies, sorted(chain(found, (pair[::-1] for pair in found))))
    # Where a new keeper takes over, its links bridge those of the old one, and their group need not be found afresh.
    bridges = map_reduce(chain(found, (pair[::-1] for pair in found)), itemgetter(0), itemgetter(1), set)
    cut = (pair for pair in broken if bridges.get(pair[0], set()).isdisjoint(bridges.get(pair[1], ())))
    return Relinked(set(chain(*found)), set(chain(*links, *cut)))


def _rows(scope: Scope, column: sa.Column[int], values: Iterable[int]) -> Iterator[_Row]:
    return ((mark, own, total) for mark, own, total in scope.lookup(column, values))


def _precedence(row: _Row) -> tuple[int, int]:
    """The shortest text is likeliest to lie within the others. Ids are hashes, so among like sizes it is a lottery."""
    return row[2].bit_length(), row[1]


def _pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def _unlink(scope: Scope, links: Collection[Iterable[int]]) -> None:
    scope.delete_keys(copies, [key for one, other in links for key in ((one, other), (other, one))])


def _suspects(scope: Scope, rows: Collection[_Row]) -> dict[tuple[int, int], bool]:
    """The pairs to compare for the texts of these rows, and whether each is the same from end to end."""

    def holders(table: sa.Table, marks: Iterable[int]) -> dict[int, list[tuple[int, int]]]:
        found = defaultdict(list)
        for mark, own, total in scope.lookup(table.c.hash, marks):
            found[mark].append((own, total))
        return found

    keepers = holders(fingerprints, (row[0] for row in rows))
    kept = {row for row in rows if row[1:] in keepers[row[0]] and len(keepers[row[0]]) == _KEEPERS}
    spare = holders(spare_fingerprints, (row[0] for row in kept))
    shared: dict[tuple[int, int], Counter[tuple[int, int]]] = defaultdict(Counter)
    identical: dict[tuple[int, int], bool] = {}
    for row in rows:
        others = keepers[row[0]] + spare.get(row[0], []) if row in kept else keepers[row[0]]
        shared[row[1:]].update(others)
        if row[0] >= copying.WHOLE_TEXT:
            identical |= {_pair(row[1], other): True for other, _ in others if other != row[1]}
    alike = {
        _pair(own, other): False
        for (own, total), counts in shared.items()
        for (other, theirs), count in counts.items()
        if other != own and copying.may_be_copies(count, total, theirs)
    }
    return alike | identical


def _copies_among(
    scope: Scope, suspects: Mapping[tuple[int, int], bool], at_hand: Mapping[int, Sketch], changed: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Two texts that were suspects before, and have no link, are known to differ."""
    yield from (pair for pair, is_same in suspects.items() if is_same)
    pairs = [pair for pair, is_same in suspects.items() if not is_same and (pair[0] in changed or pair[1] in changed)]
    # Those that wait for one stored text come together, so that it is read once.
    pairs.sort(key=lambda pair: [own for own in pair if own not in changed])
    for batch in chunked(pairs, _SKETCHES_IN_MEMORY):
        sketches = {**at_hand, **stored_sketches(scope, set(chain(*batch)) - at_hand.keys())}
        yield from (pair for pair in batch if copying.are_copies(sketches[pair[0]], sketches[pair[1]]))


def stored_sketches(scope: Scope, ids: Collection[int]) -> dict[int, Sketch]:
    rows = sorted(map(tuple, scope.lookup(passages.c.source_id, ids, "source_id", "start", "text")))
    texts = map_reduce(rows, lambda row: row[0], lambda row: row[2])
    titles = scope.lookup(sources.c.id, ids, "id", "title")
    return {own: copying.sketch(texts.get(own, ()), title) for own, title in titles}


def reprints_of(scope: Scope, original: int, suspects: Iterable[int]) -> set[int]:
    """Those of the sources that have little text that the original lacks. Text that many hold is nobody's own."""
    ids, theirs, spare = set(suspects), fingerprints.alias(), spare_fingerprints
    is_theirs = sa.exists().where(
        theirs.c.collection_id == scope.id, theirs.c.hash == fingerprints.c.hash, theirs.c.source_id == original
    )
    is_common = sa.exists().where(scope.has(spare), spare.c.hash == fingerprints.c.hash)
    counts = (sa.func.count(sa.case((~is_theirs & ~is_common, 1))), sa.func.max(fingerprints.c.total))
    query = scope.select(fingerprints, "source_id").add_columns(*counts).group_by(fingerprints.c.source_id)
    query = query.where(fingerprints.c.hash < copying.WHOLE_TEXT)
    shares = {source: own / total for source, own, total in scope.rows_in(query, fingerprints.c.source_id, ids)}
    # One that keeps no fingerprint has none of its own.
    shares |= {source: 0 for source, _ in scope.lookup(copies.c.source_id, ids - shares.keys())}
    return {source for source, share in shares.items() if share <= _MOST_OF_A_REPRINT_THAT_IS_ITS_OWN}
