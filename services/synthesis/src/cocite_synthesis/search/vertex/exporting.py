"""Bringing the store up to date with the database, which alone decides what a collection holds."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from more_itertools import chunked

from cocite_runtime.database import Database
from cocite_synthesis.search.indexing.backlog import Backlog
from cocite_synthesis.search.rows import CHUNKS, chunk_of, summary_of
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.tables import documents, passages
from cocite_synthesis.search.vertex.entries import Entry, Refused, chunk_id, entries, summary_id

if TYPE_CHECKING:
    from cocite_synthesis.search.vertex.client import VertexClient

_DOCUMENTS_IN_A_STEP = 50
_LARGEST_IMPORT = 100
_RENEWAL_SECONDS = 5
_PASSAGE_COUNT = sa.select(sa.func.count()).where(passages.c.document == documents.c.key).scalar_subquery()


class Exporting:
    def __init__(self, settings: RetrievalSettings, database: Database, client: "Callable[[], VertexClient]") -> None:
        self._database = database
        self._client = client
        self._branch = settings.discovery_branch
        # A lease outlasts any request made under it, so an old version cannot land after a newer one.
        lease_seconds = 2 * (settings.discovery_timeout_seconds + _RENEWAL_SECONDS)
        self.backlog = Backlog(database, documents.c.exported_to, self._branch, lease_seconds)

    def step(self) -> bool:
        with self.backlog.leased(_DOCUMENTS_IN_A_STEP) as keys:
            if not keys:
                return False
            with self._database.read() as connection:
                query = sa.select(documents, _PASSAGE_COUNT.label("passages")).where(documents.c.key.in_(keys))
                rows = connection.execute(query).all()
            still_working = self._renewer(keys)
            try:
                self._export(rows, still_working)
            except Refused:
                self._export_singly(rows, still_working)
        return True

    def _export_singly(self, rows: Sequence[sa.Row[Any]], still_working: Callable[[], None]) -> None:
        """So that a document that the store refuses is named, and holds back no other."""
        refusals = []
        for row in rows:
            try:
                self._export([row], still_working)
            except Refused as error:
                refusals.append(Refused(f"{row.document_id}: {error}"))
        if refusals:
            raise refusals[0]

    def _export(self, rows: Sequence[sa.Row[Any]], still_working: Callable[[], None]) -> None:
        # Recorded first: after a crash, a later removal must know how many entries may be there.
        self._record([(row, {"exported_passages": max(row.exported_passages, row.passages)}) for row in rows])
        waiting = (entry for row in rows if row.document_id is not None for entry in self._entries(row))
        for batch in chunked(waiting, _LARGEST_IMPORT):
            still_working()
            self._client().put(batch, still_working)
        for row in rows:
            surplus = [chunk_id(row.id_digest, position) for position in range(row.passages, row.exported_passages)]
            for entry_id in surplus + ([summary_id(row.id_digest)] if row.document_id is None else []):
                still_working()
                self._client().delete(entry_id)
        # A document that changed meanwhile goes on waiting.
        stores = [sa.case((documents.c.revision == row.revision, self._branch), else_="") for row in rows]
        outcomes = zip(rows, stores, strict=True)
        self._record([(row, {"exported_passages": row.passages, "exported_to": store}) for row, store in outcomes])

    def _entries(self, row: sa.Row[Any]) -> Iterator[Entry]:
        unchanged = CHUNKS.where(documents.c.key == row.key, documents.c.revision == row.revision)
        with self._database.read() as connection:
            chunks = list(map(chunk_of, connection.execute(unchanged.order_by(passages.c.position))))
        return entries(row.collection, row.id_digest, row.language, summary_of(row), chunks)

    def _record(self, changes: Sequence[tuple[sa.Row[Any], dict[str, Any]]]) -> None:
        for collection in {row.collection for row, _ in changes}:
            with self._database.write(lock=collection) as connection:
                for row, values in changes:
                    if row.collection == collection:
                        connection.execute(documents.update().where(documents.c.key == row.key).values(values))

    def _renewer(self, keys: list[int]) -> Callable[[], None]:
        renewed = time.monotonic()

        def renew() -> None:
            nonlocal renewed
            if time.monotonic() - renewed > _RENEWAL_SECONDS:
                self.backlog.renew(keys)
                renewed = time.monotonic()

        return renew
