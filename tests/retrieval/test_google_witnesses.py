"""Sides and witnesses, with Vertex AI Search as the retriever and Gemini as the reader and writer."""

import re

import pytest

import cocite_local
from cocite.v1 import synthesis_pb2 as pb
from tests.support.language_models import GeminiServer
from tests.support.model_roles import judging
from tests.support.vertex_search import VertexSearchServer

QUESTION = "How many pages does the harbour report have?"
REPORTS = {
    "courier": "The harbour report has 48 pages.",
    "radio": "At 48 pages, the harbour report is the council's longest.",
    "gazette": "The harbour report runs to 47 pages.",
}
SIDES = [("48", 2, ["courier", "radio"]), ("47", 1, ["gazette"])]


def as_gemini_would(prompt):
    """It reads each passage for itself, or writes a sentence from the first that has 48."""
    passages = re.findall(r"\[(C\d+)\] <source>\n.*\n(.*?(4\d) pages.*)\n</source>", prompt)
    if prompt.startswith("Find which"):
        passages = [(label, text, "yes" if value == "48" else "no") for label, text, value in passages]
    if prompt.startswith("Find wh"):
        return {"readings": [{"label": label, "quote": text, "value": value} for label, text, value in passages]}
    if prompt.startswith("Check each"):
        return judging("has 48")(prompt)
    return next(f"The harbour report has 48 pages [{label}]." for label, _, value in passages if value == "48")


@pytest.fixture
def servers():
    with VertexSearchServer() as store, GeminiServer() as gemini:
        gemini.script(as_gemini_would)
        yield store, gemini


def sides_of(reply):
    return [
        (side.value.split()[0], side.origin_count, sorted(witness.document_id for witness in side.witnesses))
        for side in reply.sides
    ]


def tokens_in(gemini):
    return sum(len(re.findall(r"\w+", request.prompt)) for request in gemini.requests)


def test_a_store_that_cocite_fills(servers, tmp_path):
    store, gemini = servers
    with cocite_local.open(tmp_path, **store.settings, **gemini.settings) as client:
        for name, text in REPORTS.items():
            client.add_text(name, text)
        reply = client.ask(QUESTION)
    assert sides_of(reply) == SIDES
    assert "48" in reply.answer and "47" in reply.answer


def test_a_store_that_others_fill(servers, tmp_path):
    store, gemini = servers
    store.indexable.add("page")
    store.entries = {
        name: {"text": text, "source_id": name, "source_uri": f"gs://files/{name}", "page": 2, "date": "n/a"}
        for name, text in REPORTS.items()
    }
    store.entries["again"] = {
        "text": "All 48 pages of the harbour report are online.",
        "source_uri": "gs://files/radio",
        "page": 3,
    }
    settings = store.settings | gemini.settings | {"discovery_external_collection": "default"}
    with cocite_local.open(tmp_path, **settings) as client:
        *_, last = client.ask_stream(QUESTION, filter="page>=2")
        reply = last.response
        assert (sides_of(reply), reply.model, list(reply.degraded)) == (SIDES, "gemini-3.8-flash", [])
        assert reply.sides[1].witnesses[0].anchor_text == "[Page 2]"
        assert "48" in reply.answer and "47" in reply.answer
        assert reply.usage.input_tokens == tokens_in(gemini)
        assert client.corroborate("The harbour report has 48 pages.").sides[0].value == "yes"


def test_googles_filter_leaves_out_claims_imported_beside_its_store(servers, tmp_path):
    store, _ = servers
    store.indexable.add("page")
    store.entries = {"log": {"text": "Ida Orr founded Tern Line.", "source_id": "log", "page": 2}}
    question = "Who founded Tern Line?"
    with cocite_local.open(tmp_path, **store.settings, discovery_external_collection="default") as client:
        client.add_triplets([{"source": "feed", "subject": "Per Moe", "predicate": "founded", "object": "Tern Line"}])
        assert list(client.ask(question, filter="id:feed").values) == ["Per Moe"]
        assert [side.value for side in client.ask(question, filter="page>=2").sides] == ["Ida Orr"]


def test_a_model_that_misquotes_every_passage_hides_no_side(servers, tmp_path):
    _, gemini = servers
    gemini.script({"readings": [{"label": "C1", "quote": "...", "answer": "48"}]}, as_gemini_would)
    with cocite_local.open(tmp_path, **gemini.settings) as client:
        for name, text in REPORTS.items():
            client.add_text(name, text)
        reply = client.ask(QUESTION)
    assert sides_of(reply) == SIDES
    assert "quotes are not in the passages" in reply.degraded[0].reason


def test_a_callers_own_results(servers, tmp_path):
    _, gemini = servers
    results = [{"id": name, "text": text, "metadata": {"origin": "wire"}} for name, text in REPORTS.items()]
    results[2]["metadata"] = {}
    with cocite_local.open(tmp_path, **gemini.settings) as client:
        reply = client.synthesize(QUESTION, search_results=results)
    assert sorted(sides_of(reply)) == [("47", 1, ["gazette"]), ("48", 1, ["courier", "radio"])]
    assert (reply.outcome, reply.usage.input_tokens) == (pb.OUTCOME_DISPUTED, tokens_in(gemini))
    assert "48" in reply.answer and "47" in reply.answer
