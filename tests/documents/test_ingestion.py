"""Documents through the whole stack."""

import json
import threading

import pytest

import cocite
import cocite_local
from cocite import errors
from cocite.v1.gateway_pb2 import DOCUMENT_STATE_FAILED, DOCUMENT_STATE_QUEUED, DOCUMENT_STATE_READY
from cocite_gateway.ingestion.delivery import Delivery
from cocite_gateway.readers.model import Passage, Reading
from cocite_gateway.readers.sandbox import Sandbox
from cocite_gateway.store import documents, queue
from cocite_gateway.store.queue import JobQueue
from cocite_runtime import errors as service_errors
from cocite_runtime.subprocesses import Interrupted
from cocite_text.documents import Anchor, Metadata, Unreadable
from tests.support.files import column, pdf, unzipped
from tests.support.processes import eventually
from tests.support.steps import sqlite_steps

ENCRYPTED = pdf(column(["Secret."]), encrypt="secret")
CLAIMS = b"source,subject,predicate,object\nregister,Tern Line,founded in,1911\n"


def texts(client, query):
    return [chunk.text for chunk in client.search(query).chunks]


def corpus(*ids):
    return "".join(json.dumps({"id": each, "text": f"The ferry {each} sails."}) + "\n" for each in ids).encode()


def test_a_bad_file_fails_alone(client, tmp_path):
    (tmp_path / "locked.pdf").write_bytes(ENCRYPTED)
    (tmp_path / "log.pdf").write_bytes(pdf(column(["A cover."]), column(["The gannets left in autumn."])))
    with pytest.raises(errors.DocumentsFailed, match="without the password"):
        client.add(tmp_path)
    assert {each.id: each.state for each in client.documents()} == {
        "locked.pdf": DOCUMENT_STATE_FAILED,
        "log.pdf": DOCUMENT_STATE_READY,
    }
    assert client.search("gannets").chunks[0].anchor_text == "[Page 2]"


def test_one_collection_cannot_hold_every_worker(tmp_path, monkeypatch):
    send, entered, go_on = Delivery.send, [], threading.Event()

    def stall(self, readings):
        if (job := next(iter(readings))).collection == "large":
            entered.append(job.id)
            go_on.wait()
        send(self, readings)

    monkeypatch.setattr(Delivery, "send", stall)
    with cocite_local.open(tmp_path, ingest_workers=1, search_vectors=False) as client:
        large = client.using(collection="large")
        try:
            large.add_text("first", "The gannets left.", wait=False)
            eventually(lambda: entered)
            large.add_text("second", "The terns left.", wait=False)
            client.add_text("note", "The puffins left.", wait=False)
            eventually(lambda: texts(client, "puffins"))
            assert entered == ["first"]
        finally:
            go_on.set()
        eventually(lambda: len(texts(large, "gannets terns")) == 2)


def test_the_callers_metadata_wins_over_the_files(client):
    client.add_text(
        "a.md", "---\ntitle: Draft\nauthor: Ida\n---\nText.", metadata={"title": "Final", "date": "May 2020"}
    )
    (metadata,) = [each.metadata for each in client.documents()]
    assert (metadata.title, metadata.author, metadata.date, metadata.document_type) == (
        "Final",
        "Ida",
        "2020-05",
        "markdown",
    )


def test_the_same_bytes_again_change_nothing(client):
    client.add_file("a.jsonl", corpus("a", "b"))
    before = list(client.documents())
    assert client.add_file("a.jsonl", corpus("b", "a")) == ["b", "a"]
    assert list(client.documents()) == before


def test_reverting_discards_only_a_failed_replacement(client):
    client.add_text("a", "The puffins left.", metadata={"author": "Orla"})
    client.add_text("b", "The terns stayed.")
    good, other = client.documents()
    for name in ("a", "never read"):
        client.add_file(name, ENCRYPTED, wait=False)
    client.wait()
    with pytest.raises(errors.NotFound):
        client.revert("a", "absent")
    assert (client.revert("b", "never read"), client.revert(), client.revert("a")) == ([], ["a"], [])
    back, untouched, failed = client.documents()
    for name in ("update_time", "attempts"):
        back.ClearField(name), good.ClearField(name)
    assert (back, untouched, failed.state) == (good, other, DOCUMENT_STATE_FAILED)
    assert ("The puffins left." in texts(client, "puffins"), client.content("a")) == (True, b"The puffins left.")


def test_a_version_that_cannot_be_read_leaves_the_last_in_service(client, tmp_path):
    client.add_text("a", "The gannets left.")
    client.add_text("a", "The puffins left.", metadata={"author": "Orla"})
    (good,) = client.documents()
    for bad in (ENCRYPTED, pdf(column(["The terns left."]))[:200]):
        with pytest.raises(errors.DocumentsFailed, match="The earlier version stays in service"):
            client.add_file("a", bad)
        (failed,) = client.documents()
        assert (failed.state, failed.earlier_version) == (DOCUMENT_STATE_FAILED, good.version)
        assert (texts(client, "gannets puffins"), client.content("a")) == (["The puffins left."], b"The puffins left.")
    client.export(tmp_path / "archive")
    assert b"The puffins left." in unzipped((tmp_path / "archive").read_bytes()).values()

    client.add_text("a", "The puffins left.")
    assert [(each.version, each.earlier_version) for each in client.documents()] == [(good.version, "")]
    client.remove("a")
    with pytest.raises(errors.NotFound):
        client.content("a")


def test_a_version_that_only_one_service_took_is_taken_back(client, monkeypatch):
    client.add_text("a", "The gannets left.")
    send = Delivery.send

    def refuse_puffins(self, readings):
        send(self, readings)
        if any("puffins" in reading.passages[0].text for reading in readings.values()):
            raise service_errors.InvalidArgument("no puffins")

    monkeypatch.setattr(Delivery, "send", refuse_puffins)
    with pytest.raises(errors.DocumentsFailed, match="no puffins"):
        client.add_text("a", "The puffins left.")
    assert texts(client, "gannets puffins") == ["The gannets left."]


def test_the_same_bytes_without_metadata_keep_what_was_given(client):
    client.add_text("a", "The gannets left.", metadata={"author": "Orla"})
    client.add_text("a", "The gannets left.")
    assert [each.metadata.author for each in client.documents()] == ["Orla"]


def test_stored_documents_are_read_again_by_newer_readers_and_answer_meanwhile(storage, monkeypatch):
    def read_as_prose(self, name, content, **_options):
        if name == "fleet.csv":
            raise Unreadable("it is a spreadsheet")
        return Reading(Metadata(), [Passage("Boat | Seats Tern | 40", 0, Anchor())])

    table = b"| Boat | Seats |\n| - | - |\n| Tern | 40 |"
    with monkeypatch.context() as patch, cocite_local.open(**storage) as client:
        patch.setattr(Sandbox, "read", read_as_prose)
        for module in (documents, queue):
            patch.setattr(module, "READERS_VERSION", 0)
        patch.setattr(JobQueue, "queue_outdated", lambda _: False)
        for name, content in {"boats.md": table, "fleet.csv": b"Boat,Crew\nTern,3", "locked.pdf": ENCRYPTED}.items():
            client.add_file(name, content, wait=False)
        eventually(
            lambda: all(each.state in (DOCUMENT_STATE_READY, DOCUMENT_STATE_FAILED) for each in client.documents())
        )
    with cocite_local.open(**storage) as client:
        assert next(client.documents("boats.md")).state == DOCUMENT_STATE_READY
        client.wait()
        found = {chunk.document_id: list(chunk.table.columns) for chunk in client.search("Tern").chunks}
        assert found == {"boats.md": ["Boat", "Seats"], "fleet.csv": ["Boat", "Crew"], "locked.pdf": []}
        assert [(each.state, "stays as it was" in each.warning) for each in client.documents()] == [
            (DOCUMENT_STATE_READY, is_warned) for is_warned in (False, False, True)
        ]


def test_removal_has_taken_effect_when_it_returns(client):
    client.add_text("a", "Ida Brandt founded Tern Line.")
    client.import_file(CLAIMS)
    with pytest.raises(errors.NotFound, match="nonesuch"):
        client.remove("a", "nonesuch")
    assert len(list(client.facts())) == 2
    client.remove("a", "register", wait=False)
    assert (texts(client, "Tern Line"), list(client.facts()), list(client.documents())) == ([], [], [])
    assert client.import_file(CLAIMS).stored == 1


def test_a_bad_line_stores_nothing_of_its_file(client):
    client.add_text("first", "Text.")
    with pytest.raises(errors.InvalidArgument, match=r"a\.jsonl: line 3"):
        client.add_file("a.jsonl", corpus("a", "b") + b"{oops")
    with pytest.raises(errors.InvalidArgument, match=r"a\.csv: line 20002: object: is empty"):
        client.import_file(CLAIMS + CLAIMS.partition(b"\n")[2] * 19_999 + b"register,Tern Line,owns,", name="a.csv")
    assert [source.id for source in client.sources()] == [each.id for each in client.documents()] == ["first"]


def test_a_file_past_the_limit_is_refused(tmp_path):
    with cocite_local.open(tmp_path, max_file_bytes=10) as client:
        with pytest.raises(errors.InvalidArgument, match=r"a\.txt: .*COCITE_MAX_FILE_BYTES"):
            client.add_text("a.txt", "Eleven byte")
        assert client.add_text("b.txt", "Ten bytes.", wait=False) == ["b.txt"]


def test_a_table_past_the_limit_is_refused_before_it_is_stored(tmp_path):
    with cocite_local.open(tmp_path, max_cells=10) as client:
        assert client.add_text("a.csv", "a;b\n" * 5, wait=False) == ["a.csv"]
        with pytest.raises(errors.InvalidArgument, match=r"b\.csv: .*COCITE_MAX_CELLS"):
            client.add_text("b.csv", "a;b\n" * 6)


def test_a_refused_document_fails_alone_and_can_be_retried(client, monkeypatch):
    send = Delivery.send

    def refuse_one(self, readings):
        if any(job.id == "c" for job in readings):
            raise service_errors.FailedPrecondition("mend the index first")
        send(self, readings)

    with monkeypatch.context() as patch:
        patch.setattr(Delivery, "send", refuse_one)
        with pytest.raises(errors.DocumentsFailed, match="mend the index first"):
            client.add_file("a.jsonl", corpus(*"abcde"))
    assert len(texts(client, "ferry")) == 4
    assert (client.retry(), len(texts(client, "ferry"))) == (["c"], 5)


@pytest.mark.parametrize(
    ("fault", "state"),
    [(service_errors.Unavailable("down"), DOCUMENT_STATE_READY), (KeyError("secret text"), DOCUMENT_STATE_FAILED)],
)
def test_an_outage_is_waited_out_but_a_fault_is_given_up_on(storage, monkeypatch, fault, state):
    send, faults = Delivery.send, [fault, fault]

    def fail_twice(self, readings):
        if faults:
            raise faults.pop()
        send(self, readings)

    monkeypatch.setattr(Delivery, "send", fail_twice)
    with cocite_local.open(**storage, max_ingest_attempts=2) as client:
        client.add_text("a", "Text.", wait=False)
        client.wait()
        (document,) = client.documents()
    assert (document.state, document.attempts, "secret" in document.error) == (state, 3, False)


def test_stopping_releases_a_lease_and_a_worker_elsewhere_takes_over(storage, monkeypatch):
    reading = threading.Event()

    def read_until_stopped(self, *_args, **_kwargs):
        reading.set()
        self.stopping.wait()
        raise Interrupted

    with cocite_local.Stack(**storage, ingest_workers=0) as front, cocite.Client(front.target) as client:
        with monkeypatch.context() as patch, cocite_local.open(**storage, lease_seconds=3600) as stopped:
            patch.setattr(Sandbox, "read", read_until_stopped)
            stopped.add_text("a", "The gannets left.", wait=False)
            assert reading.wait(60)
        assert [each.state for each in client.documents()] == [DOCUMENT_STATE_QUEUED]
        with cocite_local.open(**storage) as worker:
            worker.wait()
        assert texts(client, "gannets") == ["The gannets left."]
        client.remove("a")
        assert texts(client, "gannets") == []


def test_a_question_does_not_make_the_gateway_go_through_every_document(tmp_path):
    def work_at(size):
        own = client.using(collection=f"of-{size}")
        own.add_file("ferries.jsonl", corpus(*map(str, range(size))))
        steps.clear()
        for _ in range(5):
            own.search("ferry")
        return sum(name.startswith("gateway") for name in steps)

    with sqlite_steps() as steps, cocite_local.open(tmp_path, search_vectors=False) as client:
        assert 0 < work_at(200) <= 1.5 * work_at(2)
