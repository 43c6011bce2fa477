"""The promises of the job queue, on each database."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from cocite_gateway.readers.model import Reading
from cocite_gateway.store import collections, tables
from cocite_gateway.store import queue as queue_module
from cocite_gateway.store.documents import DocumentStore
from cocite_gateway.store.incoming import NewDocument, State
from cocite_gateway.store.queue import JobQueue
from cocite_runtime.database import Database
from cocite_text.documents import Metadata

LEASE = 100
READING = Reading(Metadata(), [])


@pytest.fixture
def database(database_url):
    with closing(Database("gateway", database_url, Path(tables.__file__).parents[1] / "migrations")) as opened:
        opened.prepare()
        yield opened


@pytest.fixture
def store(database):
    return DocumentStore(database)


@pytest.fixture
def queue(database):
    return JobQueue(database, LEASE)


@pytest.fixture
def clock(monkeypatch):
    """Set `ahead` to move the queue's clock on."""
    state = SimpleNamespace(ahead=0)
    monkeypatch.setattr(queue_module, "time", SimpleNamespace(time=lambda: time.time() + state.ahead))
    return state


def document(name, content=b"Text.", metadata="{}"):
    return NewDocument(name, lambda: [content[:2], content[2:]], len(content), False, metadata)


def states(store):
    return {row.id: row.state for row in store.page("c", "", 1000, None, [])}


def test_a_document_goes_from_queued_to_ready(store, queue):
    store.add("c", [document("a", b"\0\xffbytes")])
    assert (states(store), collections.exists(store.database, "c")) == ({"a": State.QUEUED}, True)
    (job,) = queue.lease()
    assert (states(store), store.content(job), queue.lease()) == ({"a": State.INDEXING}, b"\0\xffbytes", [])
    queue.complete({job: READING})
    assert (states(store), store.pending("c"), queue.backlog()) == ({"a": State.READY}, 0, 0)


def test_only_changed_bytes_or_metadata_make_new_work(store, queue):
    store.add("c", [document("a"), document("b"), document("c")])
    queue.complete(dict.fromkeys(queue.lease(), READING))
    store.add("c", [document("a"), document("b", b"New."), document("c", metadata='{"title": "New"}')])
    assert {job.id: job.may_be_held for job in queue.lease()} == {"b": True, "c": True}


def test_a_renewed_lease_holds_and_a_lapsed_one_is_taken_over(store, queue, clock):
    store.add("c", [document("a")])
    (first,) = queue.lease()
    clock.ahead = LEASE * 0.9
    queue.renew([first])
    clock.ahead = LEASE * 1.5
    assert queue.lease() == []
    clock.ahead = LEASE * 2
    (second,) = queue.lease()
    assert (second.sequence > first.sequence + 1, second.attempts, second.strikes) == (True, 2, 1)
    queue.fail(first, "too late to matter")
    assert (states(store), store.content(first)) == ({"a": State.INDEXING}, None)


def test_a_worker_cannot_finish_a_version_that_was_replaced(store, queue):
    store.add("c", [document("a", b"Old.")])
    (old,) = queue.lease()
    store.add("c", [document("a", b"New.")])
    queue.complete({old: READING})
    (new,) = queue.lease()
    assert (store.content(new), new.sequence > old.sequence) == (b"New.", True)


def test_a_late_renewal_or_release_does_not_revive_a_finished_job(store, queue, clock):
    store.add("c", [document("a")])
    (job,) = queue.lease()
    queue.complete({job: READING})
    queue.renew([job])
    queue.release([job])
    clock.ahead = LEASE * 2
    assert (states(store), queue.lease()) == ({"a": State.READY}, [])


def test_errors_back_off_longer_each_time_and_an_outage_is_no_strike(store, queue, clock):
    store.add("c", [document("a")])
    for _ in range(8):
        clock.ahead += 60
        (job,) = queue.lease()
        queue.release([job], "the service is down")
    clock.ahead += 20
    assert (queue.lease(), job.strikes, store.standing_error("c", since=0)) == ([], 0, "the service is down")


def test_a_document_suspected_of_crashing_workers_goes_alone(store, queue, clock):
    store.add("c", [document("a"), document("b")])
    sizes = []
    for _ in range(3):
        sizes.append(len(queue.lease()))
        clock.ahead += LEASE * 2
    assert sizes == [2, 2, 1]


def test_removal_drops_the_bytes_at_once_and_outlives_its_caller(store, queue, clock):
    store.add("c", [document("a")])
    (adding,) = queue.lease()
    store.begin_removal("c", ["a", "a feed"], LEASE)
    with store.database.read() as connection:
        assert connection.execute(sa.select(tables.contents)).all() == []
    clock.ahead = LEASE * 2
    removals = queue.lease()
    assert {job.id for job in removals if job.is_removal and job.sequence > adding.sequence} == {"a", "a feed"}
    queue.forget(removals)
    assert states(store) == {}
    store.add("c", [document("a")])
    assert queue.lease()[0].sequence > removals[0].sequence + 1


def test_a_document_added_during_its_removal_stays(store, queue):
    store.add("c", [document("a")])
    removals = store.begin_removal("c", ["a"], LEASE)
    store.add("c", [document("a")])
    queue.forget(removals)
    assert states(store) == {"a": State.QUEUED}


def test_the_version_in_service_is_kept_until_a_later_one_is_ready(store, queue):
    def in_service():
        with store.in_service("c", "a") as (_, found):
            return b"".join(found.pieces())

    store.add("c", [document("a", b"first")])
    queue.complete(dict.fromkeys(queue.lease(), READING))
    store.add("c", [document("a", b"second")])
    queue.fail(*queue.lease(), "damaged")
    store.add("c", [document("a", b"third")])
    assert in_service() == b"first"
    queue.complete(dict.fromkeys(queue.lease(), READING))
    assert in_service() == b"third"


def test_retry_queues_only_failed_documents(store, queue):
    store.add("c", [document("a"), document("b")])
    bad, good = sorted(queue.lease(), key=lambda job: job.id)
    queue.fail(bad, "it is encrypted")
    queue.complete({good: READING})
    assert (store.retry("c", ["b"]), store.retry("c", [])) == ([], ["a"])
    assert [job.id for job in queue.lease()] == ["a"]


def test_concurrent_workers_never_share_a_job_or_mix_collections(store, queue):
    def drain(_):
        return list(iter(queue.lease, []))

    for collection in ("c", "d"):
        store.add(collection, [document(str(number)) for number in range(300)])
    with ThreadPoolExecutor(4) as pool:
        batches = [batch for drained in pool.map(drain, range(4)) for batch in drained]
    leased = [(job.collection, job.id) for batch in batches for job in batch]
    assert len(leased) == len(set(leased)) == 600
    assert all(len({job.collection for job in batch}) == 1 for batch in batches)


def test_collections_take_turns(store, queue):
    store.add("large", [document(f"d{number}") for number in range(100)])
    store.add("small", [document("a")])
    assert [queue.lease()[0].collection for _ in range(3)] == ["large", "small", "large"]
