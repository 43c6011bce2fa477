"""Replace a collection's vocabulary, aliases or axioms, and queue what follows from the change."""

import sqlalchemy as sa

from cocite_knowledge.model.aliases import Learned, acronyms_among, groups_among
from cocite_knowledge.model.ids import content_id, entity_id
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.name_words import OF_A_PERSON
from cocite_knowledge.model.namesakes import same_people
from cocite_knowledge.model.records import Tier
from cocite_knowledge.store import tables, terms, unjudged
from cocite_knowledge.store.refresh import mark_stale, refresh_stale
from cocite_knowledge.store.rows import claims_of, sources_by_id
from cocite_knowledge.store.scope import Scope
from cocite_runtime.defaults import ABBREVIATION
from cocite_text.english.personal_names import personal_name

_AFTER_PEOPLE = OF_A_PERSON[:-1] + chr(ord(OF_A_PERSON[-1]) + 1)


def put_rules(scope: Scope, rules: Rules) -> None:
    old = scope.rules
    rules = rules.having(old.learned, old.name_decisions)
    if rules.digest == old.digest:
        return
    scope.rules = rules
    scope.put(tables.rulebooks, [("vocabulary", rules.vocabulary_text), ("axioms", rules.axioms_text)])
    scope.set_state(rules_digest=rules.digest, keys_digest=rules.keys_digest)
    if rules.alias_pairs != old.alias_pairs:
        scope.delete(tables.aliases)
        scope.put(tables.aliases, [(position, *pair) for position, pair in enumerate(rules.alias_pairs)])
        terms.rename(scope, {*old.listed_names, *rules.listed_names})
    if rules.keys_digest != old.keys_digest:
        # Documents are read again too, since what they were read with no longer matches.
        scope.set_state(rekey_from=0)
        scope.note_new_inputs()
    if rules.vocabulary_text != old.vocabulary_text:
        mark_stale(scope)
    else:
        mark_stale(scope, tables.facts.c.tier > Tier.BRONZE)
    # A disabled axiom keeps its judgments for the day that it is enabled again.
    dropped = {axiom.digest for axiom in old.axioms} - {axiom.digest for axiom in rules.axioms}
    scope.delete_in(tables.judgments.c.axiom_digest, map(content_id, dropped))
    unjudged.retry_now(scope)
    refresh_stale(scope)


def learn_names(scope: Scope) -> Learned:
    firm = tables.spellings.c.firm_id
    repeated = (
        scope.select(tables.spellings, "firm_id").where(firm.is_not(None)).group_by(firm).having(sa.func.count() > 1)
    )
    query = scope.select(tables.spellings, "text").where(firm.in_(repeated.correlate(None)))
    defining = scope.select(tables.facts, "id").where(tables.of_relation(ABBREVIATION), ~tables.facts.c.negated)
    ends = (claim.ends for claim in claims_of(scope, scope.connection.scalars(defining).all()))
    acronyms = acronyms_among((short.text, name.text) for name, short in ends)
    return Learned(
        groups_among(scope.connection.scalars(query)), tuple(sorted((*acronyms, *_short_forms_of_people(scope))))
    )


def _short_forms_of_people(scope: Scope) -> list[tuple[str, str]]:
    words = tables.entity_words.c
    shared = scope.select(tables.entity_words, "word").where(words.word > OF_A_PERSON, words.word < _AFTER_PEOPLE)
    shared = shared.group_by(words.word).having(sa.func.count() > 1)
    ids = {row[0] for row in scope.lookup(words.word, scope.connection.scalars(shared), "entity_id")}
    # Once they have been joined, the shorter forms are found under the fullest one's id.
    aliases = scope.rules.aliases
    ids |= {
        entity_id(aliases.key(name)) for pair in scope.rules.learned.short_names for name in pair if personal_name(name)
    }
    columns = tables.facts.c.subject_id, tables.facts.c.object_id
    claims = claims_of(scope, [row[0] for column in columns for row in scope.lookup(column, ids, "id")])
    dates = {own: source.date for own, source in sources_by_id(scope, {claim.source_id for claim in claims}).items()}
    return same_people(claims, dates, scope.rules.vocabulary)


def put_learned(scope: Scope, learned: Learned) -> None:
    """Claims get their new keys, and no document needs to be read again."""
    scope.rules = scope.rules.having(learned, scope.rules.name_decisions)
    scope.delete_keys(tables.rulebooks, [("learned",)])
    scope.put(tables.rulebooks, [("learned", learned.dumped())] if any(learned) else [])
    scope.set_state(rules_digest=scope.rules.digest, rekey_from=0)
