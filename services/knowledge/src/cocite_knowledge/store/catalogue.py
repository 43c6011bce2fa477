"""The look-ups that linking needs. Each follows an index, and the statements are built once."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, Result, Select, and_, bindparam, exists, func, or_, select, true

from cocite_knowledge.linking.mentions import Entity
from cocite_knowledge.store.tables import entities, entity_words, facts, relations

FEW_RELATIONS = 1_000
"""Up to this many are all kept in memory. Raw text gives far more, most of them rare."""
_MAX_NAMESAKES = 50
_MAX_PROBED = 300

_COLLECTION = bindparam("collection_id", type_=Integer)
_ENTITY = (entities.c.id, entities.c.name, entities.c.type, entities.c.event_count)
_ENTITIES = (entities.c.collection_id == _COLLECTION, entities.c.id.in_(bindparam("ids", expanding=True)))
_WORDS = (entity_words.c.collection_id == _COLLECTION, entity_words.c.word.in_(bindparam("words", expanding=True)))

_WITH_IDS = select(*_ENTITY).where(*_ENTITIES)
_WITH_ENTRIES = select(entity_words.c.word, *_ENTITY).where(
    *_WORDS, entities.c.collection_id == _COLLECTION, entities.c.id == entity_words.c.entity_id
)
_KNOWN_WORDS = select(entity_words.c.word).where(*_WORDS).distinct()
_SHARED = (
    select(entity_words.c.entity_id, func.count().label("shared"))
    .where(*_WORDS)
    .group_by(entity_words.c.entity_id)
    .order_by(func.count().desc(), entity_words.c.entity_id)
    .limit(_MAX_NAMESAKES)
    .subquery()
)
_SHARING_MOST = select(*_ENTITY).where(entities.c.collection_id == _COLLECTION, entities.c.id == _SHARED.c.entity_id)

_RELATIONS = select(relations.c.relation, relations.c.spelling, relations.c.single_object).where(
    relations.c.collection_id == _COLLECTION
)
_COMMONEST = _RELATIONS.order_by(relations.c.claim_count.desc(), relations.c.relation).limit(FEW_RELATIONS + 1)
_NAMED = _RELATIONS.where(relations.c.relation.in_(bindparam("names", expanding=True)))
_ROLES = (
    select(
        entities.c.id,
        relations.c.relation,
        *(
            exists().where(
                facts.c.collection_id == _COLLECTION, end == entities.c.id, facts.c.relation == relations.c.relation
            )
            for end in (facts.c.subject_id, facts.c.object_id)
        ),
    )
    .select_from(entities.join(relations, true()))
    .where(*_ENTITIES, relations.c.collection_id == _COLLECTION)
    .where(relations.c.relation.in_(bindparam("names", expanding=True)))
)


class InUse(NamedTuple):
    spelling: str
    single_object: bool | None


class Common(NamedTuple):
    """The relations that every question is compared with, commonest first."""

    relations: Mapping[str, InUse]
    spellings: Mapping[str, str]
    is_all: bool


class Roles(NamedTuple):
    """The pairs of entity and relation that have a fact."""

    as_subject: set[tuple[int, str]]
    as_object: set[tuple[int, str]]


def entities_by_id(connection: Connection, collection_id: int, ids: Collection[int]) -> list[Entity]:
    rows = connection.execute(_WITH_IDS, {"collection_id": collection_id, "ids": list(ids)}) if ids else ()
    return list(map(Entity._make, rows))


def common_relations(connection: Connection, collection_id: int, listed: Collection[str]) -> Common:
    rows = connection.execute(_COMMONEST, {"collection_id": collection_id}).all()
    if not (is_all := len(rows) <= FEW_RELATIONS):
        rows = [*rows, *connection.execute(_NAMED, {"collection_id": collection_id, "names": list(listed)})]
    in_use = {name: InUse(spelling, single) for name, spelling, single in rows}
    return Common(in_use, {name: known.spelling for name, known in in_use.items()}, is_all)


class StoredCatalogue:
    def __init__(self, connection: Connection, collection_id: int, common: Common) -> None:
        self._connection = connection
        self._collection_id = collection_id
        self._common = common

    def with_ids(self, ids: Collection[int]) -> list[Entity]:
        return entities_by_id(self._connection, self._collection_id, ids)

    def with_entries(self, entries: Collection[str]) -> list[tuple[str, Entity]]:
        rows = self._run(_WITH_ENTRIES, words=list(entries)) if entries else ()
        return [(entry, Entity(*entity)) for entry, *entity in rows]

    def known_words(self, words: Collection[str]) -> set[str]:
        return set(self._run(_KNOWN_WORDS, words=list(words)).scalars()) if words else set()

    def sharing_most(self, words: Collection[str]) -> list[Entity]:
        return [Entity(*row) for row in self._run(_SHARING_MOST, words=list(words))]

    def common_relations(self) -> Mapping[str, str]:
        return self._common.spellings

    def rare_relations(self, stems: Collection[str]) -> Mapping[str, str]:
        if self._common.is_all or not stems:
            return {}
        openings = [opening for stem in sorted(stems) for opening in (stem, f"be {stem}")]
        # A space is the only character of a key that sorts before "!".
        ranges = (and_(relations.c.relation >= opening, relations.c.relation < opening + "!") for opening in openings)
        rows = self._run(_RELATIONS.where(or_(*ranges)).order_by(relations.c.relation).limit(FEW_RELATIONS))
        return {name: spelling for name, spelling, _ in rows if name not in self._common.relations}

    def relations_of(self, entity_ids: Collection[int]) -> Mapping[str, str]:
        roles = self.roles(entity_ids, list(self._common.relations)[:_MAX_PROBED])
        return {
            name: self._common.spellings[name] for name in sorted({r for _, r in roles.as_subject | roles.as_object})
        }

    def roles(self, entity_ids: Collection[int], names: Collection[str]) -> Roles:
        rows = self._run(_ROLES, ids=list(entity_ids), names=list(names)).all() if entity_ids and names else ()
        return Roles({(row[0], row[1]) for row in rows if row[2]}, {(row[0], row[1]) for row in rows if row[3]})

    def _run(self, statement: Select[*tuple[Any, ...]], **parameters: object) -> Result[*tuple[Any, ...]]:
        return self._connection.execute(statement, {"collection_id": self._collection_id, **parameters})
