"""Asking, drafts and surveys with a language model and with Vertex AI Search, each on its loopback server."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import cocite
import cocite_local
from tests.support.console import ask, cited, press, send
from tests.support.language_models import Fail, OpenAIServer, Say
from tests.support.model_roles import Roles, judging, reading
from tests.support.vertex_search import VertexSearchServer
from tests.support.web import http_for

TEXT = "The gate of the old weir is painted dark green every spring."
OTHER = "Each April the keeper gives the gate of the old weir a coat of dark green paint."
QUESTION = "What colour is the gate of the old weir painted?"
WRITTEN = "The gate of the old weir is painted dark green [C1]. "


@contextmanager
def serving(folder, **settings):
    with (
        cocite_local.Stack(folder, **settings) as stack,
        cocite.Client(stack.target) as client,
        http_for(stack) as url,
    ):
        client.add_text("weir.txt", TEXT, metadata={"organization": "River Trust", "date": "2022-05"})
        client.add_text("diary.txt", OTHER)
        yield url


@pytest.fixture(scope="module")
def with_a_model(tmp_path_factory):
    with OpenAIServer() as model, serving(tmp_path_factory.mktemp("model"), **model.settings) as url:
        yield model, url


@pytest.fixture
def store():
    with VertexSearchServer() as server:
        yield server


def readings(prompt):
    labels = sorted(set(re.findall(r"C\d+", prompt)))
    return {
        "readings": [{"label": at, "quote": quote, "value": "dark green"} for at in labels for quote in (TEXT, OTHER)]
    }


def test_a_models_answer_has_labels_and_witnesses(page, with_a_model, fits):
    model, url = with_a_model
    model.script(Roles(readings, WRITTEN))
    page.goto(url)
    card = ask(page, QUESTION)
    expect(card.locator(".answer")).to_have_text(re.compile(r"^The gate of the old weir is painted dark green 1\.\s*$"))
    expect(card.locator(".side")).to_contain_text("2 independent sources")
    fits("model")
    expect(cited(card).locator("mark")).to_contain_text("dark green")


def test_a_models_answer_streams_in_and_can_be_cancelled(page, with_a_model):
    model, url = with_a_model
    model.script(Roles(readings, Say(WRITTEN, "It is painted", then="stall")))
    page.goto(url)
    card = send(page, QUESTION)
    expect(card.locator(".pending")).to_have_text("The gate of the old weir is painted dark green.")
    press(card, "Cancel")
    model.script(Roles(readings, WRITTEN))
    press(card, "Try again")
    expect(card.locator(".side h3")).to_have_text("dark green")


def test_a_model_that_is_down_is_a_warning_beside_the_answer(page, with_a_model):
    model, url = with_a_model
    model.script(Fail(503))
    page.goto(url)
    card = ask(page, QUESTION)
    expect(card.locator(".warning").first).to_contain_text("language model")
    expect(card.locator(".answer")).to_contain_text("dark green")


def test_a_model_checks_a_draft_and_its_verdicts_have_witnesses(page, with_a_model, fits):
    model, url = with_a_model
    model.script(Roles(reading((TEXT, "yes"), (OTHER, "yes")), checks=judging("sluice", each_alone=True)))
    asked = len(model.requests)
    page.goto(f"{url}/#corroborate")
    page.get_by_label("Draft").fill("The sluice gate gets fresh green paint once a year.")
    press(page, "Check")
    expect(page.locator(".tally .badge")).to_have_text("1 supported")
    assert len(model.requests) > asked
    page.locator(".words").click()
    expect(page.locator(".side blockquote")).to_have_count(2)
    fits("model-draft")

    model.script(Fail(503))
    page.get_by_label("Draft").fill(TEXT)
    press(page, "Check again")
    expect(page.locator(".report > p.warning").first).to_contain_text("Checked 1 sentence without the language model")
    press(page, "Copy with citations")
    assert "without the language model" in page.evaluate("() => navigator.clipboard.readText()")


def test_a_survey_spends_no_token_before_the_person_has_seen_the_cost(page, with_a_model, fits):
    model, url = with_a_model
    model.script({"disagreements": []})
    asked = len(model.requests)
    page.goto(f"{url}/#disputes")
    expect(page.get_by_text("The language model will use about")).to_be_visible()
    fits("survey-cost")
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")
    press(page, "Find disputes")
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    assert len(model.requests) == asked
    press(page, "Go on")
    expect(page.get_by_text("No disputes found")).to_be_visible()
    assert len(model.requests) > asked


def test_an_answer_from_vertex_ai_search_opens_in_its_passage(page, store, tmp_path):
    with serving(tmp_path, **store.settings) as url:
        page.goto(url)
        asked = len(store.requests)
        card = ask(page, QUESTION)
        assert len(store.requests) > asked
        card.locator(".quote", has_text="River Trust").get_by_role("button").click()
        expect(page.get_by_role("button", name="Download", exact=True)).to_be_visible()
        expect(page.locator("mark")).to_have_text(TEXT)


def test_a_result_from_a_store_that_others_fill_opens_where_it_came_from(page, store, tmp_path, fits):
    store.entries["a"] = {"text": TEXT, "source_uri": "https://youtu.be/a", "start_sec": 753, "end_sec": 788}
    settings = store.settings | {"discovery_external_collection": "library"}
    with cocite_local.Stack(tmp_path, **settings) as stack, http_for(stack) as url:
        page.goto(f"{url}/?collection=library")
        expect(ask(page, "Who designed the lighthouse by the weir?").locator(".nearby")).to_contain_text(TEXT)
        dialog = cited(ask(page, QUESTION))
        expect(dialog.get_by_role("link", name="Play from 12:33")).to_have_attribute(
            "href", "https://youtu.be/a?t=753s"
        )
        expect(dialog.locator("mark")).to_have_text(TEXT)
        fits("vertex")
        expect(dialog.locator(".warning, .problem")).to_have_count(0)
