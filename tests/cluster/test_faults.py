"""Two replicas of everything, as the chart runs them, under mixed load and faults.

`make faults COUNT=1000 SEED=1` makes a longer run, and `LIMIT=600` ends it after so many seconds.
Sixteen faults kill and freeze everything once.
"""

import itertools
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

import cocite
from tests.support.chart import ADMIN_KEY, Cluster
from tests.support.faults import DATABASE, schedule, striking
from tests.support.processes import SERVICES, eventually, running

CLIENTS = 16
FAULTS = int(os.environ.get("COCITE_TEST_FAULTS") or 16)
SEED = int(os.environ.get("COCITE_TEST_SEED") or 1)
LIMIT_SECONDS = float(os.environ.get("COCITE_TEST_FAULT_SECONDS") or "inf")
ATTEMPTS_BETWEEN_FAULTS = 8
FAULTS_BETWEEN_REPORTS = 50
LONGEST_LULL_SECONDS = 2
DEADLINE = 20
SCHEDULING_SLACK = 5
QUESTION = "Who founded Lyric Bio?"
WRITES = ("claim", "document", "replacement", "removal", "collection")
SHARED_FACT = {"subject": "Brisa kettle", "predicate": "price", "object": "$35"}


@dataclass(frozen=True)
class Attempt:
    kind: str
    name: str
    seconds: float
    error: cocite.CociteError | None


def perform(client, kind, name):
    match kind:
        case "claim":
            client.add_triplets([SHARED_FACT | {"source": name}])
        case "document":
            client.add_text(name, f"The parcel {name} reached the depot.", wait=False)
        case "replacement":
            for version in ("first", "second"):
                client.add_text(name, f"The {version} crate {name} left.", wait=False)
        case "removal":
            client.add_text(name, f"The barrel {name} sank.", wait=False)
            client.remove(name, wait=False)
        case "collection":
            own = client.using(collection=name)
            own.add_text("barrel", "The barrel sank.", wait=False)
            own.add_triplets([SHARED_FACT | {"source": name}])
            own.delete_collection(name)
        case "search":
            assert client.search("Lyric Bio", k=1).chunks[0].document_id == "founding"
        case "ask":
            assert client.ask(QUESTION).values[0] == "Adaeze Obiora"


@contextmanager
def load(connect, kinds):
    """Yields the growing list of attempts."""
    attempts, done = [], threading.Event()

    def work(number):
        chance = random.Random(f"{SEED} {number}")
        with connect() as client:
            for step in itertools.count():
                if done.wait(chance.uniform(0.3, 1.5)):
                    return
                kind, name, error, started = chance.choice(kinds), f"w{number}x{step}", None, time.monotonic()
                try:
                    perform(client, kind, name)
                except cocite.CociteError as failure:
                    error = failure
                attempts.append(Attempt(kind, name, time.monotonic() - started, error))

    with ThreadPoolExecutor(CLIENTS) as pool:
        workers = [pool.submit(work, number) for number in range(CLIENTS)]
        try:
            yield attempts
        finally:
            done.set()
        for worker in workers:
            worker.result()


def let_pass(attempts, count=CLIENTS):
    until = len(attempts) + count
    eventually(lambda: len(attempts) >= until)


def let_some_pass(attempts):
    """Behind a frozen replica every client may be waiting, and the next fault then meets those calls."""
    count, until = len(attempts) + ATTEMPTS_BETWEEN_FAULTS, time.monotonic() + LONGEST_LULL_SECONDS
    eventually(lambda: len(attempts) >= count or time.monotonic() > until)


@pytest.fixture
def cluster(request, postgres_url, tmp_path):
    """In the images' environments, unless a test asks for this one, whose bytecode is compiled and starts sooner."""
    is_quick = getattr(request, "param", "") == "quick"
    pythons = dict.fromkeys(SERVICES, Path(sys.executable)) if is_quick else request.getfixturevalue("environments")
    cluster = Cluster(pythons, postgres_url, tmp_path)
    cluster.migrate()
    tls = cocite.Tls(ca=cluster.authority)
    cluster.connect = lambda timeout=DEADLINE: cocite.Client(
        cluster.target("gateway"), api_key=ADMIN_KEY, tls=tls, timeout=timeout, transfer_timeout=timeout
    )
    with running(cluster.processes):
        with cluster.connect(120) as client:
            client.add_text("founding", "Adaeze Obiora founded Lyric Bio.")
        yield cluster


@pytest.mark.timeout(600 + 30 * FAULTS)
@pytest.mark.parametrize("cluster", ["quick"], indirect=True)
def test_acknowledged_writes_survive_every_fault_once(cluster):
    started, struck = time.monotonic(), []
    with load(cluster.connect, [*WRITES, "search", "ask"]) as attempts, striking(cluster) as strike:
        for fault in itertools.islice(schedule([*cluster.replicas, DATABASE], SEED), FAULTS):
            if time.monotonic() > started + LIMIT_SECONDS:
                break
            let_some_pass(attempts)
            strike(fault)
            struck.append(fault)
            if len(struck) % FAULTS_BETWEEN_REPORTS == 0:
                print(f"{len(struck)} faults in {time.monotonic() - started:.0f} s", flush=True)
        seconds = time.monotonic() - started
    writes = [attempt for attempt in attempts if attempt.kind in WRITES]
    kinds = {(fault.target, fault.is_kill) for fault in struck}
    print(
        f"\n{len(struck)} faults of {len(kinds)} kinds from the seed {SEED} in {seconds:.0f} s; "
        f"{sum(not each.error for each in writes)} of {len(writes)} writes were acknowledged"
    )

    assert max(attempt.seconds for attempt in attempts) < 3 * DEADLINE + SCHEDULING_SLACK
    assert {attempt.error.reason for attempt in attempts if attempt.error} <= {"UNAVAILABLE", "DEADLINE_EXCEEDED"}
    assert any(attempt.error for attempt in attempts)

    def names(kind, *, acknowledged):
        return {each.name for each in attempts if each.kind == kind and not (acknowledged and each.error)}

    with cluster.connect(120) as client:
        client.wait()
        ready = {document.id for document in client.documents(state="ready")}
        documents = (
            ready - {"founding"} - names("replacement", acknowledged=False) - names("removal", acknowledged=False)
        )
        assert set() < names("document", acknowledged=True) <= documents <= names("document", acknowledged=False)
        assert len(list(client.documents())) == len(ready)
        for name in documents:
            assert [chunk.document_id for chunk in client.search("parcel", filter=f"id:{name}").chunks] == [name]

        def texts(name, client=client):
            return [chunk.text for chunk in client.search("crate barrel", filter=f"id:{name}").chunks]

        for name in names("replacement", acknowledged=True):
            assert texts(name) == [f"The second crate {name} left."]
        for name in names("removal", acknowledged=True):
            assert (name in ready, texts(name)) == (False, [])
        assert {source.id for source in client.sources() if source.is_document} == ready
        assert not names("collection", acknowledged=True) & set(client.collections())
        for name in names("collection", acknowledged=False):
            own = client.using(collection=name)
            own.delete_collection(name)  # It finishes one that was cut short.
            own.put_aliases({})
            assert (list(own.sources()), texts("barrel", own)) == ([], [])

        feeds = {source.id: source.claim_count for source in client.sources() if not source.is_document}
        assert set() < names("claim", acknowledged=True) <= set(feeds) <= names("claim", acknowledged=False)
        (fact,) = client.facts(subject="Brisa kettle")
        assert set(feeds.values()) == {1}
        assert fact.source_count == fact.origin_count == len(feeds)


@pytest.mark.timeout(600)
def test_a_rolling_restart_fails_no_read(cluster):
    # Questions share the cores with seven starting processes.
    with load(lambda: cluster.connect(3 * DEADLINE), ["search", "ask"]) as attempts:
        for wave in zip(*cluster.replicas.values(), strict=True):  # An upgrade rolls every Deployment at once.
            for process in wave:
                assert process.stop(signal.SIGTERM) == 0
                process.start()
            for process in wave:
                process.wait_until_ready()
            let_pass(attempts, 6 * CLIENTS)
    assert [attempt.error for attempt in attempts if attempt.error] == []


@pytest.mark.timeout(600)
def test_a_frozen_replica_is_left_out_until_it_thaws(cluster):
    with cluster.connect(60) as client:
        for _ in range(4):
            perform(client, "search", "")
        for service in ("gateway", "synthesis"):
            cluster.replicas[service][0].send(signal.SIGSTOP)
        try:
            for _ in range(8):  # The first call to each is sent again elsewhere, within its deadline.
                perform(client, "search", "")
        finally:
            for service in ("gateway", "synthesis"):
                cluster.replicas[service][0].send(signal.SIGCONT)
