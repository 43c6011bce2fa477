"""The queue of documents whose claims are missing, or were extracted with other aliases, vocabulary or code."""

import json
import secrets
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import sqlalchemy as sa

from cocite_knowledge.extraction import Passage
from cocite_knowledge.model.records import Claim
from cocite_knowledge.store.collections import Store
from cocite_knowledge.store.refresh import refresh
from cocite_knowledge.store.rows import claims_in
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import claims, collections, extractions, passages, sources
from cocite_text.tables import table_from_json

LEASE_SECONDS = 15.0
_MOST_WARNINGS = 20
_RETRY_SECONDS = 60.0
_MOST_FAULTS = 3
_CHARACTERS_IN_A_LEASE = 100_000
_DOCUMENTS_IN_A_LEASE = 500
_BY_DIGEST = extractions.alias()


@dataclass(frozen=True, slots=True)
class Lease:
    collection: str
    token: str
    source_ids: Sequence[int]
    backlog: int
    """The characters that were waiting, these documents' included."""

    def passages(self, scope: Scope) -> dict[int, list[Passage]]:
        documents = defaultdict(list)
        details = scope.lookup(sources.c.id, self.source_ids, "id", "details")
        about = {source: json.loads(text or "{}") for source, text in details}
        for source, start, text, cells in sorted(
            scope.lookup(passages.c.source_id, self.source_ids, "source_id", "start", "text", "cells")
        ):
            title, language = (about[source].get(name, "") for name in ("title", "language"))
            documents[source].append(
                Passage(text, start, title=title, language=language, table=table_from_json(cells or None))
            )
        return dict(documents)

    def held(self, scope: Scope) -> set[int]:
        return set(scope.connection.scalars(scope.select(extractions, "source_id").where(self._rows())))

    def replace_claims(self, scope: Scope, changed: Iterable[Claim], wanted: Mapping[int, Claim]) -> None:
        """Puts the wanted version of each changed claim in its place, or none."""
        held = self.held(scope)
        ids = [claim.id for claim in changed if claim.source_id in held]
        refresh(scope, removed=claims_in(scope, claims.c.id, ids), added=[wanted[own] for own in ids if own in wanted])

    def renew(self, scope: Scope) -> None:
        scope.update(extractions, self._rows(), not_before=scope.now + LEASE_SECONDS)

    def complete(self, scope: Scope, source_ids: Collection[int], digest: str) -> None:
        scope.update(extractions, self._rows(source_ids), digest=digest, lease="", error="", not_before=0.0, faults=0)

    def warn(self, scope: Scope, source_id: int, warning: str) -> None:
        """The error of a document that is up to date is only a warning."""
        scope.update(extractions, self._rows([source_id]), error=warning)

    def fail(self, scope: Scope, source_id: int, error: str) -> None:
        scope.update(extractions, self._rows([source_id]), lease="", error=error, not_before=scope.now + _RETRY_SECONDS)

    def blame(self, scope: Scope, source_id: int, error: str, digest: str) -> None:
        """For a fault that the document itself may cause. In the end it is left until it, or the digest, changes."""
        own = self._rows([source_id])
        warning = f"its claims were given up after {_MOST_FAULTS} attempts: {error}"
        is_last = extractions.c.faults >= _MOST_FAULTS - 1
        scope.update(extractions, own & is_last, digest=digest, lease="", error=warning, not_before=0.0, faults=0)
        scope.update(extractions, own, faults=extractions.c.faults + 1)
        self.fail(scope, source_id, error)

    def release(self, scope: Scope) -> None:
        scope.update(extractions, self._rows(), lease="", not_before=0.0)

    def _rows(self, source_ids: Collection[int] | None = None) -> sa.ColumnElement[bool]:
        """Replacing or removing a document takes it out of the lease."""
        is_listed = extractions.c.source_id.in_(self.source_ids if source_ids is None else source_ids)
        return is_listed & (extractions.c.lease == self.token)


@dataclass(frozen=True, slots=True)
class ExtractionQueue:
    store: Store
    version: str
    """The extractor's."""

    def pending(self, scope: Scope) -> int:
        return scope.count(extractions, self._outdated(scope.id, scope.state.keys_digest), ~_is_resting(scope))

    def has_pending(self, scope: Scope) -> bool:
        """It is asked after each write, so it must not list a long backlog."""
        current, digest = scope.state.keys_digest + self.version, extractions.c.digest
        first = scope.select(extractions, "source_id").where(~_is_resting(scope)).limit(1)
        return any(scope.rows(first.where(side)) for side in (digest < current, digest > current))

    def errors(self, scope: Scope) -> dict[str, int]:
        return scope.tally(extractions.c.error, self._outdated(scope.id, scope.state.keys_digest))

    def warnings(self, scope: Scope) -> list[str]:
        is_warned = (extractions.c.error != "") & (extractions.c.digest == scope.state.keys_digest + self.version)
        warned = scope.mapping(scope.select(extractions, "source_id", "error").where(is_warned).limit(_MOST_WARNINGS))
        return sorted(f"{name}: {warned[own]}" for own, name in scope.lookup(sources.c.id, warned, "id", "name"))

    def waiting(self, held: Collection[str]) -> list[str]:
        """The collections that have a document to lease, apart from those under the tokens in `held`."""
        return self.store.names_with(
            extractions, self._outdated(collections.c.id, collections.c.keys_digest), _is_due(held)
        )

    def lease(self, scope: Scope, held: Collection[str]) -> Lease | None:
        # Largest first, so that the cores finish together.
        query = scope.select(extractions, "source_id", "size").order_by(extractions.c.size.desc())
        due = scope.rows(
            query.where(self._outdated(scope.id, scope.state.keys_digest), _is_due(held)).limit(_DOCUMENTS_IN_A_LEASE)
        )
        if not due:
            return None
        totals = list(accumulate(row.size for row in due))
        taken = max(1, sum(total <= _CHARACTERS_IN_A_LEASE for total in totals))
        lease = Lease(scope.state.name, secrets.token_hex(8), [row.source_id for row in due[:taken]], totals[-1])
        leased = extractions.c.source_id.in_(lease.source_ids)
        # Its claims are about to be a mixture, whichever rules come back into force.
        scope.update(extractions, leased, digest="", lease=lease.token, not_before=scope.now + LEASE_SECONDS)
        return lease

    def _outdated(
        self, collection: sa.ColumnElement[int] | int, keys_digest: sa.ColumnElement[str] | str
    ) -> sa.ColumnElement[bool]:
        current, digest = keys_digest + self.version, _BY_DIGEST.c.digest
        own = sa.select(_BY_DIGEST.c.source_id).where(_BY_DIGEST.c.collection_id == collection).correlate(collections)
        # Two ranges use the index, where != or an OR would have SQLite read every document's row.
        return extractions.c.source_id.in_(sa.union_all(own.where(digest < current), own.where(digest > current)))


def _is_resting(scope: Scope) -> sa.ColumnElement[bool]:
    return (extractions.c.error != "") & (extractions.c.lease == "") & (extractions.c.not_before > scope.now)


def _is_due(held: Collection[str]) -> sa.ColumnElement[bool]:
    # A long import can keep a lease from being renewed, which is no reason to take it from another of our threads.
    return (extractions.c.not_before <= time.time()) & extractions.c.lease.not_in(held)


def extracted_from(scope: Scope, source_ids: Iterable[int]) -> dict[int, Claim]:
    return {claim.id: claim for claim in claims_in(scope, claims.c.source_id, source_ids) if not claim.imported}
