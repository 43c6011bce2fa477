"""Give stored claims their keys again, after a change of aliases, vocabulary or code."""

from cocite_knowledge.model.keys import KEYS_VERSION, Rules
from cocite_knowledge.model.name_words import index_entries
from cocite_knowledge.model.records import Claim
from cocite_knowledge.model.vocabulary import EntityType
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.store.refresh import mark_stale, refresh
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import claims, entities, entity_words, spellings
from cocite_knowledge.store.terms import firm_id

_BATCH = 20_000


def adopt_version(scope: Scope) -> None:
    """Indexes the names afresh, and queues the claims and facts."""
    names = scope.rows(scope.select(entities, "id", "name"))
    scope.delete(entity_words)
    scope.put(entity_words, sorted((word, entity) for entity, name in names for word in index_entries(name)))
    rows = scope.rows(scope.select(spellings))
    scope.put(spellings, [(*row[:-1], firm) for row in rows if (firm := firm_id(row.text)) != row.firm_id])
    mark_stale(scope)
    scope.set_state(keys_version=KEYS_VERSION, rekey_from=0)
    scope.note_new_inputs()


def rekey_some(scope: Scope) -> None:
    query = scope.select(claims).where(claims.c.id >= scope.state.rekey_from).order_by(claims.c.id).limit(_BATCH)
    batch = list(map(Claim._make, scope.rows(query)))
    changed = {old: new for old in batch if (new := _rekeyed(old, scope.rules)) != old}
    refresh(scope, removed=list(changed), added=list(changed.values()))
    scope.set_state(rekey_from=batch[-1].id if len(batch) == _BATCH else None)


def _rekeyed(old: Claim, rules: Rules) -> Claim:
    if old.imported:
        new = imported_claim(old.source_id, old.statement, old.confidence, old.position, rules, old.added_at)
        return new._replace(fact_id=old.fact_id) if new else old
    if (keyed := rules.key(old.statement, object_is_time=old.object_type == EntityType.TIME)) is None:
        return old
    return old._replace(**keyed.key._asdict(), object_key=keyed.object_key, inverted=keyed.inverted)
