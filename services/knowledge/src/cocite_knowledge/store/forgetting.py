"""Take the last words of removed sources out of what was learned from them, without waiting for the background."""

import sqlalchemy as sa

from cocite_knowledge.store import rulebooks, upkeep, usage
from cocite_knowledge.store.collections import Store
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import relations, usages


def forget_removed(store: Store, name: str) -> None:
    """Learned names key other sources' claims, and the counts of usage are kept under the wording of relations."""
    with store.read(name) as scope:  # Mostly there are none, and other writers need not wait.
        names_changed = any(scope.rules.learned) and rulebooks.learn_names(scope) != scope.rules.learned
        is_done = not (names_changed or scope.state.rekey_from is not None or _counts_unused_relations(scope))
    if names_changed:
        with store.write(name) as scope:
            rulebooks.put_learned(scope, rulebooks.learn_names(scope))
    while not is_done:
        with store.write(name) as scope:
            is_done = _step(scope)
    store.database.erase()


def _step(scope: Scope) -> bool:
    """Says whether it was the last."""
    if scope.state.rekey_from is not None:
        upkeep.catch_up(scope)
        return False
    if _counts_unused_relations(scope):
        usage.count_some(scope)
        if usage.has_uncounted(scope):
            return False
        usage.learn_single_valuedness(scope)
    return True


def _counts_unused_relations(scope: Scope) -> bool:
    is_in_use = sa.exists().where(scope.has(relations), relations.c.relation == usages.c.relation)
    return scope.count(usages, ~is_in_use) > 0
