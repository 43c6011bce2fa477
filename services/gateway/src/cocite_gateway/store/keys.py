"""Stored API keys. Only a hash of each secret is kept."""

import hashlib
import secrets
from typing import Any

import sqlalchemy as sa

from cocite_gateway.grants import Access, Grant
from cocite_gateway.store.tables import api_keys
from cocite_runtime.database import Database
from cocite_runtime.errors import InvalidArgument


def secret_hash(secret: str) -> str:
    # A secret has 256 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, grant: Grant) -> str:
        """Returns the new key's secret."""
        secret = f"cocite_{secrets.token_urlsafe(32)}"
        insert = self._database.insert(api_keys).values(
            name=grant.name,
            secret_hash=secret_hash(secret),
            access=int(grant.access),
            collections=sorted(grant.collections),
            calls_per_minute=grant.calls_per_minute,
            created_at=grant.created_at,
        )
        with self._database.write() as connection:
            if connection.scalar(insert.on_conflict_do_nothing().returning(api_keys.c.name)) is None:
                raise InvalidArgument(
                    f"key.name: {grant.name!r} is taken; choose another name, or revoke that key first"
                )
        return secret

    def with_secret(self, secret: str) -> Grant | None:
        return next(iter(self._where(api_keys.c.secret_hash == secret_hash(secret))), None)

    def named(self, name: str) -> Grant | None:
        return next(iter(self._where(api_keys.c.name == name)), None)

    def after(self, name: str) -> list[Grant]:
        return self._where(api_keys.c.name > name)

    def revoke(self, name: str) -> None:
        with self._database.write() as connection:
            connection.execute(api_keys.delete().where(api_keys.c.name == name))

    def _where(self, condition: sa.ColumnElement[bool]) -> list[Grant]:
        with self._database.read() as connection:
            return list(map(_grant, connection.execute(api_keys.select().where(condition).order_by(api_keys.c.name))))


def _grant(row: sa.Row[Any]) -> Grant:
    return Grant(row.name, Access(row.access), frozenset(row.collections), row.calls_per_minute, row.created_at)
