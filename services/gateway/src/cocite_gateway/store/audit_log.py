"""The record of who changed what, and when."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from cocite_gateway.store.tables import audit_entries
from cocite_runtime.database import Database


@dataclass(frozen=True)
class AuditLog:
    database: Database

    def begin(self, key: str, collection: str, action: str, details: str, request_id: str) -> int:
        """Committed before the change is made, so that a crash leaves no change without an entry."""
        entry = {"key": key, "collection": collection, "action": action, "details": details, "request_id": request_id}
        insert = audit_entries.insert().values(**entry, time=time.time(), outcome="")
        with self.database.write() as connection:
            return int(connection.execute(insert.returning(audit_entries.c.id)).scalar_one())

    def end(self, entry_id: int, outcome: str) -> None:
        with self.database.write() as connection:
            connection.execute(audit_entries.update().where(audit_entries.c.id == entry_id).values(outcome=outcome))

    def page(self, collection: str | None, since: float, after: int, limit: int) -> Sequence[sa.Row[Any]]:
        query = audit_entries.select().where(audit_entries.c.id > after, audit_entries.c.time >= since)
        query = query if collection is None else query.where(audit_entries.c.collection == collection)
        with self.database.read() as connection:
            return connection.execute(query.order_by(audit_entries.c.id).limit(limit)).all()
