"""Keep the entities, relations and sources' counts in step with the claims that mention them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from cocite_knowledge.model.ids import NOBODY, content_id, entity_id
from cocite_knowledge.model.name_words import index_entries
from cocite_knowledge.model.records import Claim
from cocite_knowledge.model.vocabulary import EntityType
from cocite_knowledge.store import tables
from cocite_knowledge.store.scope import Scope
from cocite_text.english.names import legal_form, name_key

_FORWARD, _INVERTED = "forward", "inverted"  # the types of a relation's spellings
_Uses = Counter[tuple[str, str]]  # by spelling and type


def recount(scope: Scope, removed: Sequence[Claim], added: Sequence[Claim]) -> None:
    entities: dict[int, _Uses] = defaultdict(Counter)
    relations: dict[str, _Uses] = defaultdict(Counter)
    sources: Counter[int] = Counter()
    for claims, change in ((removed, -1), (added, 1)):
        for claim in claims:
            for entity, text, kind in claim.ends:
                entities[entity][text, kind] += change
            is_reversed = claim.inverted or claim.negated != claim.denied
            relations[claim.relation][claim.predicate, _INVERTED if is_reversed else _FORWARD] += change
            sources[claim.source_id] += change
    entities.pop(NOBODY, None)
    _write_entities(scope, _count_spellings(scope, entities))
    _write_relations(scope, relations)
    table = tables.sources
    stored = scope.lookup(table.c.id, sources)
    counted = (row._asdict() | {"claim_count": row.claim_count + sources[row.id]} for row in stored)
    scope.put(table, [tuple(row.values()) for row in counted])


def rename(scope: Scope, entity_ids: Iterable[int]) -> None:
    """After a change of aliases."""
    _write_entities(scope, _count_spellings(scope, {own: Counter() for own in entity_ids}))


def relation_wordings(scope: Scope) -> list[tuple[str, str]]:
    """Each relation with its own name, and with each way in which a claim words it."""
    relations = {_term_id(row.relation): row.relation for row in scope.rows(scope.select(tables.relations, "relation"))}
    spellings = scope.lookup(tables.spellings.c.term_id, relations, "term_id", "text")
    return [*((name, name) for name in relations.values()), *((relations[term], text) for term, text in spellings)]


def _term_id(relation: str) -> int:
    return content_id("relation", relation)


def _count_spellings(scope: Scope, changes: Mapping[int, _Uses]) -> dict[int, _Uses]:
    """Applies the changes, and returns all the spellings of the changed terms."""
    table = tables.spellings
    totals = {term: Counter(uses) for term, uses in changes.items()}
    for term, text, kind, uses in scope.lookup(table.c.term_id, changes, "term_id", "text", "type", "uses"):
        totals[term][text, kind] += uses
    rows = sorted(
        (term, content_id(*spelling), *spelling, totals[term][spelling])
        for term, uses in changes.items()
        for spelling, change in uses.items()
        if change
    )
    scope.delete_keys(table, [row[:2] for row in rows if not row[-1]])
    scope.put(table, [(*row, firm_id(row[2])) for row in rows if row[-1]])
    return {term: +uses for term, uses in totals.items()}


def firm_id(spelling: str) -> int | None:
    return entity_id(name_key(spelling)) if " " in spelling and legal_form(spelling) else None


def _commonest(uses: Iterable[tuple[str, int]]) -> str:
    totals: dict[str, int] = {}
    for text, count in uses:
        totals[text] = totals.get(text, 0) + count
    return min(totals, key=lambda text: (-totals[text], text.isupper(), text.islower(), text), default="")


def _write_entities(scope: Scope, spellings: Mapping[int, _Uses]) -> None:
    table = tables.entities
    old_names = dict(map(tuple, scope.lookup(table.c.id, spellings, "id", "name")))
    rows = []
    old_words, new_words = set(), set()
    for entity, uses in spellings.items():
        name = ""
        if uses:
            # A short name is the name only if no claim spells it out.
            spelled = ((text, n * (scope.rules.aliases.spelled_out(text) == text)) for (text, _), n in uses.items())
            name = scope.rules.listed_names.get(entity) or _commonest(spelled)
            kind = _commonest((kind, n) for (_, kind), n in uses.items() if kind != EntityType.UNKNOWN)
            rows.append((entity, name, kind or EntityType.UNKNOWN.value, uses.total()))
        if name != (old_name := old_names.get(entity, "")):
            old_words |= {(word, entity) for word in index_entries(old_name)}
            new_words |= {(word, entity) for word in index_entries(name)}
    scope.delete_in(table.c.id, (entity for entity in old_names if not spellings[entity]))
    scope.put(table, sorted(rows))
    scope.delete_keys(tables.entity_words, old_words - new_words)
    scope.put(tables.entity_words, sorted(new_words - old_words))


def _write_relations(scope: Scope, changes: Mapping[str, _Uses]) -> None:
    table = tables.relations
    ids = {relation: _term_id(relation) for relation in changes}
    totals = _count_spellings(scope, {ids[relation]: uses for relation, uses in changes.items()})
    learned = dict(map(tuple, scope.lookup(table.c.relation, ids, "relation", "single_object")))
    rows = []
    for relation, term in ids.items():
        if uses := totals[term]:
            spelling = _commonest((text, n) for (text, kind), n in uses.items() if kind == _FORWARD) or relation
            rows.append((relation, spelling, uses.total(), learned.get(relation)))
    scope.put(table, rows)
    unused = [relation for relation, term in ids.items() if not totals[term]]
    scope.delete_in(table.c.relation, unused)
    scope.delete_in(tables.likenesses.c.relation, unused)
    scope.delete_in(tables.likenesses.c.other, unused)
