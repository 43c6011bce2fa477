"""The worker: it leases documents, reads them, and hands them to the other services."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from cocite_gateway.ingestion.delivery import Delivery
from cocite_gateway.ingestion.imported import ImportedBytes
from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.peers import Peers
from cocite_gateway.readers.model import Reading
from cocite_gateway.readers.sandbox import Caps, Sandbox
from cocite_gateway.store.documents import DocumentStore
from cocite_gateway.store.incoming import Job, State, metadata_from_json
from cocite_gateway.store.queue import JobQueue
from cocite_runtime import calls
from cocite_runtime.background import Loop
from cocite_runtime.database import Database
from cocite_runtime.errors import Cancelled, FailedPrecondition, InvalidArgument, Overloaded, ServiceError, Unavailable
from cocite_runtime.leases import holding
from cocite_runtime.precedence import giving_way
from cocite_runtime.subprocesses import Interrupted
from cocite_text.documents import Unreadable
from cocite_text.languages import document_language

_OUTAGES = (Unavailable, Overloaded, Cancelled)
_REFUSALS = (InvalidArgument, FailedPrecondition)
# What has been read does not wait longer than this for the rest of its batch.
_DELIVER_AFTER_SECONDS = 2.0


class Ingestion:
    def __init__(self, settings: IngestionSettings, database: Database, peers: Peers) -> None:
        self.imported = ImportedBytes(database, peers)
        self.store = DocumentStore(database, self.imported.counted)
        self.queue = JobQueue(database, settings.lease_seconds)
        # One thread more than a collection may use, so that another's document need not wait for a whole batch.
        self.loop = Loop("ingestion", self.step, threads=settings.ingest_workers and settings.ingest_workers + 1)
        self._share = max(1, settings.ingest_workers)
        self._busy_with: Counter[str] = Counter()
        self._leasing = threading.Lock()
        self._delivery = Delivery(peers)
        self._max_strikes = settings.max_ingest_attempts
        self.sandbox = Sandbox(
            Caps(settings.max_parse_seconds, settings.max_parse_memory_bytes),
            settings.reading_options,
            self.loop.stopping,
        )
        self._held: dict[int, Sequence[Job]] = {}

    def step(self) -> bool:
        """Carries out one batch of jobs, and says whether there was one."""
        with self._leasing:
            sated = [collection for collection, threads in self._busy_with.items() if threads >= self._share]
            jobs = self.queue.lease(passing_over=sated)
            taken = Counter(job.collection for job in jobs[:1])
            self._busy_with += taken
        if not jobs:
            self.sandbox.retire()
            return not sated and self.queue.queue_outdated()
        try:
            with self._holding(jobs):
                (self._remove if jobs[0].is_removal else self._ingest)(jobs)
        except Interrupted:
            self.queue.release(jobs)
        finally:
            with self._leasing:
                self._busy_with -= taken
        return True

    def remove(self, collection: str, ids: Sequence[str]) -> None:
        """Returns once they are in no service and no SQLite file. If it raises, a worker finishes the removal."""
        self._remove_now(self.store.begin_removal(collection, ids, self.queue.lease_seconds))

    def deliver_again(self, collection: str, document_id: str) -> None:
        self.store.retry(collection, [document_id], (State.INDEXING, State.READY, State.FAILED))
        self.loop.wake()

    def set_dates(self, collection: str, ids: Sequence[str]) -> dict[str, str]:
        """The dates that users have set, by document id."""
        return {name: own.date for name, own in self._delivery.settings(collection, ids).items() if own.date}

    def finish_removals(self, collection: str) -> None:
        """A source's removal must not be left to happen after new claims are imported under its name."""
        if self.store.count(collection, [State.REMOVING]):
            self._remove_now(self.queue.seize_removals(collection))

    def close(self) -> None:
        """Call it after stopping the loop. Another worker can then take over at once."""
        self.sandbox.close()
        for jobs in list(self._held.values()):
            self.queue.release(jobs)

    def _remove_now(self, jobs: Sequence[Job]) -> None:
        try:
            with self._holding(jobs):
                self._remove(jobs)
        except ServiceError as error:
            self.loop.wake()
            raise Unavailable(f"the removal is recorded, and will be finished when it can be: {error}") from error

    @contextmanager
    def _holding(self, jobs: Sequence[Job]) -> Iterator[None]:
        """Keeps the lease alive. On an error, the jobs that are not done go back with a back-off."""
        self._held[id(jobs)] = jobs
        try:
            with holding(self.queue.lease_seconds, lambda: self.queue.renew(jobs)):
                yield
        except Interrupted:
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, ServiceError) else f"an internal fault ({type(error).__name__})"
            with calls.serving(None):
                self.queue.release(jobs, cause, is_strike=not isinstance(error, _OUTAGES))
            raise
        finally:
            del self._held[id(jobs)]

    def _remove(self, jobs: Sequence[Job]) -> None:
        if jobs:
            self._delivery.withdraw(jobs)
            self.store.database.erase()  # While the jobs still stand, so that a crash cannot skip it.
            self.queue.forget(jobs)
            self.store.database.empty_log()

    def _ingest(self, jobs: Sequence[Job]) -> None:
        readings: dict[Job, Reading] = {}
        since = time.monotonic()
        for job in jobs:
            if self.loop.stopping.is_set():
                raise Interrupted
            with giving_way(job.collection):
                if reading := self._read(job):
                    readings[job] = reading
            if time.monotonic() - since > _DELIVER_AFTER_SECONDS:
                self._deliver(readings)
                readings, since = {}, time.monotonic()
        self._deliver(readings)

    def _read(self, job: Job) -> Reading | None:
        if job.strikes >= self._max_strikes:
            self._fail(job, f"{job.strikes} attempts ended in a crash or a fault; see the server's log, then retry it")
        elif (content := self.store.content(job)) is not None:
            try:
                return self._reading(job, content)
            except Unreadable as error:
                self._fail(job, str(error))
        return None

    def _reading(self, job: Job, content: bytes) -> Reading:
        progress = partial(self.queue.note_progress, job)
        reading = self.sandbox.read(job.id, content, is_records=job.is_records, progress=progress)
        metadata = metadata_from_json(job.given_metadata).over(reading.metadata)
        language = document_language(metadata.language, (passage.text for passage in reading.passages))
        return replace(reading, metadata=replace(metadata, language=language))

    def _deliver(self, readings: Mapping[Job, Reading]) -> None:
        """If a service refuses the batch, halving it finds the document to blame."""
        if not readings:
            return
        try:
            self._delivery.send(readings)
        except _REFUSALS as error:
            jobs = list(readings)
            if len(jobs) == 1:
                self._fail(replace(jobs[0], may_be_held=True), str(error))
                return
            for half in (jobs[: len(jobs) // 2], jobs[len(jobs) // 2 :]):
                self._deliver({job: readings[job] for job in half})
        else:
            self.queue.complete(self._noting_set_dates(readings))

    def _noting_set_dates(self, readings: Mapping[Job, Reading]) -> dict[Job, Reading]:
        """A date that was set for one edition stays for the next, which an older rival may then supersede."""
        replacements = [job.id for job in readings if job.may_be_held and not job.is_in_service]
        dates = self.set_dates(next(iter(readings)).collection, replacements)
        noted = dict(readings)
        for job, reading in readings.items():
            if (date := dates.get(job.id)) and date != reading.metadata.date:
                stated = f", though this version is dated {reading.metadata.date}" * bool(reading.metadata.date)
                note = f"its date stays {date}, as was set by hand{stated}; if that no longer holds, clear the date"
                noted[job] = replace(reading, warning="; ".join(filter(None, (reading.warning, note))))
        return noted

    def _fail(self, job: Job, error: str) -> None:
        """A failed version shows nowhere. The last one that was ready stays in service."""
        if job.may_be_held and not job.is_in_service:
            if earlier := self.store.earlier_version(job):
                error += f". The earlier version stays in service{self._restore(*earlier)}; revert to discard this one"
            else:
                self._delivery.withdraw([job])
        self.queue.fail(job, error)

    def _restore(self, job: Job, content: bytes) -> str:
        """A service may have taken a later version that the other refused. Gives what went wrong, if anything."""
        if job.strikes > self._max_strikes:
            return ", but could not be sent again"
        try:
            self._delivery.send({job: self._reading(job, content)})
        except (Unreadable, *_REFUSALS) as error:
            return f", but could not be sent again: {error}"
        return ""
