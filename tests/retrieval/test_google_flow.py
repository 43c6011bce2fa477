"""Both of Google's real clients behind all four services."""

import pytest
from grpc import StatusCode

import cocite
import cocite_local
from cocite.v1 import synthesis_pb2 as pb
from tests.support.language_models import GeminiServer
from tests.support.vertex_search import VertexSearchServer

TEXT = "The gate of the old weir is painted dark green every spring."
QUESTION = "What colour is the gate of the old weir painted?"


@pytest.fixture
def store():
    with VertexSearchServer() as server:
        yield server


@pytest.fixture
def gemini():
    with GeminiServer() as server:
        server.script("The gate of the old weir is painted dark green [C1].")
        yield server


def test_add_ask_and_remove(store, gemini, tmp_path):
    settings = store.settings | gemini.settings
    with cocite_local.Stack(tmp_path, **settings) as stack, cocite.Client(stack.target) as client:
        store.fail("ImportDocuments", StatusCode.UNAVAILABLE, None)
        client.add_text("weir.txt", TEXT, metadata={"author": "Irene Varga"})
        assert sorted(data["type"] for data in store.entries.values()) == ["chunk", "document_summary"]

        answer = client.ask(QUESTION, filter='author:"Irene Varga"')
        assert (answer.outcome, answer.model) == (pb.OUTCOME_ANSWERED, "gemini-3.8-flash")
        assert [(citation.document_id, citation.quote) for citation in answer.citations] == [("weir.txt", TEXT)]
        assert TEXT in gemini.requests[-1].prompt

        client.remove("weir.txt")
        asked = len(gemini.requests)
        assert (store.entries, client.ask(QUESTION).outcome) == ({}, pb.OUTCOME_NO_ANSWER)
        assert len(gemini.requests) == asked


def test_a_refused_document_is_a_warning_to_whoever_adds_it(store, tmp_path):
    store.refuses = lambda data: True
    with cocite_local.open(tmp_path, **store.settings) as client, pytest.warns(match=r"weir\.txt is not in the store"):
        client.add_text("weir.txt", TEXT)


def test_a_store_that_others_fill_answers_with_nothing_added(store, gemini, tmp_path):
    store.entries["a"] = {"text": TEXT, "source_uri": "https://youtu.be/a", "start_sec": 753, "end_sec": 788}
    settings = store.settings | gemini.settings | {"discovery_external_collection": "library"}
    with cocite_local.Stack(tmp_path, **settings) as stack, cocite.Client(stack.target, collection="library") as client:
        answer = client.ask(QUESTION)
    assert "[C1][12:33-13:08]" in answer.answer
    assert answer.citations[0].url == "https://youtu.be/a?t=753s"
