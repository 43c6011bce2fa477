"""pgvector's HNSW index, for each collection on PostgreSQL that is too large to scan.

Each has an index of its own, over its rows alone. So no collection's results depend on another's vectors, and a small
one keeps the exact scan.
"""

import hashlib
import logging
import time

import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_runtime.postgres import VECTOR_SCHEMA
from cocite_synthesis.search.tables import vectors

_log = logging.getLogger(__name__)

_PREFIX = "vectors_hnsw_"
_SURVEY_SECONDS = 60
_SIZES = sa.select(vectors.c.model, vectors.c.collection, sa.func.count()).group_by("model", "collection")
_INDEXES = sa.text(
    "SELECT relname, indisvalid FROM pg_index JOIN pg_class ON pg_class.oid = indexrelid "
    "WHERE indrelid = 'vectors'::regclass AND starts_with(relname, :prefix)"
)
_IS_BUILDING = sa.text(
    "SELECT count(*) > 0 FROM pg_stat_progress_create_index "
    "WHERE relid = 'vectors'::regclass AND datname = current_database()"
)
_A_WIDTH = sa.select(sa.func.vector_dims(vectors.c.embedding)).where(vectors.c.embedding.is_not(None)).limit(1)


def rows_of(model: str, collection: str) -> sa.ColumnElement[bool]:
    """With its values in the SQL, or the planner could not see that the index serves a query."""
    return sa.and_(
        vectors.c.model == sa.literal(model, literal_execute=True),
        vectors.c.collection == sa.literal(collection, literal_execute=True),
    )


def has_index(connection: sa.Connection, model: str, collection: str) -> bool:
    return any(is_valid for _, is_valid in connection.execute(_INDEXES, {"prefix": _name(model, collection)}))


def _name(model: str, collection: str) -> str:
    return _PREFIX + hashlib.sha256(f"{model}\0{collection}".encode()).hexdigest()[:24]


class HnswUpkeep:
    """Builds and drops the indexes, holding up neither readers nor writers."""

    def __init__(self, database: Database, model: str, least_passages: int) -> None:
        self._database = database
        self._model = model
        self._least = least_passages
        self._next_survey = 0.0

    def step(self) -> bool:
        if time.monotonic() < self._next_survey:
            return False
        self._next_survey = time.monotonic() + _SURVEY_SECONDS
        with self._database.read() as connection:
            if connection.scalar(_IS_BUILDING):  # Another replica is at it.
                return False
            statement = self._next_change(connection)
        if statement:
            _log.info("changing a vector index: %s", statement)
            with self._database.outside_transactions() as connection:
                connection.exec_driver_sql(statement)
                connection.exec_driver_sql(f"ANALYZE {self._database.service}.vectors")
            self._next_survey = 0.0
        return bool(statement)

    def _next_change(self, connection: sa.Connection) -> str:
        """Names are given with their schemas, as there is no search path outside a transaction."""
        schema = self._database.service
        indexes = {row.relname: row.indisvalid for row in connection.execute(_INDEXES, {"prefix": _PREFIX})}
        sizes = connection.execute(_SIZES).all()
        # Half the size keeps an index, so that one near the limit is not built over and over.
        kept = {_name(model, collection) for model, collection, size in sizes if 2 * size >= self._least}
        for name, is_valid in indexes.items():
            if name not in kept or not is_valid:  # A build that was cut short leaves an invalid one.
                return f"DROP INDEX CONCURRENTLY IF EXISTS {schema}.{name}"
        for model, collection, size in sizes:
            name, rows = _name(model, collection), rows_of(model, collection)
            is_due = model == self._model and size >= self._least and name not in indexes
            if is_due and (width := connection.scalar(_A_WIDTH.where(rows))):
                pgvector = connection.exec_driver_sql(VECTOR_SCHEMA).scalar_one()
                condition = rows.compile(connection, compile_kwargs={"literal_binds": True, "include_table": False})
                return (
                    f"CREATE INDEX CONCURRENTLY IF NOT EXISTS {name} ON {schema}.vectors USING hnsw "
                    f"((embedding::{pgvector}.halfvec({width})) {pgvector}.halfvec_ip_ops) WHERE {condition}"
                )
        return ""
