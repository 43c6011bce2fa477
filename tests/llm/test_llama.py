"""The product against a real llama.cpp server. Run with `make test-llm`.

The model is tiny and its answers are poor, so these tests hold the product to what it promises of any model.
"""

import json
import os
from collections import Counter

import httpx
import pytest

import cocite
import cocite_local
from cocite.v1 import synthesis_pb2 as pb
from cocite_models.llm import Form, LanguageModelSettings, TooLong, language_model
from cocite_synthesis.model.labels import read_sentences
from tests.support.language_models import OpenAIServer, Raw
from tests.support.model_roles import Roles, reading
from tests.support.processes import eventually
from tests.support.synthesis import request, synthesis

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
        # Until a reply has ended by itself, as this one does, one that is cut short is withheld as possible thoughts.
        client.ask("How long does the crossing take?")
        yield client


def test_the_server_streams_a_reply_in_pieces(settings):
    model = language_model(LanguageModelSettings(**settings))
    # Replies are held until one has ended by itself, and so shown how the server marks thoughts.
    model.generate("What is the capital of Italy? Answer in one sentence.", max_tokens=60).require_whole()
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


INVENTED = [
    "The mill at Harstad is painted blue",
    "The mill at Harstad was burnt down by the miller",
    "Visitors may not climb the tower",
    "The river is driven by the wheel of the mill",
    "The tower is the tallest in the country",
    "The wheel is driven by a steam engine",
]


@pytest.mark.parametrize("sentences", [INVENTED[:1], INVENTED[1:3], INVENTED], ids=lambda each: str(len(each)))
def test_its_second_opinion_saves_no_invented_sentence(settings, tmp_path, sentences):
    def relay(_prompt):
        reply = httpx.post(f"{settings['llm_url']}/chat/completions", json=proxy.requests[-1].body, timeout=240)
        return Raw(reply.content)

    roles = Roles(reading("painted red", kind="open"), " ".join(f"{each} [C1]." for each in sentences), relay)
    with OpenAIServer() as proxy, synthesis(tmp_path, llm_max_tokens=250, **proxy.settings) as stub:
        proxy.script(roles)
        reply = stub.Synthesize(request("What is known of the mill?", DOCUMENTS["mill"]))
    assert (reply.outcome, roles.calls["check"]) == (pb.OUTCOME_NO_ANSWER, 1), reply.answer


def test_a_prompt_that_is_too_long_is_noticed(settings, client):
    model = language_model(LanguageModelSettings(**settings))
    with pytest.raises(TooLong, match=r"lower COCITE_PROMPT_TOKENS.*--ctx-size"):
        model.check(prompt_tokens=8000)

    log = " ".join(f"On day {day} the ferry carried {day * 37} crates." for day in range(60))
    results = [{"id": "ferry", "text": DOCUMENTS["ferry"]}, *({"id": f"log-{n}", "text": log} for n in range(8))]
    reply = client.synthesize("How long does the crossing take?", search_results=results)
    assert "40 minutes" in reply.answer
    assert "the prompt is too long" in next(each.reason for each in reply.degraded if each.missing == "language model")


@pytest.mark.timeout(900)
def test_extraction_resumes_after_a_bad_reply_without_paying_twice(settings, tmp_path):
    """The reply about one passage is spoilt once on its way, and all others pass as the server gave them."""
    paid = Counter()

    def relay(_prompt):
        request = proxy.requests[-1]
        passage = json.loads(request.prompt)["passage"]
        paid[passage] += 1
        # So small a model ends neither a list nor a text by itself.
        schema = request.body["response_format"]["json_schema"]["schema"]
        schema["properties"]["claims"]["maxItems"] = 1
        for field in schema["$defs"]["_Claim"]["properties"].values():
            field |= {"maxLength": 8} if field.get("type") == "string" else {}
        reply = httpx.post(f"{settings['llm_url']}/chat/completions", json=request.body, timeout=240).json()
        if "Orsk" in passage and paid[passage] == 1:
            reply["choices"][0]["message"]["content"] = reply["choices"][0]["message"]["content"][:20]
        return Raw(json.dumps(reply).encode())

    text = "".join(f"# {buyer}\n\n{buyer} bought a mill.\n\n" for buyer in ("Veltra", "Orsk"))
    with OpenAIServer() as proxy:
        proxy.script(relay)
        own = settings | {"llm_url": proxy.settings["llm_url"], "extractor": "llm", "llm_max_tokens": 400}
        with cocite_local.open(tmp_path, search_vectors=False, **own) as client:
            client.add_text("sales.md", text, wait=False)
            assert "not in the form that was asked for" in client.wait().problems[0]
            client.put_aliases({"Veltra Group": "Veltra"})
            settled = eventually(lambda: not (left := client.wait()).problems and left, 400)
    assert list(paid.values()) == [1, 2]
    assert settled.usage[0].input_tokens > 3 * 200


def test_an_answer_has_sides(client):
    reports = client.using(collection="reports")
    reports.add_text("courier", "The harbour report has 48 pages.")
    reports.add_text("radio", "At 48 pages, the harbour report is the council's longest.")
    reports.add_text("gazette", "The harbour report runs to 47 pages.")
    reply = reports.ask("How many pages does the harbour report have?")
    before, _, after = reply.answer.partition("By an overruled account")
    assert ("48" in before, "47" in before, "47" in after) == (True, False, True), reply.answer
    assert reply.usage.output_tokens > 0
    assert [(side.value.split()[0], side.origin_count) for side in reply.sides] == [("48", 2), ("47", 1)]
