"""Extraction by a language model pays for each passage once, and never more than its cap."""

import json
import time
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

import cocite_local
from cocite_knowledge.store import extractions, tables
from tests.support.language_models import Fail, OpenAIServer

BUYERS = ("Veltra", "Orsk", "Harlan")


def sale(buyer):
    return f"{buyer} bought Pellin{buyer}."


def text_of(*buyers):
    return "".join(f"# On {buyer}\n\n{sale(buyer)}\n\n" for buyer in buyers)


def asked_about(prompt):
    return json.loads(prompt)["passage"].split()[-3]


def read(prompt):
    buyer = asked_about(prompt)
    claim = {"subject": buyer, "predicate": "bought", "object": f"Pellin{buyer}", "negated": False}
    return {"claims": [claim | {"quote": sale(buyer)}]}


@pytest.fixture
def server():
    with OpenAIServer() as server:
        server.script(read)
        yield server


@pytest.fixture
def opened(server, storage, monkeypatch):
    monkeypatch.setattr(extractions, "_RETRY_SECONDS", 0.3)

    @contextmanager
    def opened(**settings):
        with cocite_local.open(**storage, **server.settings, extractor="llm", search_vectors=False, **settings) as db:
            yield db

    return opened


def add(client, *buyers):
    client.add_text("sales.md", text_of(*buyers), wait=False)
    return client.wait()


def until(client, condition):
    while not condition(settled := client.wait()):
        time.sleep(0.1)
    return settled


def subjects(client):
    return sorted(fact.subject for fact in client.facts())


def paid_for(server):
    return [asked_about(request.prompt) for request in server.requests]


def test_a_bad_reply_costs_only_its_passage_and_nothing_else_is_paid_for_again(opened, server, storage):
    server.script(read, "not JSON", read)
    with opened() as client:
        add(client, *BUYERS)
        (usage,) = until(client, lambda settled: not settled.problems).usage
        assert subjects(client) == sorted(BUYERS)
        assert (usage.job, usage.input_tokens > 400, usage.output_tokens > 30) == ("extraction", True, True)

        client.put_aliases({"Veltra Group": ["Veltra"]})
        add(client, "Senna", "Veltra", "Orsk")
        assert subjects(client) == ["Orsk", "Senna", "Veltra Group"]
        assert paid_for(server) == [*BUYERS, "Orsk", "Senna"]

        if not storage["database_url"]:
            with sa.create_engine(f"sqlite:///{storage['data']}/knowledge.db", poolclass=sa.NullPool).connect() as db:
                assert "Harlan" not in str(db.execute(tables.replies.select()).all())
                db.rollback()
                client.remove("sales.md")
                assert db.execute(tables.replies.select()).all() == []


def test_a_passage_is_given_up_after_three_bad_replies_until_a_limit_changes(opened, server):
    server.script(lambda prompt: "not JSON" if asked_about(prompt) == "Orsk" else read(prompt))
    with opened() as client:
        add(client, *BUYERS)
        until(client, lambda settled: "given up after 3 attempts" in str(settled.problems))
        assert subjects(client) == ["Harlan", "Veltra"]
    server.script(read)
    with opened(llm_max_tokens=4000) as client:
        until(client, lambda settled: not settled.problems)
        assert subjects(client) == sorted(BUYERS)
    assert paid_for(server) == [*BUYERS, "Orsk", "Orsk", "Orsk"]


def test_at_the_cap_it_stops_says_so_and_loses_nothing(opened, server, storage):
    with cocite_local.open(**storage, search_vectors=False) as client:
        add(client, *BUYERS)
        assert len(by_the_parser := subjects(client)) == 3
    with opened(extraction_token_cap=1) as client:
        until(client, lambda settled: "raise COCITE_EXTRACTION_TOKEN_CAP" in str(settled.problems))
        assert (paid_for(server), subjects(client)) == (["Veltra"], by_the_parser)
    with opened(extraction_token_cap=100_000) as client:
        until(client, lambda settled: not settled.problems)
    assert paid_for(server) == list(BUYERS)


def test_an_exhausted_quota_is_met_once_and_not_for_every_passage(opened, server, monkeypatch):
    monkeypatch.setattr(extractions, "_RETRY_SECONDS", 60)
    server.script(Fail(429, "You exceeded your current quota."))
    with opened() as client:
        assert "quota is used up" in add(client, *BUYERS).problems[0]
    assert len(server.requests) == 1
