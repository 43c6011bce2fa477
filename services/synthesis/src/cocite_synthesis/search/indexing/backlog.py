"""Rows that wait for slow work, shared among replicas by leases."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_runtime.leases import holding


class Backlog:
    """The rows whose column `done_by` does not hold `doer`: after a change of model or store, all of them.

    Collections take turns, a lease each. The table needs an index on `done_by` and `collection`.
    """

    def __init__(self, database: Database, done_by: sa.Column[str], doer: str, lease_seconds: float) -> None:
        self._database = database
        self._table = done_by.table
        (self._key,) = self._table.primary_key
        self._lease_seconds = lease_seconds
        self._done_by, self._doer = done_by, doer
        # Two ranges can use the index; "not equal" would read every row.
        self._ranges = done_by < doer, done_by > doer
        self._last_turn: tuple[str, str] | None = None

    def pending(self, collection: str | None = None) -> int:
        with self._database.read() as connection:
            query = sa.select(sa.func.count()).select_from(self._table).where(self._waiting(collection))
            return connection.execute(query).scalar_one()

    @contextmanager
    def leased(self, count: int) -> Iterator[list[int]]:
        """The keys of up to `count` rows. A row that the work leaves waiting is free again afterwards."""
        keys = self._take(count)
        if not keys:
            yield keys
            return
        with holding(self._lease_seconds, lambda: self._renew(keys), lambda: self._lease(keys, until=0)):
            yield keys

    def _renew(self, keys: list[int]) -> None:
        self._lease(keys, until=time.time() + self._lease_seconds)

    def _take(self, count: int) -> list[int]:
        is_free = self._table.c.leased_until < time.time()
        if (turn := self._next_turn(is_free)) is None:  # An idle loop takes no write lock.
            return []
        self._last_turn = turn
        is_its_turn = sa.and_(self._done_by == turn[0], self._table.c.collection == turn[1])
        free = sa.select(self._key).where(is_its_turn, is_free).limit(count)
        with self._database.write() as connection:
            keys = list(connection.scalars(free.with_for_update(skip_locked=True)))
            taken = self._table.update().where(self._key.in_(keys))
            connection.execute(taken.values(leased_until=time.time() + self._lease_seconds))
        return keys

    def _next_turn(self, is_free: sa.ColumnElement[bool]) -> tuple[str, str] | None:
        """The next entry of the index that has work, going round. Each look is one seek, however long the backlog."""
        done_by, collection = self._done_by, self._table.c.collection
        looks = list(self._ranges)
        if last := self._last_turn:
            below, above = self._ranges
            later = [sa.and_(done_by > last[0], below), above] if last[0] < self._doer else [done_by > last[0]]
            looks = [sa.and_(done_by == last[0], collection > last[1]), *later, *looks]
        first = sa.select(done_by, collection).where(is_free).order_by(done_by, collection).limit(1)
        with self._database.read() as connection:
            rows = (connection.execute(first.where(look)).first() for look in looks)
            return next(((row[0], row[1]) for row in rows if row), None)

    def _lease(self, keys: list[int], until: float) -> None:
        # Skipping the rows that a writer is replacing avoids a deadlock with it; their leases run out by themselves.
        held = sa.select(self._key).where(self._key.in_(keys)).with_for_update(skip_locked=True)
        with self._database.write() as connection:
            connection.execute(self._table.update().where(self._key.in_(held)).values(leased_until=until))

    def _waiting(self, collection: str | None) -> sa.ColumnElement[bool]:
        waits = sa.or_(*self._ranges)
        if collection is None:
            return waits
        # The concatenation keeps the planner from choosing an index that lists the whole collection.
        return sa.and_(waits, self._table.c.collection.concat("") == collection)


class Chore(Protocol):
    backlog: Backlog

    def step(self) -> bool:
        """Does a bounded piece of the work, and says whether there was any."""
