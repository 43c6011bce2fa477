"""How near each passage is to a question: a scan in memory for SQLite, and pgvector's for PostgreSQL.

Both scans are exact. Only a large collection on PostgreSQL has an approximate index, whose results may depend on the
order in which documents were added.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from cocite_synthesis.search.indexing.embedding import VECTOR_SCALE
from cocite_synthesis.search.local.index import Tier
from cocite_synthesis.search.local.postings import Mask, Rows, Scores, highest
from cocite_synthesis.search.tables import vectors
from cocite_synthesis.search.vector_column import Embedding, HalfVector

_WIDEST_SEARCH = 1000  # pgvector's limit on hnsw.ef_search.


@dataclass(frozen=True)
class Matrix:
    """The vectors of an index, by row. Later revisions fill in more rows of the same array."""

    values: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 0), np.float32))
    filled: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))

    def with_rows(self, size: int, rows: Rows, embeddings: Sequence[bytes]) -> "Matrix":
        filled = np.concatenate([self.filled, np.zeros(size - len(self.filled), np.bool_)])
        values, width = self.values, len(embeddings[0]) // 2 if embeddings else self.values.shape[1]
        if size > len(values) or width != values.shape[1]:
            values = np.zeros((2 * size, width), np.float32)  # The spare half takes no memory until it is written.
            if self.filled.any():
                values[: len(self.filled)] = self.values[: len(self.filled)]
        if embeddings:
            values[rows] = np.frombuffer(b"".join(embeddings), "<i2").reshape(len(embeddings), width)
            filled[rows] = True
        return Matrix(values, filled)


class MatrixScan:
    def __init__(self, matrix: Matrix, question: bytes, allowed: Mask) -> None:
        self._products = matrix.values[: len(allowed)] @ np.frombuffer(question, "<i2").astype(np.float32)
        self._products[~(matrix.filled & allowed)] = np.nan

    def nearest(self, count: int) -> Rows:
        return highest(self._products, count)

    def cosines(self, rows: Rows) -> Scores:
        return self._products[rows].astype(np.float64) / VECTOR_SCALE**2


class PgvectorScan:
    def __init__(
        self, connection: sa.Connection, passages: Tier, question: bytes, eligible: sa.ColumnElement[bool]
    ) -> None:
        self._connection = connection
        self._passages = passages
        vector = sa.cast(sa.literal(question, Embedding), Embedding)
        self._distance = vectors.c.embedding.op("<#>", return_type=sa.Double)(vector).label("distance")
        self._scan = sa.select(vectors.c.passage, self._distance).where(eligible)

    def nearest(self, count: int) -> Rows:
        found = self._connection.execute(self._scan.order_by(self._distance).fetch(count, with_ties=True))
        return self._passages.locate([key for key, distance in found if distance < 0])[0]

    def cosines(self, rows: Rows) -> Scores:
        keys = self._passages.keys[rows].tolist()
        chosen = vectors.c.passage == sa.any_(sa.literal(keys, sa.ARRAY(sa.BigInteger)))
        # pgvector's operator gives the negated product.
        products = {key: -distance for key, distance in self._connection.execute(self._scan.where(chosen))}
        return np.array([products.get(key, np.nan) for key in keys], np.float64) / VECTOR_SCALE**2


class HnswSearch(PgvectorScan):
    """Looks through the index as far as the filter makes necessary, and scans after all if that finds too few."""

    def __init__(
        self,
        connection: sa.Connection,
        passages: Tier,
        question: bytes,
        eligible: sa.ColumnElement[bool],
        indexed: sa.ColumnElement[bool],
        allowed: Mask,
    ) -> None:
        super().__init__(connection, passages, question, eligible)
        self._allowed = allowed
        as_indexed = sa.cast(vectors.c.embedding, HalfVector(len(question) // 2))
        distance = as_indexed.op("<#>", return_type=sa.Double)(sa.cast(sa.literal(question, Embedding), Embedding))
        self._walk = sa.select(vectors.c.passage).where(indexed).order_by(distance)

    def nearest(self, count: int) -> Rows:
        share = np.count_nonzero(self._allowed) / np.count_nonzero(self._passages.words.alive)
        if (width := int(2 * count / share)) <= _WIDEST_SEARCH:
            # The planner takes a distance for as cheap as any operator, and would often rather scan and sort.
            self._connection.exec_driver_sql(f"SET LOCAL hnsw.ef_search = {width}; SET LOCAL enable_sort = off")
            rows = self._passages.locate(self._connection.scalars(self._walk.limit(width)).all())[0]
            self._connection.exec_driver_sql("SET LOCAL enable_sort TO DEFAULT")
            if len(rows := rows[self._allowed[rows]]) >= count:
                return rows[:count]
        return super().nearest(count)
