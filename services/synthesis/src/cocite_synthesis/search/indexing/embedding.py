"""Giving passages their vectors, after they can already be found by words."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from cocite_models import ModelUnavailable
from cocite_models.embedder import Embedder
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition
from cocite_synthesis.search.indexing.backlog import Backlog
from cocite_synthesis.search.rows import CHUNKS, chunk_of, next_revision
from cocite_synthesis.search.tables import documents, passages, vectors

# Vectors are unit length times this, rounded. A halfvec holds such numbers exactly, and every partial sum of a dot
# product is a whole number below 2**24, so NumPy and pgvector agree to the last bit in whatever order they add.
VECTOR_SCALE = 2000

_PASSAGES_FOR_EACH_CORE = 24
_LEASE_SECONDS = 10  # Work done twice is only wasted, so a short lease is safe.


def embed(embedder: Embedder, texts: Sequence[str], *, as_passages: bool = False) -> list[bytes]:
    scaled = embedder.embed(texts, as_passages=as_passages) * VECTOR_SCALE
    return [row.tobytes() for row in scaled.round().astype("<i2")]


class Embedding:
    def __init__(self, database: Database, embedder: Embedder, cores: int) -> None:
        self._database = database
        self._embedder = embedder
        self._batch = _PASSAGES_FOR_EACH_CORE * cores
        self.backlog = Backlog(database, vectors.c.model, embedder.name, _LEASE_SECONDS)

    def step(self) -> bool:
        with self.backlog.leased(self._batch) as keys:
            if not keys:
                return False
            with self._database.read() as connection:
                rows = connection.execute(
                    CHUNKS.add_columns(documents.c.collection).where(passages.c.key.in_(keys))
                ).all()
            texts = {row.key: chunk_of(row).in_context for row in rows if self._embedder.covers(row.language)}
            try:
                made = dict(zip(texts, embed(self._embedder, list(texts.values()), as_passages=True), strict=True))
            except ModelUnavailable as error:
                raise FailedPrecondition(f"{error}; or set COCITE_SEARCH_VECTORS=false to search by words") from error
            by_collection = defaultdict(list)
            for row in rows:
                by_collection[row.collection].append({"wanted": row.key, "embedding": made.get(row.key)})
            for collection, changes in by_collection.items():
                with self._database.write(lock=collection) as connection:
                    revision = next_revision(self._database, connection, collection)
                    update = vectors.update().where(vectors.c.passage == sa.bindparam("wanted"))
                    connection.execute(update.values(model=self._embedder.name, revision=revision), changes)
        return True
