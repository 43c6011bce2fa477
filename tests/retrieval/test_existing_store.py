"""A system that has a data store, four settings and callers already works with cocite unchanged."""

import httpx
import pytest

import cocite
import cocite_local
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import load
from cocite_synthesis.settings import SynthesisSettings
from tests.support.language_models import GeminiServer
from tests.support.vertex_search import SERVING_CONFIG, VertexSearchServer
from tests.support.web import http_for

QUESTION = "What colour is the gate of the weir painted?"
SPOKEN = "The gate of the weir is painted dark green."
TALK = {"source_uri": "https://youtu.be/a", "title": "Weirs"}
ENTRIES = {
    "summary_talk": {
        "id": "summary_talk",
        "structData": TALK | {"type": "document_summary", "source_id": "talk", "text": "A talk about a weir."},
    },
    "talk_7": TALK | {"text": SPOKEN, "start_sec": 0, "end_sec": 28.5, "series": "Water"},
    "survey_2": {"text": "The weir was surveyed.", "source_uri": "gs://files/survey.pdf", "page": 5},
}


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    with VertexSearchServer() as store, GeminiServer() as gemini, pytest.MonkeyPatch.context() as patch:
        store.entries = ENTRIES
        store.indexable.add("page")
        gemini.script("The gate of the weir is painted dark green [C1].")
        patch.setenv("PROJECT_ID", "test-project")
        patch.setenv("DISCOVERY_SERVING_CONFIG", SERVING_CONFIG)
        patch.setenv("GENERATION_MODEL", "gemini-2.5-flash")
        patch.setenv("VERTEX_LOCATION", "us-central1")
        endpoints = {"discovery_url": store.settings["discovery_url"], "llm_url": gemini.url}
        with cocite_local.Stack(tmp_path_factory.mktemp("data"), **endpoints) as stack:
            patch.undo()
            with http_for(stack) as url, httpx.Client(base_url=url, timeout=120) as http:
                yield stack, http, gemini


def test_chat_gives_summaries_pages_and_timestamps(system):
    _, http, gemini = system
    reply = http.post("/chat", json={"question": QUESTION}).json()
    assert "dark green" in reply["answer"] and "[C1][0:00-0:28]" in reply["answer"]
    assert "/locations/us-central1/publishers/google/models/gemini-2.5-flash:" in gemini.requests[-1].path
    (summary,), (spoken, printed) = reply["summaries"], reply["chunks"]
    assert [(item["id"], item["title"], item["uri"]) for item in (summary, spoken, printed)] == [
        ("summary_talk", "Weirs", "https://youtu.be/a"),
        ("talk_7", "Weirs", "https://youtu.be/a"),
        ("survey_2", "", "gs://files/survey.pdf"),
    ]
    assert summary["metadata"].items() >= {"source_id": "talk", "type": "document_summary"}.items()
    assert spoken["metadata"].items() >= {"start_sec": 0, "end_sec": 28.5, "series": "Water"}.items()
    assert (printed["metadata"]["page"], reply["total_results"]) == (5, 3)


def test_a_filter_in_googles_syntax_passes_the_gateway(system):
    reply = system[1].post("/chat", json={"question": QUESTION, "filter": "page>=3", "as_of": "2024"}).json()
    assert [chunk["id"] for chunk in reply["chunks"]] == ["survey_2"]


def test_the_formatted_reply_is_json_only_for_a_caller_who_takes_nothing_else(system):
    def formatted(accept):
        return system[1].post("/chat/formatted", json={"question": QUESTION}, headers={"accept": accept})

    both = formatted("application/json").json()
    assert both["json_response"]["chunks"][1]["metadata"]["page"] == 5
    assert both["formatted_response"] == formatted("application/json, */*").text


def test_synthesize_takes_results_with_a_title_and_a_uri(system):
    results = [
        {"id": "summary_t", "title": "Weirs", "uri": "", "text": "", "metadata": ENTRIES["summary_talk"]},
        {"id": "t_7", "title": "Weirs", "uri": "gs://files/t.pdf", "text": SPOKEN, "metadata": {"page": 3}},
    ]
    with cocite.Client(system[0].target) as client:
        reply = client.synthesize(QUESTION, search_results=results)
    cited = reply.citations[0]
    assert (cited.document_id, cited.title, cited.anchor_text) == ("gs://files/t.pdf", "Weirs", "[Page 3]")
    assert [summary.text for summary in reply.summaries] == ["A talk about a weir."]


@pytest.mark.parametrize(
    ("ours", "expected"),
    [
        ({}, (True, "default", "gemini")),
        ({"llm": "none", "discovery_external_collection": "library"}, (True, "library", "none")),
        ({"search_backend": "local"}, (False, "", "none")),
        ({"search_backend": "vertex"}, (True, "", "none")),
    ],
)
def test_a_serving_config_selects_its_store_and_gemini_unless_our_settings_say_otherwise(monkeypatch, ours, expected):
    monkeypatch.setenv("DISCOVERY_SERVING_CONFIG", SERVING_CONFIG)
    for name, value in ours.items():
        monkeypatch.setenv(f"COCITE_{name.upper()}", value)
    settings = load(SynthesisSettings)
    assert (settings.uses_vertex, settings.external_collection, settings.llm) == expected
    assert ("read-only" in settings.notice) == ("search_backend" not in ours)


def test_a_project_alone_turns_nothing_on_and_half_a_serving_config_is_refused(monkeypatch):
    monkeypatch.setenv("PROJECT_ID", "test-project")
    settings = load(SynthesisSettings)
    assert (settings.uses_vertex, settings.llm, settings.notice) == (False, "none", "")
    monkeypatch.setenv("DISCOVERY_SERVING_CONFIG", "default_search")
    with pytest.raises(InvalidArgument, match="in the form projects/"):
        load(SynthesisSettings)
