"""What imported claims count towards a collection's quota of bytes."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import claims, sources
from cocite_runtime.validation import within_quota


def imported_bytes(scope: Scope) -> int:
    text = sources.c.name + claims.c.subject + claims.c.predicate + claims.c.object + claims.c.time
    size = sa.func.octet_length(text) if scope.database.is_postgres else sa.func.length(sa.cast(text, sa.LargeBinary))
    query = (
        sa.select(sa.func.sum(size))
        .join_from(claims, sources, scope.has(sources) & (sources.c.id == claims.c.source_id))
        .where(scope.has(claims), claims.c.passage_start.is_(None))
    )
    return int(scope.connection.scalar(query) or 0)


@contextmanager
def keeping_within(scope: Scope, max_bytes: int, document_bytes: int) -> Iterator[None]:
    """Fails the transaction if what is imported inside grows the collection past `max_bytes`. 0 is no limit."""
    before = imported_bytes(scope) if max_bytes else 0
    yield
    if max_bytes:
        after = imported_bytes(scope)
        within_quota(scope.state.name, "bytes", max_bytes, document_bytes + before, document_bytes + after)
