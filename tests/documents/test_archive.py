import itertools
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cocite
import cocite_local
from cocite import errors
from cocite.v1.common_pb2 import FACT_STATUS_OVERRULED, TIER_GOLD
from cocite_gateway.archive.format import Archive, read_archive, write_archive
from cocite_gateway.readers.lines import LineLimits
from cocite_gateway.store.incoming import NewDocument
from cocite_text.documents import Unreadable
from tests.support.files import column, pdf, unzipped, zipped

CLAIMS = """source,subject,predicate,object
register,Tern Line,acquired,Skerry Yard
gazette,TL,acquired,Skerry Yard
register,Skerry Yard,moored at,North Quay
gazette,Skerry Yard,moored at,South Quay
"""
VOCABULARY = b"relations:\n  MOORED_AT:\n    wordings: [moor at]\n    single_object: true\n"
QUESTIONS = ["Who acquired Skerry Yard?", "When does the ferry sail?"]


@pytest.fixture(scope="module")
def original(stack):
    with cocite.Client(stack.target, collection="exported") as client:
        client.import_file(VOCABULARY, "vocabulary")
        client.import_file(b"name,alias\nTern Line,TL\n", "aliases")
        client.import_file(
            b'[{"id": "fares", "statement": "Fares are low.", "rule": {"predicate": "fare", "max": 9}}]', "axioms"
        )
        client.import_file(CLAIMS.encode())
        client.add_file(
            "deal.pdf", pdf(column(["Tern Line acquired Skerry Yard."])), metadata={"date": "2020", "tags": ["deals"]}
        )
        client.add_file(
            "a.jsonl", json.dumps({"id": "talk", "text": "The ferry sails at noon.", "start_sec": 61}).encode()
        )
        client.update_source("gazette", trust=0.7)
        (conflict,) = client.conflicts()
        client.resolve_conflict(conflict.id, keep=conflict.facts[-1].fact_id, reasoning="I have seen it.")
        client.wait()
        yield client


@pytest.fixture(scope="module")
def archive(original, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "backup.zip"
    original.export(path)
    return path


def test_a_restored_collection_has_the_same_facts_decisions_and_answers(original, archive, storage, settled_state):
    expected = settled_state(original)
    assert TIER_GOLD in {fact.tier for fact in expected["facts"]}
    assert FACT_STATUS_OVERRULED in {fact.status for fact in expected["facts"]}
    with cocite_local.open(**storage) as client:
        for _ in range(2):
            assert client.restore(archive).documents == 2
            assert settled_state(client) == expected
        assert [conflict.resolution.reasoning for conflict in client.conflicts()] == [
            conflict.resolution.reasoning for conflict in original.conflicts()
        ]
        assert [client.ask(question) for question in QUESTIONS] == [original.ask(question) for question in QUESTIONS]


def test_an_export_beside_a_writer_is_of_one_moment(storage, tmp_path):
    """The writer adds document n and then a claim of feed n, and removes the two of step n - 2 in one call."""
    done = threading.Event()

    def write(client):
        for n in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
            client.add_text(f"note-{n}", "Hyvää päivää.", metadata={"language": "fi"}, wait=False)
            client.add_triplets([{"subject": "A", "predicate": "b", "object": "C", "source": f"feed-{n}"}])
            if n >= 2:
                client.remove(f"note-{n - 2}", f"feed-{n - 2}", wait=False)

    with cocite_local.open(**storage, search_vectors=False) as client, ThreadPoolExecutor(1) as pool:
        client.put_aliases({"Tern Line": "TL"})
        writer, moments = pool.submit(write, client), set()
        try:
            while len(moments) < 12 and not writer.done():
                client.export(tmp_path / "backup.zip")
                files = unzipped((tmp_path / "backup.zip").read_bytes())
                notes, feeds, listed = (
                    tuple(sorted({int(n) for n in re.findall(rb'"(?:note|feed)-(\d+)"', files[name])}))
                    for name in ("documents.jsonl", "knowledge.jsonl", "manifest.json")
                )
                assert listed == feeds and feeds in (notes, notes[:-1])
                moments.add((notes, feeds))
        finally:
            done.set()
        writer.result()


def test_a_restore_overwrites_nothing(client, archive):
    client.add_text("mine", "Text.")
    with pytest.raises(errors.FailedPrecondition, match="restore into a new one"):
        client.restore(archive)
    assert [source.id for source in client.sources()] == ["mine"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"contents": b"other bytes"}, "damaged"),
        ({"documents.jsonl": b"{"}, "damaged"),
        ({"manifest.json": b'{"cocite_archive": 2}'}, "newer version"),
        ({"knowledge.jsonl": b"nonsense\n"}, "the archive"),
    ],
)
def test_a_bad_archive_restores_nothing(client, archive, change, cause):
    with pytest.raises(errors.InvalidArgument, match=cause):
        client.restore(zipped(unzipped(archive.read_bytes()) | change))
    with pytest.raises(errors.NotFound):
        list(client.documents())


@given(st.integers(0), st.integers(1, 255))
def test_a_changed_byte_is_noticed_or_harmless(place, change):
    file = BytesIO()
    write_archive(file, Archive([NewDocument("a", lambda: [b"Text."], 5, False, "{}")], ['{"kind": "x"}'], ["feed"]))
    content = bytearray(file.getvalue())
    content[place % len(content)] ^= change
    with suppress(Unreadable), read_archive(BytesIO(content), 10_000, LineLimits()) as found:
        assert [(each.id, b"".join(each.pieces())) for each in found.documents] == [("a", b"Text.")]
        assert (list(found.knowledge), found.imported_sources) == (['{"kind": "x"}'], ["feed"])
