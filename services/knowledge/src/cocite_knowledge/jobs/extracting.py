"""Read the documents whose claims are missing, or were extracted with other aliases, vocabulary or code."""

import logging
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

import sqlalchemy as sa
from more_itertools import chunked

from cocite_knowledge.extraction import Passage
from cocite_knowledge.jobs.extractor_pool import Readers
from cocite_knowledge.jobs.extractor_process import Assignment
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import Claim
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.claims import extracted_claim, says_the_same
from cocite_knowledge.store.refresh import refresh
from cocite_knowledge.store.rows import claims_in
from cocite_knowledge.store.tables import claims, collections, extractions, passages
from cocite_runtime.background import renewing

_log = logging.getLogger(__name__)

LEASE_SECONDS = 15.0
RETRY_SECONDS = 60.0
_CHARACTERS_IN_A_LEASE = 100_000
_DOCUMENTS_IN_A_LEASE = 500
_CLAIMS_IN_A_TRANSACTION = 3000  # so that other writers get their turn during a book


@dataclass(frozen=True, slots=True)
class _Lease:
    collection: str
    token: str
    source_ids: Sequence[int]
    backlog: int

    @property
    def rows(self) -> sa.ColumnElement[bool]:
        """Replacing or removing a document takes it out of the lease."""
        return extractions.c.source_id.in_(self.source_ids) & (extractions.c.lease == self.token)


class Extracting:
    def __init__(self, store: Store, readers: Readers) -> None:
        self._store = store
        self._readers = readers
        self._held: set[str] = set()

    def outdated(self, keys_digest: sa.ColumnElement[str] | str) -> sa.ColumnElement[bool]:
        current = keys_digest + self._readers.version
        # Two ranges use the index, where != would read every document's row.
        return (extractions.c.digest < current) | (extractions.c.digest > current)

    def pending(self, scope: Scope) -> int:
        is_resting = (extractions.c.error != "") & (extractions.c.not_before > scope.now)
        return scope.count(extractions, self.outdated(scope.state.keys_digest), ~is_resting)

    def problems(self, scope: Scope) -> list[str]:
        query = sa.select(extractions.c.error, sa.func.count()).group_by(extractions.c.error)
        failed = query.where(scope.has(extractions), self.outdated(scope.state.keys_digest), extractions.c.error != "")
        return [f"no claims were read from {count} of the documents: {error}" for error, count in scope.rows(failed)]

    def step(self, stopping: threading.Event) -> bool:
        if (lease := self._take_lease()) is None:
            self._readers.release_idle()
            return False
        with self._holding(lease):
            with self._store.read(lease.collection) as scope:
                rules, assignment = scope.rules, _assignment(scope, lease)
            found: dict[int, dict[int, Claim]] = defaultdict(dict)
            errors: dict[int, str] = {}
            for source, progress in self._readers.read(assignment, lease.backlog):
                if stopping.is_set():
                    return True
                if isinstance(progress, str):
                    errors[source] = progress
                    continue
                for extracted in progress:
                    passage = assignment.documents[source][extracted.passage]
                    if claim := extracted_claim(source, extracted, passage, rules, time.time()):
                        found[source].setdefault(claim.id, claim)
            self._record_failures(lease, errors)
            new = [claim for source, own in found.items() if source not in errors for claim in own.values()]
            self._record_claims(lease, rules, new)
        return True

    def _take_lease(self) -> _Lease | None:
        # A long import can keep a lease from being renewed, which is no reason to take it from another of our threads.
        is_due = (extractions.c.not_before <= time.time()) & extractions.c.lease.not_in(self._held.copy())
        has_work = sa.exists().where(
            extractions.c.collection_id == collections.c.id, self.outdated(collections.c.keys_digest), is_due
        )
        with self._store.database.read() as connection:
            name = connection.scalar(sa.select(collections.c.name).where(has_work).order_by(sa.func.random()).limit(1))
        if name is None:
            return None
        with self._store.write(name) as scope:
            # Largest first, so that the cores finish together.
            query = scope.select(extractions, "source_id", "size").order_by(extractions.c.size.desc())
            due = scope.rows(query.where(self.outdated(scope.state.keys_digest), is_due).limit(_DOCUMENTS_IN_A_LEASE))
            totals = list(accumulate(row.size for row in due))
            taken = max(1, sum(total <= _CHARACTERS_IN_A_LEASE for total in totals))
            if not due:
                return None
            lease = _Lease(name, secrets.token_hex(8), [row.source_id for row in due[:taken]], totals[-1])
            leased = extractions.c.source_id.in_(lease.source_ids)
            # Its claims are about to be a mixture, whichever rules come back into force.
            scope.update(
                extractions, leased, digest="", lease=lease.token, error="", not_before=scope.now + LEASE_SECONDS
            )
        return lease

    @contextmanager
    def _holding(self, lease: _Lease) -> Iterator[None]:
        def renew() -> None:
            with self._store.write(lease.collection) as scope:
                scope.update(extractions, lease.rows, not_before=scope.now + LEASE_SECONDS)

        self._held.add(lease.token)
        try:
            with renewing(renew, LEASE_SECONDS):
                yield
        finally:
            self._held.remove(lease.token)
            with self._store.write(lease.collection) as scope:
                scope.update(extractions, lease.rows, lease="", not_before=0.0)

    def _record_failures(self, lease: _Lease, errors: dict[int, str]) -> None:
        for error in set(errors.values()):
            _log.warning("claims could not be extracted: %s", error)
            failed = extractions.c.source_id.in_([source for source, own in errors.items() if own == error])
            with self._store.write(lease.collection) as scope:
                scope.update(
                    extractions, lease.rows, failed, lease="", error=error, not_before=scope.now + RETRY_SECONDS
                )

    def _record_claims(self, lease: _Lease, rules: Rules, new: Sequence[Claim]) -> None:
        """Writes only the difference, so an interrupted attempt is simply made again."""
        with self._store.read(lease.collection) as scope:
            stored = claims_in(scope, claims.c.source_id, lease.source_ids)
        old, wanted = {claim.id: claim for claim in stored if not claim.imported}, {claim.id: claim for claim in new}
        differing = [
            claim
            for claim in (old | wanted).values()
            if not (claim.id in old and claim.id in wanted and says_the_same(claim, old[claim.id]))
        ]
        differing.sort(key=lambda claim: claim.subject_id)
        for batch in chunked(differing, _CLAIMS_IN_A_TRANSACTION):
            with self._store.write(lease.collection) as scope:
                if scope.state.keys_digest != rules.keys_digest:
                    return
                held = set(scope.connection.scalars(scope.select(extractions, "source_id").where(lease.rows)))
                ids = [claim.id for claim in batch if claim.source_id in held]
                added = [wanted[claim_id] for claim_id in ids if claim_id in wanted]
                refresh(scope, removed=claims_in(scope, claims.c.id, ids), added=added)
        with self._store.write(lease.collection) as scope:
            digest = rules.keys_digest + self._readers.version
            scope.update(extractions, lease.rows, digest=digest, lease="", not_before=0.0)


def _assignment(scope: Scope, lease: _Lease) -> Assignment:
    documents: dict[int, list[Passage]] = defaultdict(list)
    query = scope.select(passages, "source_id", "text", "start").order_by(passages.c.source_id, passages.c.start)
    for source, text, start in scope.rows_in(query, passages.c.source_id, lease.source_ids):
        documents[source].append(Passage(text, start))
    aliases = scope.rules.aliases
    # An alias that is listed for two names stands for neither.
    names = {
        alias: canonical
        for name, alias in scope.rules.alias_pairs
        if aliases.key(alias) == aliases.key(name) and (canonical := aliases.name_of(aliases.key(name)))
    }
    return Assignment(dict(documents), names, scope.rules.vocabulary)
