"""The queue of facts that lack only the judge's word for Gold."""

import secrets
import time

from cocite_knowledge.store.collections import Store
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import unjudged_facts
from cocite_runtime.leases import Backoff

_BACKOFF = Backoff(10, 3600)


def waiting(store: Store) -> list[str]:
    return store.names_with(unjudged_facts, unjudged_facts.c.not_before <= time.time())


def pending(scope: Scope) -> int:
    return scope.count(unjudged_facts, unjudged_facts.c.not_before <= scope.now)


def errors(scope: Scope) -> dict[str, int]:
    return scope.tally(unjudged_facts.c.error)


def some_due(scope: Scope, most: int) -> list[int]:
    """From a random place on, so that replicas seldom pay for the same judgment."""
    due = scope.select(unjudged_facts, "fact_id").where(unjudged_facts.c.not_before <= scope.now)
    start = unjudged_facts.c.fact_id >= secrets.randbits(63)
    found = list(scope.connection.scalars(due.where(start).limit(most)))
    return [*found, *scope.connection.scalars(due.where(~start).limit(most - len(found)))]


def put_off(scope: Scope, fact_id: int, error: str) -> None:
    for (attempts,) in scope.lookup(unjudged_facts.c.fact_id, [fact_id], "attempts"):
        scope.put(unjudged_facts, [(fact_id, attempts + 1, scope.now + _BACKOFF.after(attempts + 1), error)])


def retry_now(scope: Scope) -> None:
    scope.update(unjudged_facts, attempts=0, not_before=0.0, error="")
