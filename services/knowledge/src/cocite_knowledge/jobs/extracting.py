"""Lease documents, extract their claims, and store the difference."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial

from more_itertools import chunked

from cocite_knowledge.jobs.asking import Asked, Asking
from cocite_knowledge.jobs.extractor_pool import Assignment, ExtractorPool
from cocite_knowledge.jobs.turns import Turns
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import Claim
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.claims import extracted_claim, says_the_same
from cocite_knowledge.store.extractions import LEASE_SECONDS, ExtractionQueue, Lease, extracted_from
from cocite_runtime.leases import holding
from cocite_runtime.subprocesses import Interrupted

_log = logging.getLogger(__name__)

_CLAIMS_IN_A_TRANSACTION = 3000  # so that other writers get their turn during a book


class Extracting:
    def __init__(self, settings: KnowledgeSettings, store: Store, stopping: threading.Event) -> None:
        self._store = store
        self._stopping = stopping
        self._pool = ExtractorPool(settings, stopping)
        self._asking = Asking(settings, store, stopping) if settings.extractor == "llm" else None
        self._turns = Turns(store.database.is_locked, settings.extraction_workers)
        self._held: set[str] = set()
        self.queue = ExtractionQueue(store, self._pool.version)

    def problems(self, scope: Scope) -> list[str]:
        lacking = "some claims are missing" if self._asking else "no claims were read"
        errors = [f"{lacking} from {n} of the documents: {why}" for why, n in self.queue.errors(scope).items()]
        return errors + self.queue.warnings(scope)

    def give_way(self) -> None:
        """For a question. Done always, it would hold a book back until its vectors were made, and then idle a core."""
        self._pool.processes.give_way()

    def close(self) -> None:
        self._pool.processes.close()

    def step(self) -> bool:
        with self._turns.take(self.queue.waiting(self._held.copy())) as name:
            if name is None:
                self._pool.processes.retire()
                return False
            with self._store.write(name) as scope:
                lease = self.queue.lease(scope, self._held.copy())
            if lease:
                self._work_on(lease)
        return True

    def _work_on(self, lease: Lease) -> None:
        def write(change: Callable[[Scope], None]) -> None:
            with self._store.write(lease.collection) as scope:
                change(scope)

        self._held.add(lease.token)
        try:
            with (
                suppress(Interrupted),
                holding(LEASE_SECONDS, partial(write, lease.renew), partial(write, lease.release)),
            ):
                self._extract(lease)
        finally:
            self._held.remove(lease.token)

    def _extract(self, lease: Lease) -> None:
        with self._store.read(lease.collection) as scope:
            rules, documents = scope.rules, lease.passages(scope)
        found: dict[int, dict[int, Claim]] = defaultdict(dict)
        done = set(lease.source_ids) - documents.keys()
        errors: dict[int, str] = {}
        asked = self._asking.ask(lease, documents, rules.vocabulary) if self._asking else Asked(documents)
        assignment = Assignment(asked.documents, _names_by_alias(rules), rules.vocabulary)
        for source, claims, is_end, error, warning, is_outage in self._pool.read(assignment, lease.backlog):
            if self._stopping.is_set():
                raise Interrupted
            for extracted in claims:
                if claim := extracted_claim(
                    source, extracted, documents[source][extracted.passage], rules, time.time()
                ):
                    found[source].setdefault(claim.id, claim)
            if warning:
                with self._store.write(lease.collection) as scope:
                    lease.warn(scope, source, warning)
            if is_outage:
                errors[source] = error
            elif error:
                _log.warning("claims could not be extracted: %s", error)
                with self._store.write(lease.collection) as scope:
                    lease.blame(scope, source, error, rules.keys_digest + self.queue.version)
            elif is_end:
                done.add(source)
        self._record_failures(lease, errors)
        self._record_claims(lease, rules, done, {c.id: c for source in done for c in found[source].values()}, asked)

    def _record_failures(self, lease: Lease, errors: Mapping[int, str]) -> None:
        for error in set(errors.values()):
            _log.warning("claims could not be extracted: %s", error)
        if errors:
            with self._store.write(lease.collection) as scope:
                for source, error in errors.items():
                    lease.fail(scope, source, error)

    def _record_claims(
        self, lease: Lease, rules: Rules, done: Collection[int], wanted: Mapping[int, Claim], asked: Asked
    ) -> None:
        """Writes only the difference, so an interrupted attempt is simply made again."""
        with self._store.read(lease.collection) as scope:
            stored = extracted_from(scope, done).values()
        # A passage that the model has yet to read keeps the claims that it had.
        old = {claim.id: claim for claim in stored if (claim.source_id, claim.passage_start) not in asked.unread}
        changed = [
            claim
            for claim in {**old, **wanted}.values()
            if not (claim.id in old and claim.id in wanted and says_the_same(claim, old[claim.id]))
        ]
        for batch in chunked(sorted(changed, key=lambda claim: claim.subject_id), _CLAIMS_IN_A_TRANSACTION):
            with self._store.write(lease.collection) as scope:
                keyed_by = scope.state.keys_digest, scope.rules.learned, scope.rules.name_decisions
                if keyed_by != (rules.keys_digest, rules.learned, rules.name_decisions):
                    return
                lease.replace_claims(scope, batch, wanted)
        self._record_failures(lease, asked.problems)
        with self._store.write(lease.collection) as scope:
            lease.complete(scope, done, rules.keys_digest + self.queue.version)


def _names_by_alias(rules: Rules) -> dict[str, str]:
    """An alias that is listed for two names stands for neither."""
    aliases = rules.aliases
    return {
        alias: canonical
        for name, alias in rules.alias_pairs
        if aliases.key(alias) == aliases.key(name) and (canonical := aliases.name_of(aliases.key(name)))
    }
