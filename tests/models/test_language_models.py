"""Both real clients, against loopback servers."""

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
    OutOfTokens,
    Rejected,
    Reply,
    TimedOut,
    Unreachable,
    Unreadable,
    Usage,
    language_model,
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
    assert model.generate("Where is it?", system="Be brief.") == Reply("In Lucca.", Usage(3, 5), truncated=False)
    assert tokens == {(model.name, "input"): 3, (model.name, "output"): 5}
    assert [(request.prompt, request.system) for request in server.requests] == [("Where is it?", "Be brief.")]


def test_a_stream_gives_each_piece_intact(server, tokens):
    pieces = ["في ليون [C", '1]\u2028 "}]{', "\n\ndata: 里昂"]
    server.script(Say(*pieces))
    model = model_for(server)
    assert list(model.stream("Where?")) == pieces
    assert tokens[model.name, "input"] == 1


def test_closing_a_stream_hangs_up(server):
    server.script(Say("In ", then="trickle"))
    stream = model_for(server).stream("Where?")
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
    with pytest.raises(Unreachable, match=f"HTTP {status}"):
        ask()
    assert len(server.requests) == 4


@pytest.mark.parametrize("status", [400, 403, 404])
def test_a_refusal_is_not_repeated_and_names_the_settings(server, ask, status):
    server.script(Fail(status, "no such model"))
    with pytest.raises(Rejected, match=r"no such model.*COCITE_GENERATION_MODEL"):
        ask()
    assert len(server.requests) == 1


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
    server.script(Say("In ", "Ly", then=then), "Namur")
    seen = []
    with pytest.raises(CutShort):
        seen.extend(model_for(server).stream("Where?"))
    assert seen == ["In ", "Ly"]
    assert len(server.requests) == 1


def test_a_stream_that_drops_before_its_first_word_is_started_again(server):
    server.script(Say(then="drop"), "Lucca")
    assert list(model_for(server).stream("Where?")) == ["Lucca"]


def test_text_that_reaches_the_token_limit_is_marked(server):
    server.script(Say("In Ly", then="length"))
    assert model_for(server).generate("Where?").truncated


@pytest.mark.parametrize("step", [{"town": "Lucca"}, '```json\n{"town": "Lucca"}\n```'])
def test_structured_output_sends_the_schema(server, step):
    server.script(step)
    assert model_for(server).generate_json("Where?", Place) == Place(town="Lucca")
    body = server.requests[0].body
    if isinstance(server, GeminiServer):
        assert body["generationConfig"]["responseJsonSchema"] == SCHEMA
    else:
        assert body["response_format"]["json_schema"]["schema"] == SCHEMA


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
