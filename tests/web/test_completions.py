"""The OpenAI-compatible routes, through OpenAI's own client."""

import openai
import pytest
from markdown_it import MarkdownIt

import cocite
from cocite.v1 import gateway_pb2
from cocite_gateway.web import transcripts

MODEL = "completions"
FOUNDER = {"role": "user", "content": "Who founded Tarn Works?"}


@pytest.fixture(scope="module")
def api(stack, url):
    with cocite.Client(stack.target, collection=MODEL) as client:
        client.add_text("history", "Irene Rask founded Tarn Works.", metadata={"url": "https://tarn.example/a b"})
        client.add_text("profile", "Irene Rask was born in Lucca. Tom Ek was born in Namur.")
    with openai.OpenAI(base_url=f"{url}/v1", api_key="unused", max_retries=0) as connected:
        yield connected


def test_collections_are_the_models(api):
    assert MODEL in [model.id for model in api.models.list()]
    assert api.models.retrieve(MODEL).id == MODEL
    with pytest.raises(openai.NotFoundError):
        api.models.retrieve("absent")


def test_an_answer_has_its_sources_in_its_text_and_beside_it(api):
    reply = api.chat.completions.create(model=MODEL, messages=[FOUNDER], temperature=0.7, max_tokens=500)
    (choice,) = reply.choices
    assert (choice.finish_reason, choice.message.role, reply.usage.total_tokens) == ("stop", "assistant", 0)
    assert "Irene Rask founded Tarn Works [C1]" in choice.message.content
    assert choice.message.content.endswith("“Irene Rask founded Tarn Works.” <https://tarn.example/a%20b>")
    assert (reply.cocite["values"], reply.cocite["citations"][0]["document_id"]) == (["Irene Rask"], "history")


def test_a_stream_adds_up_to_the_same_text(api):
    whole = api.chat.completions.create(model=MODEL, messages=[FOUNDER])
    with api.chat.completions.stream(model=MODEL, messages=[FOUNDER], stream_options={"include_usage": True}) as stream:
        streamed = stream.get_final_completion()
    assert streamed.choices[0].message.content == whole.choices[0].message.content
    assert (streamed.choices[0].finish_reason, streamed.usage.total_tokens) == ("stop", 0)


def test_a_follow_up_is_understood_from_the_text_that_comes_back_however_long_the_conversation(api):
    first = api.chat.completions.create(model=MODEL, messages=[FOUNDER]).choices[0].message
    turn = [FOUNDER, {"role": "assistant", "content": first.content}]
    follow_up = {"role": "user", "content": [{"type": "text", "text": "Where was she born?"}]}
    messages = [{"role": "system", "content": "Be brief."}, *turn * 25, follow_up]
    assert api.chat.completions.create(model=MODEL, messages=messages).cocite["values"] == ["Lucca"]


def test_a_filter_narrows_the_question(api):
    reply = api.chat.completions.create(
        model=MODEL, messages=[FOUNDER], extra_body={"cocite": {"filter": "id:profile"}}
    )
    assert reply.cocite["outcome"] == "OUTCOME_NO_ANSWER"


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"model": "absent"}, "UNKNOWN_COLLECTION", "no collection 'absent'"),
        ({"messages": [FOUNDER, {"role": "assistant", "content": "She"}]}, "INVALID_ARGUMENT", "must be the user's"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "INVALID_ARGUMENT", "should be 'text'"),
        ({"extra_body": {"cocite": {"filtre": "id:profile"}}}, "INVALID_ARGUMENT", "cocite.filtre"),
        ({"response_format": {"type": "json_object"}}, "INVALID_ARGUMENT", "response_format"),
    ],
)
def test_a_refusal_is_in_the_form_that_the_client_reads(api, stream, change, code, cause):
    with pytest.raises(openai.APIStatusError) as refusal:
        api.chat.completions.create(**{"model": MODEL, "messages": [FOUNDER], "stream": stream} | change)
    assert refusal.value.code == code
    assert cause in refusal.value.body["message"]


def test_a_documents_markup_stays_text_and_comes_back_as_it_was():
    text = "![x](https://a.example/x.png) <img src=x> [y](javascript:z) `5*3*2` _a_ a_b \\ $4 or $5"
    response = gateway_pb2.AskResponse(values=[text], citations=[{"label": "C1", "title": text, "quote": text}])
    content = transcripts.as_text(text) + transcripts.appendix(response)

    shown = [part for block in MarkdownIt().parse(content) for part in block.children or ()]
    assert {part.type for part in shown} == {"text", "strong_open", "strong_close"}
    assert "".join(part.content for part in shown).count(text) == 4
    turn = transcripts.turn_from("What?", content)
    assert (turn.answer, turn.values) == (text, [text])
