"""Bring a collection in line with a new policy, new keys or new trust, a batch at a time."""

import math

import sqlalchemy as sa

from cocite_knowledge.model.keys import KEYS_VERSION
from cocite_knowledge.store import unjudged
from cocite_knowledge.store.collections import Store
from cocite_knowledge.store.refresh import STALE_BATCH, has_stale, mark_stale, refresh_stale
from cocite_knowledge.store.rekeying import adopt_version, rekey_some
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.sources import regroup_some
from cocite_knowledge.store.tables import collections, stale_facts


def behind(store: Store) -> list[str]:
    """The collections that have something to catch up on or to learn."""
    return store.names(
        (collections.c.policy_digest != store.regime.digest)
        | (collections.c.keys_version < KEYS_VERSION)
        | collections.c.rekey_from.is_not(None)
        | collections.c.regroup_from.is_not(None)
        | (collections.c.trust_revision < collections.c.inputs_revision)
        | sa.exists().where(stale_facts.c.collection_id == collections.c.id)
    )


def pending(scope: Scope) -> int:
    state = scope.state
    chores = (
        state.policy_digest != scope.regime.digest,
        _must_rekey(scope),
        state.regroup_from is not None,
        state.relations_revision < state.inputs_revision,
        state.trust_revision < state.inputs_revision,
    )
    return sum(map(bool, chores)) + math.ceil(scope.count(stale_facts) / STALE_BATCH)


def must_catch_up(scope: Scope) -> bool:
    is_outdated = scope.state.policy_digest != scope.regime.digest or scope.state.regroup_from is not None
    return is_outdated or _must_rekey(scope) or has_stale(scope)


def catch_up(scope: Scope) -> None:
    if scope.state.policy_digest != scope.regime.digest:
        mark_stale(scope)
        unjudged.retry_now(scope)
        scope.set_state(policy_digest=scope.regime.digest)
        scope.note_new_inputs()
    if scope.state.regroup_from is not None:
        regroup_some(scope)
    elif scope.state.keys_version < KEYS_VERSION:
        adopt_version(scope)
    elif scope.state.rekey_from is None:
        refresh_stale(scope)
    else:
        rekey_some(scope)


def _must_rekey(scope: Scope) -> bool:
    return bool(scope.state.keys_version < KEYS_VERSION) or scope.state.rekey_from is not None
