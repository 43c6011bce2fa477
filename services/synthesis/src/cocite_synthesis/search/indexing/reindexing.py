"""Indexing stored documents again, when the code that makes their terms has changed."""

from cocite_runtime.database import Database
from cocite_synthesis.model.analysis import INDEX_VERSION
from cocite_synthesis.model.records import Document, Passage
from cocite_synthesis.search.indexing.backlog import Backlog
from cocite_synthesis.search.rows import CHUNKS, chunk_of, metadata_of
from cocite_synthesis.search.tables import documents, passages

_LEASE_SECONDS = 30
_DOCUMENTS_IN_A_STEP = 20


class Reindexing:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.backlog = Backlog(database, documents.c.index_version, INDEX_VERSION, _LEASE_SECONDS)

    def step(self) -> bool:
        with self.backlog.leased(_DOCUMENTS_IN_A_STEP) as keys:
            for key in keys:
                self._put_again(key)
        return bool(keys)

    def _put_again(self, key: int) -> None:
        """As any write, this keeps the vectors and a written summary."""
        from cocite_synthesis.search.indexing.preparing import prepare
        from cocite_synthesis.search.indexing.storing import put_documents

        with self._database.read() as connection:
            row = connection.execute(documents.select().where(documents.c.key == key)).one()
            chunks = map(chunk_of, connection.execute(CHUNKS.where(passages.c.document == key).order_by("position")))
            own = [Passage(**{name: getattr(chunk, name) for name in Passage.__dataclass_fields__}) for chunk in chunks]
        if row.document_id is not None:
            document = Document(row.document_id, row.version, row.sequence, metadata_of(row.metadata), own)
            put_documents(self._database, row.collection, [prepare(document)], unless_changed_since=row.revision)
