"""The limits that the server's administrator has put on a collection. They outlive its deletion."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa
from more_itertools import chunked

from cocite_gateway.store.incoming import State
from cocite_gateway.store.tables import documents, quotas
from cocite_runtime.database import Database
from cocite_runtime.validation import within_quota

_IDS_IN_A_STATEMENT = 500
_OF_ONE = sa.select(*quotas.c[1:]).where(quotas.c.collection == sa.bindparam("name"))


class Quota(NamedTuple):
    """0 is no limit."""

    documents: int = 0
    bytes: int = 0
    calls_per_minute: int = 0


def quota_of(connection: sa.Connection, collection: str) -> Quota:
    return Quota(*connection.execute(_OF_ONE, {"name": collection}).first() or ())


def used_by(connection: sa.Connection, collection: str, *conditions: sa.ColumnElement[bool]) -> tuple[int, int]:
    """Its documents and their bytes."""
    held = sa.select(sa.func.count(), sa.func.sum(documents.c.size_bytes)).where(
        documents.c.collection == collection, documents.c.state != State.REMOVING, *conditions
    )
    count, size = connection.execute(held).one()
    return count, int(size or 0)


def change_quota(database: Database, collection: str, changes: Mapping[str, int]) -> None:
    insert = database.insert(quotas).values(collection=collection, **Quota(**changes)._asdict())
    with database.write() as connection:
        connection.execute(insert.on_conflict_do_update(index_elements=["collection"], set_=changes))


def require_room(connection: sa.Connection, collection: str, sizes: Mapping[str, int], imported_bytes: int) -> None:
    """Refuses documents, given by id, that would grow the collection past a limit. A writer holds its row."""
    quota = quota_of(connection, collection)
    if not (quota.documents or quota.bytes):
        return
    count, size = used_by(connection, collection)
    more, larger = len(sizes), sum(sizes.values())
    for ids in chunked(sizes, _IDS_IN_A_STATEMENT):
        replaced, freed = used_by(connection, collection, documents.c.id.in_(ids))
        more, larger = more - replaced, larger - freed
    within_quota(collection, "documents", quota.documents, count, count + more)
    within_quota(collection, "bytes", quota.bytes, imported_bytes + size, imported_bytes + size + larger)
