"""What goes in, and what is left when it is taken out."""

import json
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from cocite_knowledge.api import document_calls
from cocite_knowledge.jobs import extractor_pool
from cocite_knowledge.store import imports, usage
from cocite_runtime.debounce import Debounce
from cocite_runtime.subprocesses import Crashed, ProcessPool
from tests.support.knowledge import claim, part, running
from tests.support.steps import sqlite_steps

GOOD = claim("feed", "Gull", "price", "$40", row=2)


def objects(knowledge, **filters):
    return sorted(fact.object for fact in knowledge.facts(**filters))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (claim("feed", " ", "price", "$4", row=9), "line 9: subject: is empty"),
        (claim("", "Tern", "price", "$4"), "claim 2: source: is empty"),
        (claim("feed", "Tern", "price", "$4", "someday", row=9), "line 9: time: "),
        (claim("feed", "Tern", "price", "$4", confidence=float("nan"), row=9), "line 9: confidence: nan is not"),
        (claim("feed", "Tern", "price", "4" * 2001, row=9), "line 9: object length: .*COCITE_MAX_FIELD_CHARS"),
        (claim("feed", "Te\0rn", "price", "$4", row=9), "line 9: subject: holds a NUL"),
    ],
)
def test_a_bad_row_is_named_and_nothing_of_its_import_is_stored(knowledge, bad, message):
    knowledge.add(("other", "Skua", "price", "$7"))
    with pytest.raises(grpc.RpcError, match=message):
        knowledge.add(GOOD, bad)
    assert objects(knowledge) == ["$7"]


def test_an_import_that_is_cut_short_or_fails_midway_stores_nothing(knowledge, monkeypatch):
    knowledge.add(("other", "Skua", "price", "$7"))
    before = knowledge.rows()
    with pytest.raises(grpc.RpcError, match="ended before its last message"):
        knowledge.call("AddTriplets", claims=[GOOD], more=True)

    def fail(_scope):
        raise OSError("the disk is full")

    monkeypatch.setattr(imports, "refresh_stale", fail)
    with pytest.raises(grpc.RpcError, match="internal error"):
        knowledge.add(GOOD)
    assert knowledge.rows() == before


def test_an_import_in_many_batches_equals_one_in_a_single_batch(knowledge, monkeypatch):
    rows = [(f"s{n % 3}", f"Porter {n % 7}", "killed", f"Guard {n % 5}", f"200{n % 2}") for n in range(60)]
    whole = knowledge.another()
    whole.add(*rows)
    whole.aliases(("Porter 1", "Porter 2"))
    expected = whole.rows()
    monkeypatch.setattr(imports, "_BATCH", 7)
    reply = knowledge.add(*rows, rows[0], ("s0", "Gull", "price", "N/A"))
    knowledge.aliases(("Porter 1", "Porter 2"))
    assert (reply.added, reply.skipped) == (60, 2)
    assert knowledge.rows() == expected


def test_extraction_gives_way_while_documents_are_being_stored(knowledge, monkeypatch):
    debounces, idle = [], []
    writing, store = Debounce.writing, document_calls.put_documents
    monkeypatch.setattr(Debounce, "writing", lambda debounce: debounces.append(debounce) or writing(debounce))
    monkeypatch.setattr("cocite_runtime.debounce._QUIET_SECONDS", 0)
    monkeypatch.setattr(document_calls, "put_documents", lambda *a: idle.append(debounces[0].is_due()) or store(*a))
    knowledge.put("note", "Keld Works is based in Tarsk.")
    knowledge.settle()
    assert idle == [False]
    assert objects(knowledge) == ["Tarsk"]


def test_late_and_repeated_messages_do_no_harm(knowledge):
    knowledge.put("note", "Keld Works is based in Tarsk.", sequence=5)
    knowledge.put("note", "Keld Works is based in Ashby.", sequence=4)
    assert (knowledge.remove("note", sequence=3), objects(knowledge)) == ([], ["Tarsk"])
    assert knowledge.remove("note", sequence=7) == ["note"]
    knowledge.put("note", "Keld Works is based in Corle.", sequence=6)
    assert objects(knowledge) == []
    knowledge.add(("note", "Gull", "price", "$40"))
    assert (knowledge.remove("note", sequence=7), objects(knowledge)) == ([], ["$40"])


def test_a_document_that_was_cut_short_is_refused(knowledge):
    knowledge.put("note", "Keld Works is based in Tarsk.")
    short = part("note", "Keld Works is based in Ashby.\nIt has a wharf.")
    del short.passages[1]
    with pytest.raises(grpc.RpcError, match="passage_count: is 2, but 'note' came with 1"):
        knowledge.call("PutDocuments", parts=[short])
    assert objects(knowledge) == ["Tarsk"]


def test_removal_and_replacement_leave_no_text_behind(knowledge):
    knowledge.call(
        "PutAxioms", text=json.dumps([{"id": "a", "statement": "-", "rule": {"predicate": "price", "max": 9}}])
    )
    knowledge.put("stays", "Orla Venn was born in Tarsk.")
    before = knowledge.rows()
    knowledge.put("zorvath", "Orla Venn was born in Zorvath. Keld Works hired Ilse Zorvath.", title="Zorvath")
    knowledge.put("stays", "Orla Venn was born in Tarsk.\nOrla Venn founded Zorvath Glass.")
    knowledge.add(*((f"zorvath-{n}", "Zorvath barge", p, "$40") for n in range(3) for p in ("price", "zorvathed")))
    knowledge.call("UpdateSource", id="zorvath-0", trust=0.9)
    assert knowledge.rows(with_history=True)["knowledge_judgments"]

    knowledge.remove("zorvath", "zorvath-0", "zorvath-1", "zorvath-2")
    knowledge.put("stays", "Orla Venn was born in Tarsk.")
    assert knowledge.rows() == before
    assert "zorvath" not in repr(knowledge.rows(with_history=True)).lower()


def test_aliases_and_vocabulary_apply_to_what_was_already_there(knowledge):
    knowledge.put("note", "Keld hired Orla Venn.")
    knowledge.add(("feed", "Keld Works", "took on board", "Orla Venn"))
    assert len(knowledge.facts()) == 2
    knowledge.aliases(("Keld Works", "Keld"))
    assert knowledge.call("PutVocabulary", text="relations:\n  HIRE: {wordings: [take on board]}").count == 1
    assert [fact.origin_count for fact in knowledge.facts(subject="keld")] == [2]
    with pytest.raises(grpc.RpcError, match="vocabulary: line 2"):
        knowledge.call("PutVocabulary", text="relations:\n  HIRE: {wrdings: []}")
    knowledge.aliases()
    assert len(knowledge.facts()) == 2


def test_inputs_restored_before_the_documents_give_the_same_collection(knowledge):
    text = "Orla Venn was born in Tarsk."
    knowledge.aliases(("Orla Venn", "O. Venn"))
    knowledge.put("note", text)
    knowledge.add(claim("feed", "O. Venn", "born in", "Milbrook", confidence=0.9, origin="guild", row=4))
    knowledge.call("UpdateSource", id="note", trust=0.6, date="2020")
    knowledge.call("ResolveConflict", conflict_id=knowledge.conflicts()[0].id, keep_fact_id=knowledge.fact("Tarsk").id)

    restored = knowledge.another()
    for _ in range(2):
        restored.call("LoadInputs", records=knowledge.dump())
    restored.put("note", text)
    assert restored.rows() == knowledge.rows()
    with pytest.raises(grpc.RpcError, match="record 2: alias: alias: Field required"):
        restored.call("LoadInputs", records=[knowledge.dump()[0], '{"kind": "alias", "name": "x"}'])


def test_facts_are_paged_and_filtered(knowledge):
    knowledge.add(*(("a", f"Skiff {n}", "price", "$4") for n in range(5)), ("a", "Gull", "was bought by", "Keld Works"))
    knowledge.add(("b", "Skiff 1", "price", "$4"))
    seen, token = [], ""
    while not seen or token:
        page = knowledge.call("ListFacts", page_size=4, page_token=token)
        seen, token = [*seen, *page.facts], page.next_page_token
    assert len({fact.id for fact in seen}) == len(seen) == 6
    assert [fact.subject for fact in knowledge.facts(tier=2)] == ["Skiff 1"]
    for filters in ({"subject": "gull"}, {"subject": "Keld Works"}, {"query": "wor kel"}):
        assert objects(knowledge, **filters) == ["Keld Works"]
    assert objects(knowledge, query="skiff keld") == []
    with pytest.raises(grpc.RpcError, match="nothing has been added"):
        knowledge.another().call("ListFacts")


def test_replicas_writing_to_one_fact_neither_lose_a_source_nor_count_it_twice(database_url):
    with running(database_url) as one, running(database_url) as other, ThreadPoolExecutor(8) as pool:
        other.collection = one.collection
        writes = [(replica, f"s{n}") for n in range(12) for replica in (one, other)]
        replies = pool.map(lambda write: write[0].add((write[1], "Gull", "price", "$40")), writes)
        assert sum(reply.added for reply in replies) == 12
        assert (one.fact("Gull").origin_count, other.call("GetVerificationStats").claims) == (12, 12)


def test_much_text_is_read_in_other_processes_with_the_same_result(tmp_path, monkeypatch):
    with running(f"sqlite:///{tmp_path}/knowledge.db", extraction_workers=1) as here:
        parts = [part(f"note-{n}", f"Keld Works acquired Yard {n}.\nOrla Venn was born in Tarsk.") for n in range(3)]
        here.call("PutDocuments", parts=parts)
        expected = here.rows()
        monkeypatch.setattr(extractor_pool, "_WORTH_A_PROCESS", 0)
        monkeypatch.delattr(extractor_pool._Reader, "__call__")
        apart = here.another()
        apart.call("PutDocuments", parts=parts)
        assert apart.rows() == expected
        assert len(expected["knowledge_claims"]) >= 6


def test_without_a_parser_the_collection_settles_and_says_why(tmp_path):
    with running(f"sqlite:///{tmp_path}/knowledge.db", offline=True, model_cache=tmp_path / "empty") as knowledge:
        knowledge.put("note", "Keld Works is based in Tarsk.")
        (problem,) = knowledge.settle()
        assert problem.startswith("no claims were read from 1 of the documents: ")


def test_a_write_does_no_more_work_in_a_larger_store(tmp_path, monkeypatch):
    """Counted in steps of SQLite's virtual machine, on the threads that serve calls."""
    # Erasing has to copy the whole file.
    monkeypatch.setattr("cocite_knowledge.api.document_calls.forget_removed", lambda *_: None)

    def work_at(size):
        store = knowledge.another()
        for predicate in ("acquired", "killed"):
            store.add(*((f"s{n}", "Keld", predicate, f"Yard {n}") for n in range(size)))
        store.settle()
        steps.clear()
        store.add(*(("new", "Keld", predicate, "Yard 1") for predicate in ("acquired", "killed", "berth")))
        store.call("PutDocuments", parts=[part("note", "?", origin="wire")])
        store.remove("new", "note")
        return sum(name not in ("extraction", "learning", "judging", "MainThread") for name in steps)

    with sqlite_steps() as steps, running(f"sqlite:///{tmp_path}/knowledge.db") as knowledge:
        assert 0 < work_at(600) <= 1.3 * work_at(6)


def test_learning_counts_only_the_subject_that_changed_and_keeps_its_trust(knowledge, monkeypatch):
    knowledge.add(*((source, f"Porter {n}", "born in", source[0]) for n in range(30) for source in ("a1", "a2", "b")))
    trust = knowledge.sources()["b"].trust
    counted, count = [], usage.usage_of
    monkeypatch.setattr(usage, "usage_of", lambda uses: counted.append(len(uses)) or count(uses))
    monkeypatch.setattr("cocite_knowledge.weighing.trust.learn_trust", lambda *_: counted.append("trust") or {})
    knowledge.add(("c", "Porter 1", "berth", "East"))
    assert knowledge.sources()["b"].trust == trust < 0.5
    assert counted == [4]


def test_a_crashed_extracting_process_is_blamed_on_the_document_that_it_was_reading(tmp_path, monkeypatch):
    def run(_pool, assignment):
        for source, passages in assignment.documents.items():
            if "poison" in passages[0].text:
                raise Crashed
            yield extractor_pool.Progress(source, is_end=True)

    monkeypatch.setattr(extractor_pool, "_WORTH_A_PROCESS", 0)
    monkeypatch.setattr(ProcessPool, "run", run)
    with running(f"sqlite:///{tmp_path}/knowledge.db", extraction_workers=1) as knowledge:
        knowledge.call(
            "PutDocuments", parts=[part("bad", "It is poison."), *(part(f"n{n}", "Fine.") for n in range(5))]
        )
        (problem,) = knowledge.settle()
        assert problem.startswith("no claims were read from 1 of the documents: the extracting process crashed")


def test_a_document_that_keeps_failing_is_given_up_until_it_changes(tmp_path, monkeypatch):
    attempts = []

    def extract(_extractor, passages, *_rules):
        attempts.append(passages[0].text)
        if "poison" in passages[0].text:
            raise RecursionError
        return []

    monkeypatch.setattr(extractor_pool.WithTables, "extract", extract)
    monkeypatch.setattr("cocite_knowledge.store.extractions._RETRY_SECONDS", 0)
    with running(f"sqlite:///{tmp_path}/knowledge.db", extraction_workers=1) as knowledge:
        knowledge.put("bad", "It is poison.")
        (problem,) = knowledge.settle()
        assert problem.startswith("bad: its claims were given up after 3 attempts: the extractor failed")
        knowledge.put("bad", "It is mended.")
        assert knowledge.settle() == []
    assert attempts == ["It is poison."] * 3 + ["It is mended."]
