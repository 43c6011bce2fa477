"""The whole tables of stored documents, fetched when a question needs them and kept for the next."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_synthesis.model.records import Search, TablePassages
from cocite_synthesis.search.rows import CHUNKS, chunk_of, id_digest, passes_filter
from cocite_synthesis.search.tables import documents, passages, table_headings

_MOST_PASSAGES = 25_000  # About 500,000 short rows.
_MOST_JOINED = 400


class TableCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[int, int], TablePassages] = OrderedDict()
        self._size = 0

    def fetch(self, search: Search, which: sa.ColumnElement[bool]) -> list[TablePassages]:
        """Of the documents within the search's filter, by their ids. None at all, if there are too many."""
        allowed = documents.c.collection == search.collection, passes_filter(search, documents.c.key)
        query = sa.select(documents.c.document_id, documents.c.key, documents.c.revision).where(which, *allowed)
        with self._database.read() as connection:
            found = sorted(connection.execute(query.limit(_MOST_JOINED + 1)))
            return [self._of(connection, *each[1:]) for each in found] if len(found) <= _MOST_JOINED else []

    def clear(self) -> None:
        """A removed document is never served from here, and should not linger either."""
        with self._lock:
            self._kept.clear()
            self._size = 0

    def _of(self, connection: sa.Connection, key: int, revision: int) -> TablePassages:
        with self._lock:
            if (tables := self._kept.get((key, revision))) is not None:
                self._kept.move_to_end((key, revision))
                return tables
        query = CHUNKS.where(passages.c.document == key, passages.c.cells.is_not(None)).order_by(passages.c.position)
        tables = TablePassages(list(map(chunk_of, connection.execute(query))))
        with self._lock:
            if self._kept.setdefault((key, revision), tables) is tables:
                self._size += len(tables.chunks) + 1
            while self._size > _MOST_PASSAGES and len(self._kept) > 1:
                self._size -= len(self._kept.popitem(last=False)[1].chunks) + 1
        return tables


@dataclass(frozen=True)
class StoredTables:
    cache: TableCache
    search: Search

    def of_document(self, document_id: str) -> Sequence[TablePassages]:
        return self.cache.fetch(self.search, documents.c.id_digest == id_digest(self.search.collection, document_id))

    def headed(self, headings_key: str) -> Sequence[TablePassages]:
        digest = id_digest(self.search.collection, headings_key)
        having = sa.select(table_headings.c.document).where(table_headings.c.digest == digest)
        return self.cache.fetch(self.search, documents.c.key.in_(having))
