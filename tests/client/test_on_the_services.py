"""Both clients against the real services."""

import asyncio

import pytest
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

import cocite
import cocite_local
from cocite import _base, errors
from cocite._methods import method_for
from cocite.v1 import common_pb2, gateway_pb2, knowledge_pb2, resolver_pb2, synthesis_pb2
from tests.support.files import column, pdf

QUESTION = "Who founded Tarn Works?"
HISTORY = "Irene Rask founded Tarn Works. The kiln is fired every Tuesday."
FOUNDED = ("Irene Rask", "founded", "Tarn Works")
CLAIMS = b"source,subject,predicate,object\nalmanac,Olaf Brandt,was born in,Lucca\n"


def tour(client, restorer, folder):
    """Makes every call, and gives the results by name."""
    folder.mkdir()
    (folder / "history.txt").write_text(HISTORY)
    seen = {
        "aliases": client.put_aliases({"Tarn Works": ["the Works"]}),
        "vocabulary": client.put_vocabulary("relations: {}"),
        "axioms": client.put_axioms('[{"id": "cheap", "statement": "x", "rule": {"predicate": "price", "max": 9}}]'),
        "add": client.add(folder, metadata={"author": "Mira Sol"}),
        "add_text": client.add_text("passing.txt", "Herons nest beside the lake."),
        "remove": client.remove("passing.txt"),
        "retry": client.retry(),
        "revert": client.revert(),
        "add_file": client.add_file("cover.pdf", pdf(column(["A plain cover."]))),
        "page": client.page("cover.pdf", 1, end=7).marks[0],
        "chunks": list(client.chunks("cover.pdf")),
        "uncover": client.remove("cover.pdf"),
        "create_collection": client.create_collection(client.collection),
        "import": client.import_file(CLAIMS, name="claims.csv"),
        "add_triplets": client.add_triplets(
            [{"source": "diary", "subject": "Olaf Brandt", "predicate": "was born in", "object": "Oslo"}]
        ),
        "wait": client.wait(),
        "documents": list(client.documents()),
        "content": client.content("history.txt"),
        "ask": (answer := client.ask(QUESTION)),
        "follow_up": client.ask("What did she found?", history=[answer]),
        "ask_stream": list(client.ask_stream(QUESTION)),
        "search": client.search("kiln", filter='author:"Mira Sol"'),
        "chunk_at": client.chunk_at("history.txt", 3),
        "check": client.check("Irene Rask founded Tarn Works.", HISTORY),
        "link": (mentions := client.link(QUESTION)),
        "plan": (plan := client.plan(QUESTION, mentions).plan),
        "match": (match := client.match(plan)),
        "resolve": (result := client.resolve(plan, match.events, match.entities)),
        "synthesize": client.synthesize(QUESTION, answer_result=result),
        "synthesize_stream": list(client.synthesize_stream(QUESTION, search_results=[{"id": "a", "text": HISTORY}])),
        "find_answers": (found := client.find_answers(QUESTION)),
        "weigh": client.weigh(QUESTION, found.candidates, asked=found.asked),
        "corroborate": client.corroborate(HISTORY),
        "corroborate_draft": list(client.corroborate_draft(HISTORY)),
        "facts": (facts := list(client.facts(subject="Irene Rask", tier="bronze"))),
        "verify": client.verify(facts[0].id, "registry"),
        "update_source": client.update_source("registry", trust=0.9),
        "settled": client.wait(),
        "promote": client.promote(facts[0].id).tier,
        "promote_all": client.promote_all(),
        "explain": client.explain(facts[0].id).fact,
        "similar": client.similar(FOUNDED),
        "compare": client.compare(FOUNDED, FOUNDED),
        "judge": client.judge(("Vase", "price", "12")),
        "judge_all": client.judge_all([("Cup", "price", "3"), ("Vase", "price", "12")]),
        "sources": list(client.sources()),
        "detect_conflicts": client.detect_conflicts(("Olaf Brandt", "was born in", "Bern")),
        "conflicts": (conflicts := list(client.conflicts("unresolved"))),
        "resolve_conflict": client.resolve_conflict(conflicts[0].id, keep=conflicts[0].facts[0].fact_id),
        "stats": client.stats(),
        "exported": client.export(folder / "archive") > 0,
        "restore": restorer.restore(folder / "archive"),
        "join_names": (joined := client.join_names("Lucca", "Oslo")).joined,
        "part_names": client.part_names("Lucca", "Oslo", replaces=joined.id).joined,
        "name_decisions": [each.other for each in list(client.name_decisions())],
        "undo_names": client.undo_names("Lucca", "Oslo").name,
        "listed": {client.collection, restorer.collection} <= set(client.collections()),
        "key": client.create_key(client.collection, "write").key.access,
        "key_listed": client.collection in [key.name for key in list(client.keys())],
        "revoke_key": client.revoke_key(client.collection),
        "set_quota": client.set_quota(documents=9),
        "quota": client.quota(),
        "audit": [entry.action for entry in list(client.audit())],
        "delete_collection": restorer.delete_collection(restorer.collection),
    }
    return {name: plain(value) for name, value in seen.items()}


def plain(value):
    """Without clock times and paths, which no two runs share."""
    if isinstance(value, Message):
        return plain(MessageToDict(value, preserving_proto_field_name=True))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if not key.endswith(("time", "location"))}
    return [plain(item) for item in value] if isinstance(value, list) else value


def public_methods():
    return {
        method.name
        for module in (gateway_pb2, knowledge_pb2, resolver_pb2, synthesis_pb2)
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
        if method.GetOptions().Extensions[common_pb2.access]
    }


def test_both_clients_make_every_public_call_and_get_the_same_results(
    stack, collection, connect_as, tmp_path, monkeypatch
):
    called, options = set(), _base.BaseClient._options

    def recording(client, exchange):
        called.add(method_for(exchange.reply).name)
        return options(client, exchange)

    monkeypatch.setattr(_base.BaseClient, "_options", recording)
    blocking, awaited = (
        tour(*(connect_as(stack.target, kind, collection=f"{collection}-{kind}{n}") for n in "12"), tmp_path / kind)
        for kind in ("blocking", "async")
    )

    assert called == public_methods()
    assert blocking == awaited
    assert blocking["ask"]["values"] == blocking["synthesize"]["values"] == ["Irene Rask"]
    assert blocking["follow_up"]["values"] == ["Tarn Works"]
    assert blocking["ask_stream"][-1]["response"] == blocking["ask"]
    assert [document["id"] for document in blocking["documents"]] == ["history.txt"]
    assert [judgment.get("passes", False) for judgment in blocking["judge_all"]] == [True, False]
    assert blocking["resolve_conflict"]["state"] == "CONFLICT_STATE_RESOLVED"
    assert (blocking["join_names"], blocking["part_names"], blocking["name_decisions"]) == (True, False, ["Oslo"])
    assert blocking["content"] == HISTORY.encode()
    assert blocking["listed"] is blocking["key_listed"] is True


def test_an_unreadable_file_is_raised_and_the_others_are_ready(client, tmp_path):
    (tmp_path / "good.txt").write_text(HISTORY)
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.7\n\x00\x01 nothing follows")
    with pytest.raises(errors.DocumentsFailed, match=r"^bad\.pdf: ") as caught:
        client.add(tmp_path)
    assert [document.id for document in caught.value.documents] == ["bad.pdf"]
    assert [document.id for document in client.documents(state="ready")] == ["good.txt"]


def test_claims_that_fill_several_messages_are_stored_all_or_none(client):
    claims = [{"source": "ledger", "subject": f"Vase {n}", "predicate": "price", "object": "3"} for n in range(501)]
    with pytest.raises(errors.InvalidArgument, match="502"):
        client.add_triplets([*claims, claims[0] | {"subject": ""}])
    assert client.add_triplets(claims).added == 501


def test_the_servers_reasons_arrive_as_exceptions(stack, collection, connect):
    client = connect(stack.target, collection=collection)
    with pytest.raises(errors.UnknownCollection, match=collection):
        list(client.facts())
    client.add_text("history.txt", HISTORY)
    with pytest.raises(errors.InvalidArgument, match="question"):
        client.ask(" ")
    with pytest.raises(errors.LimitExceeded, match=r"4,?000"):
        list(client.ask_stream("Who? " * 1000))
    with pytest.raises(errors.NotFound, match="absent"):
        client.remove("absent")


def test_lists_work_on_a_server_with_small_pages(tmp_path, connect):
    for name in "abc":
        (tmp_path / f"{name}.pdf").write_bytes(b"%PDF-1.7 and nothing more")
    with cocite_local.Stack(tmp_path / "data", max_page_size=2) as stack:
        client = connect(stack.target)
        with pytest.raises(errors.DocumentsFailed, match="and 2 more"):
            client.add(*tmp_path.glob("*.pdf"))
        assert [document.id for document in client.documents()] == ["a.pdf", "b.pdf", "c.pdf"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"max_kk": 5}, "max_kk is not a setting; is max_k meant"), ({"max_k": "many"}, "^COCITE_MAX_K: ")],
)
def test_embedded_mode_refuses_a_bad_setting_with_the_clients_own_error(tmp_path, settings, message):
    with pytest.raises(errors.InvalidArgument, match=message), cocite_local.open(tmp_path / "data", **settings):
        pass
    assert not (tmp_path / "data").exists()


def test_the_async_client_runs_calls_side_by_side_in_embedded_mode(tmp_path):
    async def converse():
        async with cocite_local.open_async(tmp_path) as client:
            await client.add_text("history.txt", HISTORY)
            return await asyncio.gather(client.ask(QUESTION), client.ask("What did Irene Rask found?"))

    assert [list(response.values) for response in asyncio.run(converse())] == [["Irene Rask"], ["Tarn Works"]]


def test_a_lone_resolver_answers_from_the_callers_own_events(stack):
    with cocite.Client(stack.target.removesuffix("gateway") + "resolver") as client:
        result = client.resolve(
            {"intent": "INTENT_FACT", "seed_entities": ["olaf"], "target_event_types": ["RESCUED"]},
            [{"id": "1", "type": "RESCUED", "participants": ["irene", "olaf"]}],
            [{"id": name, "canonical_name": name.title(), "type": "ENTITY_TYPE_PERSON"} for name in ("irene", "olaf")],
        )
        assert [agent.canonical_name for agent in result.agents] == ["Irene"]
        with pytest.raises(errors.Unimplemented):
            client.ask(QUESTION)
