"""One transaction on one collection, with the set-wise statements that the store is built from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, groupby
from typing import Any

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.model.ids import content_id, public_id
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.store import tables
from cocite_knowledge.weighing.policy import Policy
from cocite_runtime.database import Database

_VALUES_IN_A_STATEMENT = 5000
_ROWS_IN_AN_INSERT = 64

Row = sa.Row[*tuple[Any, ...]]


@cache
def _lookup(column: sa.Column[Any], names: tuple[str, ...], equal: tuple[str, ...], as_json: bool) -> sa.Executable:
    """Built once, since building a statement costs more than running it."""
    table = column.table
    unpacked = sa.func.json_each(sa.bindparam("values", type_=sa.JSON)).table_valued("value")
    return sa.select(*_columns(table, names)).where(
        column.in_(sa.select(unpacked) if as_json else sa.bindparam("values", expanding=True)),
        *(table.c[name] == sa.bindparam(name) for name in ("collection_id", *equal)),
    )


def _columns(table: sa.Table, names: Sequence[str]) -> list[sa.ColumnElement[Any]]:
    return [table.c[name] for name in names or table.c.keys()[1:]]


@dataclass(frozen=True, slots=True)
class Regime:
    """What, besides a collection's own contents, decides its facts' tiers and statuses."""

    policy: Policy
    judge: str
    pass_score: float

    @property
    def digest(self) -> str:
        return public_id(content_id(self))


@dataclass
class Scope:
    database: Database
    connection: sa.Connection
    state: Row
    """The collection's row, as the transaction found it."""
    regime: Regime
    now: float
    load_rules: Callable[["Scope"], Rules]

    @cached_property
    def id(self) -> int:
        return int(self.state.id)

    @property
    def revision(self) -> int:
        return int(self.state.revision)

    @cached_property
    def rules(self) -> Rules:
        return self.load_rules(self)

    def has(self, table: sa.Table) -> sa.ColumnElement[bool]:
        """The condition that a row is this collection's."""
        return table.c.collection_id == self.id

    def select(self, table: sa.Table, *names: str) -> sa.Select[*tuple[Any, ...]]:
        """The named columns of this collection's rows; by default all but `collection_id`."""
        return sa.select(*_columns(table, names)).where(self.has(table))

    def rows(self, query: sa.Executable) -> Sequence[Row]:
        return self.connection.execute(query).all()

    def mapping(self, query: sa.Executable) -> dict[Any, Any]:
        """From the first of two columns to the second."""
        return {row[0]: row[1] for row in self.rows(query)}

    def rows_in(
        self, query: sa.Select[*tuple[Any, ...]], column: sa.ColumnElement[Any], values: Iterable[Any]
    ) -> Iterator[Row]:
        """The rows of `query` whose `column` is one of any number of values."""
        return self.rows_for(query.where(column.in_(sa.bindparam("values", expanding=True))), values)

    def lookup(self, column: sa.Column[Any], values: Iterable[Any], *names: str, **equal: Any) -> Iterator[Row]:
        """Columns, as in `select`, of the rows whose `column` is one of the values and whose others are as given."""
        # For SQLite, naming a parameter for each value would take longer than finding its row.
        statement = _lookup(column, names, tuple(equal), as_json=not self.database.is_postgres)
        return self.rows_for(statement, values, collection_id=self.id, **equal)

    def rows_for(self, statement: sa.Executable, values: Iterable[Any], **parameters: Any) -> Iterator[Row]:
        """Runs a statement with the list parameter `values` for any number of them."""
        for batch in chunked(sorted(set(values)), _VALUES_IN_A_STATEMENT):
            yield from self.connection.execute(statement, {"values": batch, **parameters}).all()

    def count(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
        query = sa.select(sa.func.count()).select_from(table).where(self.has(table), *conditions)
        return self.connection.execute(query).scalar_one()

    def tally(self, column: sa.Column[str], *conditions: sa.ColumnElement[bool]) -> dict[str, int]:
        """How many rows have each text but the empty one."""
        query = sa.select(column, sa.func.count()).where(self.has(column.table), column != "", *conditions)
        return self.mapping(query.group_by(column))

    def put(self, table: sa.Table, rows: Iterable[Sequence[Any]]) -> None:
        """Inserts or overwrites rows, each a tuple of the columns after `collection_id`."""
        quote = self.connection.dialect.identifier_preparer.quote
        names = [quote(column.name) for column in table.c]
        keys = len(table.primary_key)
        updates = ", ".join(f"{name} = excluded.{name}" for name in names[keys:])
        insert = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES"
        values = f"({self.id}{', ?' * (len(names) - 1)})"
        conflict = f"ON CONFLICT ({', '.join(names[:keys])}) DO {f'UPDATE SET {updates}' if updates else 'NOTHING'}"
        # SQLite's driver takes the interpreter's lock back after each statement, so it is given few and long ones.
        # PostgreSQL's pipelines short ones, and the server would refuse a long one that has a key twice.
        size = 1 if self.database.is_postgres else _ROWS_IN_AN_INSERT
        for count, groups in groupby(chunked(rows, size), len):
            self._execute_many(f"{insert} {', '.join([values] * count)} {conflict}", map(chain.from_iterable, groups))

    def delete_keys(self, table: sa.Table, keys: Iterable[Sequence[Any]]) -> None:
        """Deletes rows by their primary keys, given without `collection_id`."""
        matches = "".join(f' AND "{column.name}" = ?' for column in list(table.primary_key)[1:])
        self._execute_many(f"DELETE FROM {table.name} WHERE collection_id = {self.id}{matches}", keys)

    def delete_in(self, column: sa.Column[Any], values: Iterable[Any]) -> None:
        for batch in chunked(sorted(set(values)), _VALUES_IN_A_STATEMENT):
            self.delete(column.table, column.in_(batch))

    def delete(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> None:
        self.connection.execute(sa.delete(table).where(self.has(table), *conditions))

    def update(self, table: sa.Table, *conditions: sa.ColumnElement[bool], **values: Any) -> int:
        return self.connection.execute(sa.update(table).where(self.has(table), *conditions).values(values)).rowcount

    def set_state(self, **values: Any) -> None:
        collections = tables.collections
        self.connection.execute(sa.update(collections).where(collections.c.id == self.id).values(values))

    def note_new_inputs(self) -> None:
        """Has the background learn trust and the shapes of relations again."""
        self.set_state(inputs_revision=self.revision)

    def note_growth(self, *grown: sa.Table) -> None:
        """PostgreSQL plans by statistics, and would take a collection that this transaction fills for an empty one."""
        if self.database.is_postgres:
            self.connection.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {', '.join(table.name for table in grown)}")

    def _execute_many(self, statement: str, rows: Iterable[Iterable[Any]]) -> None:
        # Straight to the driver: binding by name costs more than the insert itself.
        if self.connection.dialect.paramstyle != "qmark":
            statement = statement.replace("?", "%s")
        if listed := list(map(tuple, rows)):
            self.connection.exec_driver_sql(statement, listed)
