"""Which collections exist, and the order of the writes to each."""

import time
from enum import StrEnum

import sqlalchemy as sa

from cocite_gateway.store.tables import collections, documents, quotas
from cocite_runtime.database import Database

# Room for the leases of one write, each of which takes a sequence of its own.
_SEQUENCE_STEP = 1_000_000
_STATE = sa.select(collections.c.state).where(collections.c.name == sa.bindparam("name"))
_RATE = sa.select(quotas.c.calls_per_minute).where(quotas.c.collection == sa.bindparam("name"))
_STATE_AND_RATE = sa.select(_STATE.scalar_subquery(), _RATE.scalar_subquery())


class Life(StrEnum):
    LIVE = "live"
    BEING_DELETED = "being deleted"
    ABSENT = "absent"


_EXISTS = collections.c.state != Life.ABSENT


def _life_of(connection: sa.Connection, name: str) -> Life:
    return Life(connection.scalar(_STATE, {"name": name}) or Life.ABSENT)


def life_and_rate(database: Database, name: str) -> tuple[Life, int]:
    """With its quota of calls a minute. Every call needs both, so it is one query."""
    with database.read() as connection:
        state, rate = connection.execute(_STATE_AND_RATE, {"name": name}).one()
    return Life(state or Life.ABSENT), rate or 0


def exists(database: Database, name: str) -> bool:
    with database.read() as connection:
        return _life_of(connection, name) is not Life.ABSENT


def create(database: Database, name: str) -> None:
    """Call it after a write to another service. A deletion that the write has crossed then goes round again."""
    with database.read() as connection:
        if _life_of(connection, name) is Life.LIVE:
            return
    with database.write() as connection:
        begin_write(database, connection, name)


def begin_deletion(database: Database, name: str) -> int | None:
    """The sequence of the collection's latest write, or None if there is no such collection."""
    mark = collections.update().where(collections.c.name == name, _EXISTS).values(state=Life.BEING_DELETED)
    with database.write() as connection:
        sequence: int | None = connection.scalar(mark.returning(collections.c.sequence))
    return sequence


def end_deletion(database: Database, name: str, sequence: int) -> bool:
    """Does nothing if there has been a write since `begin_deletion`."""
    is_empty = ~sa.exists().where(documents.c.collection == name)
    end = collections.update().where(collections.c.name == name, collections.c.sequence == sequence, is_empty)
    with database.write() as connection:
        return connection.execute(end.values(state=Life.ABSENT)).rowcount > 0


def names(database: Database, after: str, limit: int) -> list[str]:
    query = (
        sa.select(collections.c.name)
        .where(collections.c.name > after, _EXISTS)
        .order_by(collections.c.name)
        .limit(limit)
    )
    with database.read() as connection:
        return list(connection.scalars(query))


def begin_write(database: Database, connection: sa.Connection, name: str) -> int:
    """Creates the collection if need be, makes other writers wait, and returns the sequence of this write.

    Sequences never fall behind the clock, so they still grow after this database is put back from a backup.
    """
    now, following = time.time_ns(), collections.c.sequence + _SEQUENCE_STEP
    statement = database.insert(collections).values(name=name, sequence=now)
    later = sa.case((following > now, following), else_=statement.excluded.sequence)
    state = sa.case((_EXISTS, collections.c.state), else_=Life.LIVE)
    upsert = statement.on_conflict_do_update(index_elements=["name"], set_={"sequence": later, "state": state})
    sequence: int = connection.execute(upsert.returning(collections.c.sequence)).scalar_one()
    return sequence
