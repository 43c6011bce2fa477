"""Replace a collection's vocabulary, aliases or axioms, and queue what follows from the change."""

from cocite_knowledge.model.aliases import groups_among
from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import Tier
from cocite_knowledge.store import tables, terms, unjudged
from cocite_knowledge.store.refresh import mark_stale, refresh_stale
from cocite_knowledge.store.scope import Scope


def put_rules(scope: Scope, rules: Rules) -> None:
    old = scope.rules
    rules = rules.with_groups(old.groups) if old.groups else rules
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


def groups_in(scope: Scope) -> set[str]:
    """The names that the collection's claims give to more than one firm."""
    texts = scope.connection.scalars(scope.select(tables.spellings, "text").where(tables.spellings.c.text.like("% %")))
    return groups_among(texts)


def put_groups(scope: Scope, groups: set[str]) -> None:
    """Claims get their new keys, and no document needs to be read again."""
    scope.rules = scope.rules.with_groups(groups)
    scope.delete_keys(tables.rulebooks, [("groups",)])
    scope.put(tables.rulebooks, [("groups", "\n".join(sorted(groups)))] if groups else [])
    scope.set_state(rules_digest=scope.rules.digest, rekey_from=0)
