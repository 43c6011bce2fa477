"""Bringing the store up to date with the database, which alone decides what a collection holds."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from more_itertools import chunked

from cocite_runtime.database import Database
from cocite_synthesis.search.indexing.backlog import Backlog
from cocite_synthesis.search.rows import CHUNKS, chunk_of, summary_of
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.tables import documents, passages
from cocite_synthesis.search.vertex.entries import Entry, ImportFailed, Refused, chunk_id, entries, summary_id

if TYPE_CHECKING:
    from cocite_synthesis.search.vertex.client import VertexClient

_log = logging.getLogger(__name__)

_DOCUMENTS_IN_A_STEP = 50
_LARGEST_IMPORT = 100
REST_SECONDS = 600
THREADS = 4  # An import is mostly waiting, and a slow one must not hold up the others.
_MOST_PROBLEMS = 10
_HAS_A_PROBLEM = documents.c.export_again_at > 0
_PASSAGE_COUNT = sa.select(sa.func.count()).where(passages.c.document == documents.c.key).scalar_subquery()


class Exporting:
    """A document whose import fails is set aside, and tried again after a rest, when nothing else waits."""

    def __init__(self, settings: RetrievalSettings, database: Database, client: "Callable[[], VertexClient]") -> None:
        self._database = database
        self._client = client
        self._branch = settings.discovery_branch
        # A lease outlasts any request made under it, so an old version cannot land after a newer one.
        lease_seconds = 2 * settings.discovery_timeout_seconds + 10
        self.backlog = Backlog(database, documents.c.exported_to, self._branch, lease_seconds)

    def step(self) -> bool:
        with self.backlog.leased(_DOCUMENTS_IN_A_STEP) as keys:
            if not keys:
                return self._take_back_rested()
            with self._database.read() as connection:
                query = sa.select(documents, _PASSAGE_COUNT.label("passages")).where(documents.c.key.in_(keys))
                rows = connection.execute(query).all()
            self._export_or_set_aside(rows)
        return True

    def problems(self, collection: str) -> list[str]:
        query = sa.select(documents.c.document_id, documents.c.export_problem).where(
            _HAS_A_PROBLEM, documents.c.collection == collection
        )
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(documents.c.key)).all()
        named = [
            f"{name or 'a removed document'} is not in the store yet: {why}" for name, why in rows[:_MOST_PROBLEMS]
        ]
        others = len(rows) - len(named)
        return named + [f"{others} more documents are not in the store yet"] * bool(others)

    def _export_or_set_aside(self, rows: Sequence[sa.Row[Any]]) -> None:
        try:
            self._export(rows)
        except ImportFailed as error:
            if isinstance(error, Refused) and len(rows) > 1:  # The store names only a sample of what it refused.
                for row in rows:
                    self._export_or_set_aside([row])
                return
            _log.warning("%d documents were set aside: %s", len(rows), error)
            aside = {"export_problem": str(error), "export_again_at": time.time() + REST_SECONDS}
            self._record([(row, aside | self._done_with(row)) for row in rows])

    def _take_back_rested(self) -> bool:
        rested = sa.select(documents).where(
            _HAS_A_PROBLEM, documents.c.export_again_at <= time.time(), documents.c.exported_to == self._branch
        )
        with self._database.read() as connection:
            rows = connection.execute(rested.limit(_DOCUMENTS_IN_A_STEP)).all()
        self._record([(row, {"exported_to": ""}) for row in rows])
        return bool(rows)

    def _done_with(self, row: sa.Row[Any]) -> dict[str, Any]:
        """A document that changed meanwhile goes on waiting."""
        return {"exported_to": sa.case((documents.c.revision == row.revision, self._branch), else_="")}

    def _export(self, rows: Sequence[sa.Row[Any]]) -> None:
        # Recorded first: after a crash, a later removal must know how many entries may be there.
        self._record([(row, {"exported_passages": max(row.exported_passages, row.passages)}) for row in rows])
        waiting = (entry for row in rows if row.document_id is not None for entry in self._entries(row))
        for batch in chunked(waiting, _LARGEST_IMPORT):
            self._client().put(batch, partial(self._note_delay, rows))
        for row in rows:
            surplus = [chunk_id(row.id_digest, position) for position in range(row.passages, row.exported_passages)]
            for entry_id in surplus + ([summary_id(row.id_digest)] if row.document_id is None else []):
                self._client().delete(entry_id)
        sent = {"export_problem": "", "export_again_at": 0}
        self._record([(row, sent | {"exported_passages": row.passages} | self._done_with(row)) for row in rows])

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

    def _note_delay(self, rows: Sequence[sa.Row[Any]], seconds: float) -> None:
        slow = f"Vertex AI Search has been importing for more than {seconds:g} s"
        self._record([(row, {"export_problem": slow, "export_again_at": time.time()}) for row in rows])
