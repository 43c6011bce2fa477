"""What workers do to documents: lease them, and say how it went.

Every change names the sequence of its lease, so one that comes too late matches no row.
"""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from cocite_gateway.readers.model import READERS_VERSION, Reading
from cocite_gateway.store import earlier
from cocite_gateway.store.documents import IS_OUTDATED
from cocite_gateway.store.incoming import Job, State, metadata_to_json
from cocite_gateway.store.tables import collections, documents
from cocite_runtime.database import Database
from cocite_runtime.leases import Backoff

_BACKOFF = Backoff(0.25, 30)
_MOST_JOBS = 250
_MOST_SECONDS = 2**31 - 1  # A damaged recording may claim any length.
# Few enough that a new document does not wait long behind them.
_OUTDATED_AT_ONCE = 16
_BATCH_BYTES = 1 << 20
# A small file can still be slow to read, and other workers should get their share.
_LEAST_FILE_BYTES = _BATCH_BYTES // 32
# From this many strikes on a document goes alone, so that the one to blame takes no others with it.
_SUSPECT_STRIKES = 2
# A lease uses its own sequence to send a document, and the next to take it back.
_SEQUENCES_IN_A_LEASE = 2

_IS_LEASED = sa.and_(
    documents.c.collection == sa.bindparam("job_collection"),
    documents.c.id == sa.bindparam("job_id"),
    documents.c.sequence == sa.bindparam("job_sequence"),
)


@dataclass
class JobQueue:
    database: Database
    lease_seconds: float
    _last_served: str = ""

    def lease(self, passing_over: Collection[str] = ()) -> list[Job]:
        """The next batch: all of one collection, and all removals or none. Collections take turns."""
        is_due = documents.c.due_at <= time.time()
        first = sa.select(documents.c.collection).where(is_due).order_by(documents.c.collection, documents.c.due_at)
        if passing_over:
            first = first.where(documents.c.collection.not_in(passing_over))
        with self.database.read() as connection:
            following = connection.scalar(first.where(documents.c.collection > self._last_served).limit(1))
            if (collection := following or connection.scalar(first.limit(1))) is None:
                return []
        self._last_served = collection
        due = sa.select(documents).where(is_due, documents.c.collection == collection).order_by(documents.c.due_at)
        with self.database.write() as connection:
            rows = connection.execute(due.limit(_MOST_JOBS).with_for_update(skip_locked=True)).all()
            return self._take(connection, _one_batch(rows))

    def queue_outdated(self) -> bool:
        """Queues a few of the documents that older readers read or failed on, and says whether there were any."""
        outdated = sa.select(documents.c.collection, documents.c.id).where(IS_OUTDATED).limit(_OUTDATED_AT_ONCE)
        with self.database.read() as connection:
            found = connection.execute(outdated).all()
        if not found:
            return False
        collection, state = found[0].collection, documents.c.state
        ids = [row.id for row in found if row.collection == collection]
        with self.database.write() as connection:
            _hold_off_callers(connection, collection)
            connection.execute(
                sa.update(documents)
                .where(documents.c.collection == collection, documents.c.id.in_(ids), IS_OUTDATED)
                .values(state=sa.case((state == State.FAILED, State.QUEUED), else_=state), due_at=time.time())
                .values(readers_version=READERS_VERSION, attempts=0, strikes=0, error="")
            )
        return True

    def seize_removals(self, collection: str) -> list[Job]:
        """Leases the collection's unfinished removals, whoever holds them."""
        removing = sa.select(documents).where(documents.c.collection == collection, documents.c.state == State.REMOVING)
        with self.database.write() as connection:
            _hold_off_callers(connection, collection)
            return self._take(connection, connection.execute(removing.with_for_update()).all())

    def renew(self, jobs: Sequence[Job]) -> None:
        self._update({job: {"due_at": time.time() + self.lease_seconds} for job in jobs}, keep_lease=True)

    def note_progress(self, job: Job, seconds_left: int) -> None:
        self._update({job: {"seconds_left": min(seconds_left, _MOST_SECONDS)}}, keep_lease=True)

    def complete(self, readings: Mapping[Job, Reading]) -> None:
        self._update(
            {
                job: {"state": State.READY, "due_at": None, "error": "", "warning": reading.warning}
                | {"metadata": metadata_to_json(reading.metadata), "passage_count": len(reading.passages)}
                for job, reading in readings.items()
            }
        )

    def fail(self, job: Job, error: str) -> None:
        """A document that is in service stays so."""
        warning = f"it could not be read again, and stays as it was: {error}"
        outcome = {"error": "", "warning": warning} if job.is_in_service else {"state": State.FAILED, "error": error}
        self._update({job: {"due_at": None, **outcome}})

    def release(self, jobs: Sequence[Job], error: str = "", *, is_strike: bool = False) -> None:
        """Gives the jobs back: at once, or after a back-off if there was an error."""
        now = time.time()
        self._update(
            {
                job: {"state": _state(job, State.QUEUED), "error": error}
                | {"due_at": now + bool(error) * _BACKOFF.after(job.attempts), "strikes": job.strikes + is_strike}
                for job in jobs
            }
        )

    def forget(self, jobs: Sequence[Job]) -> None:
        """Ends removals."""
        with self.database.write() as connection:
            _hold_off_callers(connection, jobs[0].collection)
            connection.execute(sa.delete(documents).where(_IS_LEASED), [_key(job) for job in jobs])

    def backlog(self) -> int:
        with self.database.read() as connection:
            return connection.execute(sa.select(sa.func.count()).where(documents.c.due_at.is_not(None))).scalar_one()

    def _take(self, connection: sa.Connection, rows: Sequence[sa.Row[Any]]) -> list[Job]:
        jobs, now = [_job(row) for row in rows], time.time()
        changes = [
            _key(job)
            | {"job_sequence": row.sequence, "sequence": job.sequence, "attempts": job.attempts}
            | {"state": _state(job, State.INDEXING), "readers_version": READERS_VERSION}
            # Its state will not show that a worker died on it, so it gets the strike in advance.
            | {"strikes": job.strikes + job.is_in_service}
            | {"due_at": now + self.lease_seconds, "updated_at": now}
            for row, job in zip(rows, jobs, strict=True)
        ]
        if changes:
            connection.execute(sa.update(documents).where(_IS_LEASED), changes)
        return jobs

    def _update(self, changes: Mapping[Job, Mapping[str, object]], *, keep_lease: bool = False) -> None:
        """Ending a lease moves the sequence on, so that a renewal which crosses it cannot revive the job."""
        if not changes:
            return
        now = time.time()
        rows = [
            _key(job)
            | dict(values)
            | ({} if keep_lease else {"sequence": job.sequence + 1, "updated_at": now, "seconds_left": 0})
            for job, values in changes.items()
        ]
        with self.database.write() as connection:
            _hold_off_callers(connection, next(iter(changes)).collection)
            connection.execute(sa.update(documents).where(_IS_LEASED), rows)
            if ready := [job.id for job, values in changes.items() if values.get("state") == State.READY]:
                earlier.drop_if_replaced(connection, next(iter(changes)).collection, ready)


def _hold_off_callers(connection: sa.Connection, collection: str) -> None:
    """Whoever waits for several rows takes the collection's first. Otherwise two could each wait for the other."""
    connection.execute(sa.select(collections.c.name).where(collections.c.name == collection).with_for_update())


def _key(job: Job) -> dict[str, object]:
    return {"job_collection": job.collection, "job_id": job.id, "job_sequence": job.sequence}


def _state(job: Job, otherwise: State) -> State:
    return State.REMOVING if job.is_removal else State.READY if job.is_in_service else otherwise


def _strikes(row: sa.Row[Any]) -> int:
    """A document that is due while still indexing has outlived its worker."""
    return int(row.strikes + (row.state == State.INDEXING))


def _job(row: sa.Row[Any]) -> Job:
    return Job(
        row.collection,
        row.id,
        row.sequence + _SEQUENCES_IN_A_LEASE,
        is_removal=row.state == State.REMOVING,
        version=row.version,
        is_records=row.is_records,
        given_metadata=row.given_metadata,
        may_be_held=row.replaces or row.attempts > 0,
        attempts=row.attempts + 1,
        strikes=_strikes(row),
        is_in_service=row.state == State.READY,
    )


def _one_batch(rows: Sequence[sa.Row[Any]]) -> list[sa.Row[Any]]:
    if not rows or _strikes(rows[0]) >= _SUSPECT_STRIKES:
        return list(rows[:1])
    batch: list[sa.Row[Any]] = []
    group, size = (rows[0].collection, rows[0].state == State.REMOVING), 0
    for row in rows:
        if (row.collection, row.state == State.REMOVING) == group and _strikes(row) < _SUSPECT_STRIKES:
            is_file = not row.is_records and row.state != State.REMOVING
            size += max(row.size_bytes, is_file * _LEAST_FILE_BYTES)
            if batch and size > _BATCH_BYTES:
                break
            batch.append(row)
    return batch
