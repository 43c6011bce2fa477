"""One collection's work does not hold up another's."""

import threading

import pytest

from cocite_knowledge.jobs.extracting import Extracting
from cocite_knowledge.jobs.turns import Turns
from tests.support.knowledge import part, running


def test_turns_go_round_and_pass_over_a_locked_collection():
    turns, taken = Turns(lambda name: name == "importing"), []
    for _ in range(5):
        with turns.take(["importing", "large", "small"]) as name:
            taken.append(name)
    assert taken == ["large", "small", "large", "small", "large"]
    with turns.take(["large"]) as first, turns.take(["large"]) as second:
        assert (first, second) == ("large", None)


def test_a_document_is_read_while_another_collection_has_all_its_workers(tmp_path, monkeypatch):
    started, done, extract = threading.Event(), threading.Event(), Extracting._extract

    def slowly(self, lease):
        if lease.collection == large.collection:
            started.set()
            done.wait()
        extract(self, lease)

    monkeypatch.setattr(Extracting, "_extract", slowly)
    monkeypatch.setattr("cocite_knowledge.store.extractions._DOCUMENTS_IN_A_LEASE", 1)
    with running(f"sqlite:///{tmp_path}/knowledge.db", extraction_workers=1) as large:
        try:
            large.call("PutDocuments", parts=[part(f"book {n}", "Keld Works acquired Sable Mills.") for n in range(3)])
            large.call("SettleKnowledge", wait_seconds=0.01)
            assert started.wait(60)
            small = large.another()
            small.put("note", "Orla Venn was born in Tarsk.")
            assert small.fact("Tarsk").subject == "Orla Venn"
        finally:
            done.set()


def test_a_collection_settles_while_another_is_in_a_long_write(database_url):
    if database_url.startswith("sqlite"):
        pytest.skip("SQLite has one writer at a time")
    with running(database_url, extraction_workers=1) as importing:
        importing.put("book", "Keld Works acquired Sable Mills.")
        importing.add(("feed", "Gull", "price", "$40"))
        with importing.database.write(lock=importing.collection):
            small = importing.another()
            small.put("note", "Orla Venn was born in Tarsk.")
            assert small.fact("Tarsk").subject == "Orla Venn"
