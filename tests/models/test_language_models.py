"""Both real clients, against loopback servers."""

import json
import subprocess
import sys
from collections import Counter

import pytest
from pydantic import ValidationError

from cocite_models.llm import (
    Blocked,
    CutShort,
    Form,
    LanguageModelSettings,
    OutOfQuota,
    OutOfTokens,
    Rejected,
    Reply,
    TimedOut,
    TooLong,
    Unreachable,
    Unreadable,
    Usage,
    language_model,
    metered,
)
from cocite_runtime import metrics
from tests.support.language_models import Block, Fail, GeminiServer, OpenAIServer, Raw, Say, Stall

SCHEMA = {
    "type": "object",
    "properties": {"town": {"type": "string"}, "certain": {"type": "boolean"}},
    "required": ["town", "certain"],
    "additionalProperties": False,
}


class Place(Form):
    """For the programmer, and not for the model."""

    town: str
    certain: bool = False


@pytest.fixture(params=[GeminiServer, OpenAIServer])
def server(request):
    with request.param() as server:
        yield server


@pytest.fixture(params=["whole", "streamed"])
def ask(request, server):
    def ask(**options):
        if request.param == "whole":
            return model_for(server).generate("Where?", **options).text
        return "".join(model_for(server).stream("Where?", **options))

    return ask


def model_for(server, **settings):
    return language_model(LanguageModelSettings(**server.settings | settings))


@pytest.fixture
def tokens(monkeypatch):
    """What the metrics are told, by model and direction."""
    counted = Counter()
    monkeypatch.setattr(metrics, "count", lambda _name, n, model, direction: counted.update({(model, direction): n}))
    return counted


def test_a_reply_has_its_text_and_token_counts_but_not_the_thinking(server, tokens):
    server.script(Say("In ", "Lucca.", thought="Let me think."))
    model = model_for(server)
    assert model.generate("Where is it?", system="Be brief.") == Reply("In Lucca.", Usage(5, 5, 3), truncated=False)
    assert tokens == {(model.name, "input"): 5, (model.name, "output"): 5}
    assert [(request.prompt, request.system) for request in server.requests] == [("Where is it?", "Be brief.")]


def known_not_to_think(server):
    """The first reply of an OpenAI-compatible server is held until it is whole."""
    server.script("OK")
    (model := model_for(server)).generate("Hello")
    server.requests.clear()
    return model


def test_a_stream_gives_each_piece_intact(server, tokens):
    model = known_not_to_think(server)
    pieces = ["في ليون [C", '1]\u2028 "}]{', "\n\ndata: 里昂"]
    server.script(Say(*pieces))
    assert list(model.stream("Where?")) == pieces
    assert tokens[model.name, "input"] == 2


def test_closing_a_stream_hangs_up(server):
    model = known_not_to_think(server)
    server.script(Say("In ", then="trickle"))
    stream = model.stream("Where?")
    assert next(stream) == "In "
    stream.close()
    assert server.hung_up.wait(10)


def test_rate_limits_and_outages_are_tried_again(server, ask):
    server.script(Fail(429), Fail(503), "Lucca")
    assert ask() == "Lucca"
    assert len(server.requests) == 3


@pytest.mark.parametrize("status", [429, 500, 503])
def test_attempts_are_bounded(server, ask, status):
    server.script(Fail(status))
    with pytest.raises(Unreachable, match=f"HTTP {status}: scripted failure"):
        ask()
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("status", "advice"),
    [(400, "GENERATION_MODEL"), (401, "API_KEY|CREDENTIALS"), (403, "API_KEY|PROJECT_ID"), (404, "LLM_URL|LOCATION")],
)
def test_a_refusal_is_not_repeated_and_names_the_settings(server, ask, status, advice):
    server.script(Fail(status, "no such model"))
    with pytest.raises(Rejected, match=f"(no such model|credentials).*({advice})"):
        ask()
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("failure", "error", "message", "attempts"),
    [
        (Fail(429, "You exceeded your current quota, please check your plan."), OutOfQuota, "quota is used up", 1),
        (Fail(429, "Quota exceeded for generate_content_requests_per_day."), OutOfQuota, "per_day", 1),
        (Fail(429, "Quota exceeded for generate_content_requests_per_minute."), Unreachable, "rate.*per_minute", 4),
        (Fail(429, "Resource has been exhausted (e.g. check quota)."), Unreachable, "limiting the rate", 4),
        (Fail(400, "This model's maximum context length is 4096 tokens."), TooLong, "COCITE_PROMPT_TOKENS", 1),
        (Fail(500, "the request exceeds the available context size"), TooLong, "--ctx-size", 1),
    ],
)
def test_the_body_of_a_failure_decides_what_it_means(server, failure, error, message, attempts):
    server.script(failure)
    with pytest.raises(error, match=message):
        model_for(server).generate("Where?")
    assert len(server.requests) == attempts


@pytest.mark.parametrize(("context", "words"), [(1500, 3000), (4096, 4200)])
def test_a_prompt_that_is_refused_or_cut_in_silence_is_too_long(server, context, words):
    server.context_tokens = context
    assert model_for(server).generate("river " * 1400).text == "OK"
    with pytest.raises(TooLong, match="COCITE_PROMPT_TOKENS"):
        model_for(server).generate("river " * words)


@pytest.mark.parametrize("size", [2047, 2048, 2050])
def test_a_prompt_that_only_has_the_size_of_a_cut_one_is_answered(size):
    with OpenAIServer() as server:
        assert model_for(server).generate("river " * size).usage.input_tokens == size


def test_thoughts_whose_opening_tag_was_in_the_prompt_are_never_streamed():
    with OpenAIServer() as server:
        thinking = Say("Namur, ", "perhaps.\n</th", "ink>\n\n", "In ", "Lucca.")
        server.script({"town": "</think>"}, thinking, thinking, Say("Namur, ", "or", then="length"))
        model = model_for(server)
        assert model.generate_json("Where?", Place).town == "</think>"
        assert [list(model.stream("Where?")) for _ in range(2)] == [["In ", "Lucca."]] * 2
        with pytest.raises(OutOfTokens):
            next(model.stream("Where?"))


def test_a_first_reply_that_is_cut_may_be_a_thought_and_is_withheld():
    with OpenAIServer() as server:
        server.script(Say("Namur, ", "or", then="length"))
        with pytest.raises(OutOfTokens):
            next(model_for(server).stream("Where?"))


def test_the_check_tries_a_prompt_of_full_size():
    with OpenAIServer() as server:
        server.context_tokens = 4096
        assert model_for(server).check(prompt_tokens=3000).output_tokens == 1
        with pytest.raises(TooLong, match="read only 4,096 tokens"):
            model_for(server).check(prompt_tokens=8000)


@pytest.mark.parametrize(
    ("model", "chosen", "sent"),
    [
        (None, None, {"thinkingLevel": 1}),
        (None, "high", {"thinkingLevel": 3}),
        (None, "default", None),
        ("gemini-2.5-flash", None, {"thinkingBudget": 512}),
        ("gemini-2.0-flash", "high", None),
        ("my-tuned-model", None, None),
    ],
)
def test_gemini_is_told_how_much_to_think_in_the_way_that_its_version_takes(model, chosen, sent):
    with GeminiServer() as server:
        model_for(server, generation_model=model, llm_thinking=chosen).generate("Where?")
    assert server.requests[0].body["generationConfig"].get("thinkingConfig") == sent


def test_thinking_leaves_room_for_the_answer_or_is_named_as_the_cause():
    with GeminiServer() as server:
        server.thinks_hard = True
        assert model_for(server).check(prompt_tokens=8000) == Usage(5, 1)
        with pytest.raises(OutOfTokens, match=r"2,048 tokens on thinking.*COCITE_LLM_THINKING"):
            model_for(server, llm_thinking="default").generate("Where?")


@pytest.mark.parametrize(
    "pieces",
    [["<think>Namur?</think>\n\n", '{"town": "Lucca"}'], ["\n<th", "ink>{}</thi", "nk>", " ", '{"town":', ' "Lucca"}']],
)
def test_thoughts_in_the_text_are_not_the_answer(pieces):
    with OpenAIServer() as server:
        server.script(Say(*pieces))
        assert "".join(model_for(server).stream("Where?")) == '{"town": "Lucca"}'
        assert model_for(server).generate_json("Where?", Place).town == "Lucca"
        server.script("Namur, perhaps.\n</think>\n\nLucca", "The tag is <think>.", Say("<think>Hm", then="length"))
        assert [model_for(server).generate("Where?").text for _ in range(2)] == ["Lucca", "The tag is <think>."]
        with pytest.raises(OutOfTokens, match="on thinking"):
            model_for(server).generate("Where?")


def test_content_may_be_a_list_of_parts_and_a_missing_count_is_estimated():
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}, {"type": "text", "text": "Lucca"}]
    with OpenAIServer() as server:
        server.script(Raw(json.dumps({"choices": [{"message": {"content": parts}}]}).encode()))
        assert model_for(server).generate("Where?") == Reply("Lucca", Usage(3, 2), truncated=False)


def test_a_meter_counts_every_request_inside_it_even_one_that_fails(server):
    server.script("In Lucca", "not a form")
    model = model_for(server)
    with metered() as whole:
        model.generate("Where?")
        with metered() as part, pytest.raises(Unreadable):
            model.generate_json("And where now?", Place)
    model.generate("Where?")
    assert (whole.usage, part.usage) == (Usage(4, 5), Usage(3, 3))


def test_a_server_that_has_gone_is_unreachable():
    for kind in (GeminiServer, OpenAIServer):
        with kind() as server:
            model = model_for(server)
        with pytest.raises(Unreachable, match="no connection"):
            model.generate("Where?")


def test_a_silent_server_meets_the_deadline(server, ask):
    server.script(Stall())
    with pytest.raises(TimedOut, match=r"within 0\.2 s"):
        ask(timeout=0.2)


@pytest.mark.parametrize("then", ["stall", "trickle"])
def test_the_deadline_covers_the_whole_stream(server, then):
    server.script(Say("In ", then=then))
    with pytest.raises(TimedOut):
        list(model_for(server).stream("Where?", timeout=0.3))


def test_nothing_is_sent_once_the_deadline_has_passed(server, ask):
    with pytest.raises(TimedOut):
        ask(timeout=0)
    assert server.requests == []


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        (Block(), Blocked, "blocked the prompt"),
        (Say("In", then="filter"), Blocked, "blocked its reply"),
        (Say(then="length", thought="Hmm"), OutOfTokens, "COCITE_LLM_MAX_TOKENS"),
        (Say("In", then="other"), CutShort, "stopped before"),
        (Say(" "), Unreadable, "empty"),
        (Raw(b"<html>Sign in</html>"), (Unreadable, CutShort), "reply"),
        (Say("x" * 3000), Unreadable, "past its token limit"),
    ],
)
def test_a_reply_that_is_no_answer_is_a_clear_error(server, ask, step, error, message):
    server.script(step)
    with pytest.raises(error, match=message):
        ask(max_tokens=20)
    assert len(server.requests) == 1


@pytest.mark.parametrize("then", ["drop", "end"])
def test_a_stream_cut_short_is_an_error_and_is_not_started_again(server, then):
    model = known_not_to_think(server)
    server.script(Say("In ", "Ly", then=then), "Namur")
    seen = []
    with pytest.raises(CutShort):
        seen.extend(model.stream("Where?"))
    assert seen == ["In ", "Ly"]
    assert len(server.requests) == 1


def test_a_stream_that_drops_before_its_first_word_is_started_again(server):
    server.script(Say(then="drop"), "Lucca")
    assert list(model_for(server).stream("Where?")) == ["Lucca"]


def test_text_that_reaches_the_token_limit_is_marked(server):
    server.script("In Lucca.", Say("In Ly", then="length"))
    model = model_for(server)
    assert [model.generate("Where?").truncated for _ in range(2)] == [False, True]


@pytest.mark.parametrize("step", [{"town": "Lucca"}, '```json\n{"town": "Lucca"}\n```'])
def test_structured_output_sends_the_schema(server, step):
    server.script(step)
    assert model_for(server).generate_json("Where?", Place) == Place(town="Lucca")
    body = server.requests[0].body
    if isinstance(server, GeminiServer):
        assert body["generationConfig"]["responseJsonSchema"] == SCHEMA | {"propertyOrdering": ["town", "certain"]}
    else:
        assert body["response_format"]["json_schema"] == {"name": "reply", "strict": True, "schema": SCHEMA}


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("Lucca, I think", Unreadable),
        ("[1]", Unreadable),
        ({"town": 7}, Unreadable),
        ("[" * 5000, Unreadable),
        (Say("{", then="length"), OutOfTokens),
    ],
    ids=["prose", "list", "mistyped", "nested", "truncated"],
)
def test_structured_output_is_the_form_or_an_error(server, step, error):
    server.script(step)
    with pytest.raises(error):
        model_for(server).generate_json("Where?", Place)


@pytest.mark.parametrize(("model", "sampled"), [(None, False), ("gemini-2.5-pro", True), ("gemini-3.6-flash", False)])
def test_gemini_gets_sampling_parameters_only_where_it_takes_them(model, sampled):
    with GeminiServer() as server:
        model_for(server, generation_model=model, vertex_location="eu").generate("Where?")
    (request,) = server.requests
    sampling = {"temperature": 0.3, "topP": 0.95, "topK": 40} if sampled else {}
    del request.body["generationConfig"]["thinkingConfig"]
    assert request.body["generationConfig"] == pytest.approx({"maxOutputTokens": 2048} | sampling)
    assert f"/locations/eu/publishers/google/models/{model or 'gemini-3.8-flash'}:" in request.path
    assert "authorization" not in map(str.lower, request.headers)


def test_each_location_has_its_host():
    from cocite_models.llm.gemini import host_for

    assert [host_for(location) for location in ("global", "eu", "europe-west4")] == [
        "aiplatform.googleapis.com",
        "aiplatform.eu.rep.googleapis.com",
        "europe-west4-aiplatform.googleapis.com",
    ]


def test_a_field_that_a_server_refuses_is_not_sent_again():
    with OpenAIServer() as server:
        server.script(
            Fail(400, "Unrecognized argument: top_k"), Fail(400, "Unsupported parameter: 'max_tokens'"), "Lucca"
        )
        model = model_for(server)
        assert [model.generate("Where?").text for _ in range(2)] == ["Lucca", "Lucca"]
    assert len(server.requests) == 4
    assert set(server.requests[-1].body) == {"model", "messages", "max_completion_tokens", "temperature", "top_p"}


@pytest.mark.parametrize(
    "complaint",
    ["`temperature` and `top_p` cannot both be specified for this model.", "Give either temperature or topP."],
)
def test_a_server_that_takes_only_one_way_of_sampling_gets_the_temperature(complaint):
    with OpenAIServer() as server:
        server.script(lambda _: Fail(400, complaint) if "top_p" in server.requests[-1].body else "Lucca")
        model = model_for(server)
        assert [model.generate("Where?").text for _ in range(2)] == ["Lucca", "Lucca"]
    assert [("temperature" in each.body, "top_p" in each.body) for each in server.requests[1:]] == [(True, False)] * 2


def test_a_complaint_that_only_quotes_the_request_costs_later_ones_no_field():
    with OpenAIServer() as server:
        server.script(Fail(422, "bad input: {'temperature': 0.3, 'top_p': 0.95}"))
        model = model_for(server)
        with pytest.raises(Rejected):
            model.generate("Where?")
        server.script("Lucca")
        model.generate("Where?")
    assert {"temperature", "top_p"} <= set(server.requests[-1].body)


def test_the_key_is_sent_and_never_shown():
    with OpenAIServer() as server:
        server.script(Fail(401, "Incorrect key: sesame"))
        with pytest.raises(Rejected) as refusal:
            model_for(server, llm_api_key="sesame").generate("Where?")
    assert server.requests[0].headers["Authorization"] == "Bearer sesame"
    assert "sesame" not in str(refusal.value)


def test_a_pause_that_would_pass_the_deadline_is_not_taken():
    with OpenAIServer() as server:
        server.script(Fail(429, retry_after=3600), "Lucca")
        with pytest.raises(Unreachable, match="rate"):
            model_for(server).generate("Where?")


def test_googles_usual_variables_are_accepted_and_ours_win(monkeypatch):
    for name, value in {
        "PROJECT_ID": "a",
        "COCITE_PROJECT_ID": "b",
        "GENERATION_MODEL": "m",
        "VERTEX_LOCATION": "us",
    }.items():
        monkeypatch.setenv(name, value)
    settings = LanguageModelSettings()
    assert (settings.project_id, settings.generation_model, settings.vertex_location) == ("b", "m", "us")
    assert LanguageModelSettings(project_id="c").project_id == "c"
    assert language_model(settings) is None


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"llm": "gemini"}, "COCITE_PROJECT_ID"),
        ({"llm": "openai", "generation_model": "m"}, "COCITE_LLM_URL"),
        ({"llm_url": "localhost:8080"}, "llm_url"),
        ({"llm_api_key": "two\nlines"}, "COCITE_LLM_API_KEY"),
    ],
)
def test_incomplete_settings_name_what_is_wrong(settings, named):
    with pytest.raises(ValidationError, match=named):
        LanguageModelSettings(**settings)


def test_making_a_model_loads_no_client_library():
    code = (
        "import sys; from cocite_models.llm import *;"
        "language_model(LanguageModelSettings(llm='gemini', project_id='p'));"
        "print({'httpx', 'google.auth', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
