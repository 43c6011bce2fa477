"""The stored facts that are like a statement: found by index, then scored."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, func

from cocite_knowledge.comparing.parsed import End, Parsed, parse
from cocite_knowledge.comparing.similarity import similarities
from cocite_knowledge.model.ids import entity_id, pair_id
from cocite_knowledge.model.name_words import index_words
from cocite_knowledge.model.records import Fact, Statement
from cocite_knowledge.store.rows import facts_by_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import entity_words, facts
from cocite_knowledge.weighing.support import fact_id
from cocite_models import LocalModels

DEFAULT_THRESHOLD = 0.8
DEFAULT_LIMIT = 10

_NAMESAKES = 12
_FACTS_A_LOOKUP = 64  # So a loose match about a very busy entity can be missed.


def similar_facts(
    scope: Scope,
    models: LocalModels,
    statement: Statement,
    threshold: float = DEFAULT_THRESHOLD,
    limit: int = DEFAULT_LIMIT,
) -> list[tuple[Fact, float]]:
    """Best first, each with its similarity. The statement's own fact, if it is stored, scores 1."""
    if (wanted := parse(statement, scope.rules)) is None:
        return []
    ids = {found for lookup in _lookups(scope, wanted) for found in _fact_ids(scope, lookup)}
    candidates = {f: parsed for f in facts_by_id(scope, ids).values() if (parsed := parse(f.statement, scope.rules))}
    scores = similarities(models, wanted, list(candidates.values()), threshold)
    found = [(fact, score) for fact, score in zip(candidates, scores, strict=True) if score > 0]
    return sorted(found, key=lambda match: (-match[1], match[0].id))[:limit]


def _lookups(scope: Scope, wanted: Parsed) -> Iterator[ColumnElement[bool]]:
    """From the narrowest to the widest, each with its own quota, so that a busy entity crowds out no exact match."""
    subjects, objects = _entities_like(scope, wanted.subject), _entities_like(scope, wanted.object)
    of_relation = facts.c.relation == wanted.relation.name
    if keyed := scope.rules.key(wanted.statement):
        yield facts.c.id == fact_id(keyed.key, wanted.statement.time)
    yield facts.c.pair_id.in_([pair_id(subjects[0], objects[0]), pair_id(objects[0], subjects[0])])
    yield facts.c.pair_id.in_([pair_id(*ends) for s in subjects for o in objects for ends in ((s, o), (o, s))])
    yield (facts.c.subject_id == subjects[0]) & of_relation
    yield (facts.c.object_id == objects[0]) & of_relation
    yield facts.c.subject_id == subjects[0]


def _fact_ids(scope: Scope, lookup: ColumnElement[bool]) -> list[int]:
    return list(scope.connection.scalars(scope.select(facts, "id").where(lookup).limit(_FACTS_A_LOOKUP)))


def _entities_like(scope: Scope, end: End) -> list[int]:
    """The end's own id, then those of the entities that share the most words with it."""
    sharing = (
        scope.select(entity_words, "entity_id")
        .where(entity_words.c.word.in_(index_words(end.text)))
        .group_by(entity_words.c.entity_id)
        .order_by(func.count().desc(), entity_words.c.entity_id)
        .limit(_NAMESAKES)
    )
    return [entity_id(end.value.key), *(scope.connection.scalars(sharing) if end.is_text else ())]
