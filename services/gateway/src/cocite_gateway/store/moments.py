"""A snapshot of a collection's documents, which another service can match with one of its own."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa

from cocite_gateway.store.collections import Life
from cocite_gateway.store.incoming import Job, State
from cocite_gateway.store.tables import collections, documents
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition

# It takes two connections. If many each held one and waited for the other, they could drain the pool.
_opening = threading.Lock()


@contextmanager
def held_still(database: Database, collection: str, kept_open: ExitStack) -> Iterator[sa.Connection]:
    """No document changes inside the block. The snapshot that it gives lasts until `kept_open` closes."""
    state = sa.select(collections.c.state).where(collections.c.name == collection)
    with ExitStack() as holding:
        with _opening:
            snapshot = kept_open.enter_context(database.read())  # It is taken at its first statement.
            writer = holding.enter_context(database.write())
        writer.execute(state.with_for_update())
        if snapshot.scalar(state) == Life.BEING_DELETED:
            raise FailedPrecondition(f"the collection {collection!r} is being deleted")
        yield snapshot


def unfinished_removals(snapshot: sa.Connection, collection: str) -> list[Job]:
    query = sa.select(documents.c.id, documents.c.sequence)
    query = query.where(documents.c.collection == collection, documents.c.state == State.REMOVING)
    return [Job(collection, row.id, row.sequence, is_removal=True) for row in snapshot.execute(query)]
