"""The product against a real llama.cpp server. Run with `make test-llm`.

The model is tiny and its answers are poor, so these tests hold the product to what it promises of any model.
"""

import os

import pytest

import cocite
import cocite_local
from cocite.v1 import synthesis_pb2 as pb
from cocite_models.llm import Form, LanguageModelSettings, language_model
from cocite_synthesis.model.labels import read_sentences

MODEL = "smollm2-135m-instruct"
DOCUMENTS = {
    "mill": "The mill at Harstad is painted red. Its wheel is driven by the river. Visitors may climb the tower.",
    "ferry": "The ferry to the islands leaves from the outer quay. The crossing takes 40 minutes in calm weather.",
}


@pytest.fixture(scope="module")
def settings():
    url = os.environ.get("COCITE_TEST_LLM_URL") or pytest.fail("no server: run these tests with `make test-llm`")
    return {
        "llm": "openai",
        "llm_url": url,
        "generation_model": MODEL,
        "llm_temperature": 0,
        "llm_timeout_seconds": 240,
    }


@pytest.fixture(scope="module")
def client(settings, tmp_path_factory):
    with (
        cocite_local.Stack(tmp_path_factory.mktemp("data"), llm_max_tokens=120, **settings) as stack,
        cocite.Client(stack.target) as client,
    ):
        for name, text in DOCUMENTS.items():
            client.add_text(name, text, metadata={"title": f"The {name}"})
        yield client


def test_the_server_streams_a_reply_in_pieces(settings):
    model = language_model(LanguageModelSettings(**settings))
    pieces = list(model.stream("What is the capital of France? Answer in one sentence.", max_tokens=30))
    assert len(pieces) > 1
    assert "Paris" in "".join(pieces)


def test_the_server_keeps_to_a_json_schema(settings):
    class Verdict(Form):
        wet: bool

    reply = language_model(LanguageModelSettings(**settings)).generate_json("Is water wet?", Verdict, max_tokens=100)
    assert isinstance(reply, Verdict)


@pytest.mark.parametrize(
    ("question", "wanted"), [("What colour is the mill painted?", "red"), ("How long does the crossing take?", "40")]
)
def test_a_streamed_answer_is_the_models_and_every_sentence_of_it_is_cited(client, question, wanted):
    *pieces, last = client.ask_stream(question)
    reply = last.response
    assert (reply.outcome, reply.model) == (pb.OUTCOME_ANSWERED, MODEL), reply.answer
    assert "".join(piece.text for piece in pieces) == reply.answer
    assert wanted in reply.answer
    assert all(sentence.labels for sentence in read_sentences(reply.answer))
    for citation in reply.citations:
        assert DOCUMENTS[citation.document_id][citation.start : citation.end] == citation.quote
        assert citation.support >= 0.5


def test_what_the_model_makes_up_never_reaches_the_caller(client):
    reply = client.ask("How much does a ticket for the ferry cost in dollars?")
    assert "$" not in reply.answer
    assert all(citation.support >= 0.5 for citation in reply.citations)
    assert reply.outcome == pb.OUTCOME_NO_ANSWER or reply.citations
