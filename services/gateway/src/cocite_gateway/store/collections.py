"""Which collections exist, and the order of the writes to each."""

import time

import sqlalchemy as sa

from cocite_gateway.store.tables import collections
from cocite_runtime.database import Database

# Room for the leases of one write, each of which takes a sequence of its own.
_SEQUENCE_STEP = 1_000_000


def exists(database: Database, name: str) -> bool:
    with database.read() as connection:
        return connection.scalar(sa.select(collections.c.name).where(collections.c.name == name)) is not None


def create(database: Database, name: str) -> None:
    if not exists(database, name):
        with database.write() as connection:
            connection.execute(database.insert(collections).values(name=name, sequence=0).on_conflict_do_nothing())


def names(database: Database, after: str, limit: int) -> list[str]:
    query = sa.select(collections.c.name).where(collections.c.name > after).order_by(collections.c.name).limit(limit)
    with database.read() as connection:
        return list(connection.scalars(query))


def begin_write(database: Database, connection: sa.Connection, name: str) -> int:
    """Creates the collection if need be, makes other writers wait, and returns the sequence of this write.

    Sequences never fall behind the clock, so they still grow after this database is put back from a backup.
    """
    now, following = time.time_ns(), collections.c.sequence + _SEQUENCE_STEP
    statement = database.insert(collections).values(name=name, sequence=now)
    later = sa.case((following > now, following), else_=statement.excluded.sequence)
    upsert = statement.on_conflict_do_update(index_elements=["name"], set_={"sequence": later})
    sequence: int = connection.execute(upsert.returning(collections.c.sequence)).scalar_one()
    return sequence
