"""More to read for one question, always within the caller's collection and filter."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.search.rows import CHUNKS, chunk_of, id_digest
from cocite_synthesis.search.tables import documents, passages

_SAMPLED_DOCUMENTS = 200
_MOST_LANGUAGES = 3


@dataclass(frozen=True)
class Shelf:
    """A query is only ever words to search for. A chunk must be one that a search within the filter gave."""

    retrieval: Retrieval
    collection: str
    filter: str

    def search(self, query: str, k: int) -> Sequence[Chunk]:
        return self.retrieval.search(self.collection, query, k, self.filter).chunks

    def around(self, chunk: Chunk) -> list[Chunk]:
        """The passages before and after it, and itself. A store that others fill has none to give."""
        with self._database.read() as connection:
            here = connection.execute(self._passages_of(chunk).where(passages.c.start == chunk.start)).first()
            near = passages.c.position.between(here.position - 1, here.position + 1) if here else sa.false()
            return list(map(chunk_of, connection.execute(self._passages_of(chunk).where(near))))

    def document(self, chunk: Chunk, most: int) -> list[Chunk]:
        """All of its document or, of a longer one, passages at even steps from the first."""
        own = self._passages_of(chunk)
        with self._database.read() as connection:
            count = connection.scalar(own.with_only_columns(sa.func.count()).order_by(None)) or 0
            positions = {step * count // most for step in range(most)}
            return list(map(chunk_of, connection.execute(own.where(passages.c.position.in_(positions)))))

    def languages(self) -> list[str]:
        """Those that most of the documents are in."""
        held = documents.c.collection == self.collection, documents.c.document_id.is_not(None)
        sample = sa.select(documents.c.language).where(*held).limit(_SAMPLED_DOCUMENTS).subquery()
        query = sa.select(sample.c.language).group_by(sample.c.language)
        with self._database.read() as connection:
            found = connection.scalars(query.order_by(sa.func.count().desc(), sample.c.language).limit(_MOST_LANGUAGES))
            return list(filter(None, found))

    @property
    def _database(self) -> Database:
        return self.retrieval.database

    def _passages_of(self, chunk: Chunk) -> sa.Select[tuple[object, ...]]:
        # Another version may have other metadata, which the filter has not passed.
        is_same = documents.c.id_digest == id_digest(self.collection, chunk.document_id)
        return CHUNKS.where(is_same, documents.c.version == chunk.version).order_by(passages.c.position)
