"""Open transactions on collections."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from cocite_knowledge.model.aliases import Learned, NameDecision
from cocite_knowledge.model.keys import KEYS_VERSION, Rules
from cocite_knowledge.store.scope import Regime, Scope
from cocite_knowledge.store.tables import aliases, collections, metadata, rulebooks, sequences, spending
from cocite_runtime.database import Database
from cocite_runtime.errors import UnknownCollection

_MOST_CACHED_RULES = 64
_BY_NAME = sa.select(collections).where(collections.c.name == sa.bindparam("name"))


class Store:
    def __init__(self, database: Database, regime: Regime) -> None:
        self.database = database
        self.regime = regime
        self._defaults = Rules()
        self._rules: dict[str, Rules] = {}

    @contextmanager
    def read(self, name: str) -> Iterator[Scope]:
        with self.database.read() as connection:
            if (state := connection.execute(_BY_NAME, {"name": name}).first()) is None:
                raise _unknown(name)
            yield Scope(self.database, connection, state, self.regime, time.time(), self._load_rules)

    @contextmanager
    def read_or_empty(self, name: str) -> Iterator[Scope]:
        """A collection that was never written to holds nothing, as one does whose documents are in a remote store."""
        with self.database.read() as connection:
            if state := connection.execute(_BY_NAME, {"name": name}).first():
                yield Scope(self.database, connection, state, self.regime, time.time(), self._load_rules)
            else:
                nothing = connection.execute(sa.select(sa.literal(-1).label("id"))).one()
                yield Scope(self.database, connection, nothing, self.regime, time.time(), lambda _: self._defaults)

    @contextmanager
    def write(self, name: str, *, create: bool = False) -> Iterator[Scope]:
        """Writers to one collection take turns, so none works from facts that another is changing."""
        advance = sa.update(collections).where(collections.c.name == name).values(revision=collections.c.revision + 1)
        with self.database.write(lock=name) as connection:
            state = connection.execute(advance.returning(collections)).first()
            if state is None:
                if not create:
                    raise _unknown(name)
                creation = sa.insert(collections).values(name=name, revision=1, **self._blank_state())
                state = connection.execute(creation.returning(collections)).one()
            yield Scope(self.database, connection, state, self.regime, time.time(), self._load_rules)

    def clear(self, name: str) -> None:
        """Its row stays, so that its revision goes on rising and no cache takes the new contents for the old."""
        with suppress(UnknownCollection), self.write(name) as scope:
            for table in metadata.tables.values():
                if table not in (collections, sequences, spending):
                    scope.delete(table)
            scope.set_state(**self._blank_state())

    def rules(self, name: str) -> Rules:
        """A collection that was never written to has the general vocabulary, and no aliases or axioms."""
        try:
            with self.read(name) as scope:
                return scope.rules
        except UnknownCollection:
            return self._defaults

    def names(self, *conditions: sa.ColumnElement[bool]) -> list[str]:
        with self.database.read() as connection:
            return list(
                connection.scalars(sa.select(collections.c.name).where(*conditions).order_by(collections.c.name))
            )

    def names_with(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> list[str]:
        """The collections that have such a row."""
        return self.names(sa.exists().where(table.c.collection_id == collections.c.id, *conditions))

    def _blank_state(self) -> dict[str, object]:
        return {
            "rekey_from": None,
            "regroup_from": None,
            "inputs_revision": 0,
            "relations_revision": 0,
            "trust_revision": 0,
            "rules_digest": self._defaults.digest,
            "keys_digest": self._defaults.keys_digest,
            "policy_digest": self.regime.digest,
            "keys_version": KEYS_VERSION,
            "sample_digest": None,
            "learning_error": "",
        }

    def _load_rules(self, scope: Scope) -> Rules:
        if scope.state.rules_digest == self._defaults.digest:
            return self._defaults
        if (rules := self._rules.get(scope.state.rules_digest)) is None:
            texts = scope.mapping(scope.select(rulebooks))
            pairs = [(name, alias) for name, alias in scope.rows(scope.select(aliases, "name", "alias"))]
            learned = Learned.loaded(texts.get("learned", ""))
            decided = map(NameDecision._make, json.loads(texts.get("names", "[]")))
            rules = Rules(texts.get("vocabulary", ""), pairs, texts.get("axioms", ""), learned, decided)
            if len(self._rules) >= _MOST_CACHED_RULES:
                self._rules.clear()
            self._rules[rules.digest] = rules
        return rules


def _unknown(name: str) -> UnknownCollection:
    return UnknownCollection(f'collection: nothing has been added to "{name}"; check the name, or add something first')
