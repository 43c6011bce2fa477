"""Each collection's index, kept in memory and brought up to the database's revision before every search."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import numpy as np
import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_synthesis.search.local.index import DocumentEntry, Index, PassageEntry
from cocite_synthesis.search.local.similarity import Matrix
from cocite_synthesis.search.tables import collections, documents, passages, vectors

_ROWS_AT_ONCE = 10_000
_REVISION = sa.select(collections.c.revision).where(collections.c.name == sa.bindparam("collection"))


@dataclass(frozen=True)
class Snapshot:
    revision: int = 0
    index: Index = field(default_factory=Index)
    matrix: Matrix = field(default_factory=Matrix)


@dataclass
class _Slot:
    snapshot: Snapshot = field(default_factory=Snapshot)
    lock: threading.Lock = field(default_factory=threading.Lock)


class Mirror:
    def __init__(self, database: Database, model: str | None, most_passages: int) -> None:
        """It also holds the vectors made by `model`, if one is named."""
        self._database = database
        self._model = model
        self._most_passages = most_passages
        self._slots: dict[str, _Slot] = {}  # The least recently used comes first.
        self._lock = threading.Lock()

    @contextmanager
    def reading(self, collection: str) -> Iterator[tuple[sa.Connection, Snapshot]]:
        """A transaction, and the index exactly as that transaction sees it."""
        with self._lock:
            slot = self._slots[collection] = self._slots.pop(collection, _Slot())
        with ExitStack() as stack:
            # Beginning inside the lock means that no other thread can have mirrored a later revision.
            with slot.lock:
                connection = stack.enter_context(self._database.read())
                revision = connection.scalar(_REVISION, {"collection": collection}) or 0
                if revision != slot.snapshot.revision:
                    slot.snapshot = self._advanced(connection, collection, slot.snapshot, revision)
                    self._trim()
                snapshot = slot.snapshot
            if not revision:
                with self._lock:
                    self._slots.pop(collection, None)
            yield connection, snapshot

    def _advanced(self, connection: sa.Connection, collection: str, old: Snapshot, revision: int) -> Snapshot:
        if revision < old.revision:  # The database was restored from a backup.
            old = Snapshot()
        index = _changed_index(connection, collection, old)
        if index.is_mostly_removed:
            old = Snapshot()
            index = _changed_index(connection, collection, old)
        return Snapshot(revision, index, self._changed_matrix(connection, collection, old, index))

    def _changed_matrix(self, connection: sa.Connection, collection: str, old: Snapshot, index: Index) -> Matrix:
        if self._model is None:
            return old.matrix
        size = len(index.passages.keys)
        matrix = old.matrix.with_rows(size, np.zeros(0, np.intp), [])
        made = sa.select(vectors.c.passage, vectors.c.model, vectors.c.embedding).where(
            vectors.c.collection == collection, vectors.c.revision > old.revision, vectors.c.embedding.is_not(None)
        )
        for part in connection.execute(made).partitions(_ROWS_AT_ONCE):
            usable = {key: embedding for key, model, embedding in part if model == self._model}
            matrix = matrix.with_rows(size, index.passages.locate(list(usable))[0], list(usable.values()))
        return matrix

    def _trim(self) -> None:
        with self._lock:
            held = sum(len(slot.snapshot.index.owners) for slot in self._slots.values())
            for collection in list(self._slots)[:-1]:
                if held > self._most_passages:
                    held -= len(self._slots.pop(collection).snapshot.index.owners)


def _changed_index(connection: sa.Connection, collection: str, old: Snapshot) -> Index:
    is_changed = sa.and_(documents.c.collection == collection, documents.c.revision > old.revision)
    changed = connection.execute(sa.select(*documents.c[DocumentEntry._fields]).where(is_changed)).all()
    their_passages = sa.select(*passages.c[PassageEntry._fields]).join_from(passages, documents).where(is_changed)
    return old.index.changed(
        [row.key for row in changed],
        [DocumentEntry._make(row) for row in changed if row.document_id is not None],
        list(map(PassageEntry._make, connection.execute(their_passages))) if changed else [],
    )
