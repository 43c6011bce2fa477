"""A user's program, written against release 5cabbec. It must keep running as it is: never edit it."""

import asyncio
import sys
from pathlib import Path

import cocite
import cocite_local
from cocite import errors
from cocite.files import find_documents
from cocite.v1 import common_pb2, gateway_pb2, knowledge_pb2, resolver_pb2, synthesis_pb2

QUESTION = "Who founded Tarn Works?"
HISTORY = "Irene Rask founded Tarn Works. The kiln is fired every Tuesday."
FOUNDED = ("Irene Rask", "founded", "Tarn Works")
BORN = {"source": "diary", "subject": "Olaf Brandt", "predicate": "was born in", "object": "Oslo"}


def add(client, folder):
    folder.mkdir()
    (folder / "history.txt").write_text(HISTORY)
    assert list(find_documents(folder)) == ["history.txt"]
    client.put_aliases({"Tarn Works": ["the Works"]})
    client.put_vocabulary("relations: {}")
    client.put_axioms('[{"id": "cheap", "statement": "x", "rule": {"predicate": "price", "max": 9}}]')
    assert client.add(folder, metadata={"author": "Mira Sol", "date": "2020-05"}) == ["history.txt"]
    client.add_text("herons.txt", "Herons nest beside the lake.", wait=False)
    client.add_file("notes.md", b"# Glazes\n\nThe blue glaze needs cobalt.", metadata={"tags": ["glaze"]})
    client.remove("herons.txt")
    assert not client.retry()
    claims = b"source,subject,predicate,object\nalmanac,Olaf Brandt,was born in,Lucca\n"
    client.import_file(claims, "claims", name="claims.csv", date_order="dmy", wait=False)
    assert client.add_triplets([BORN]).added == 1
    assert not client.wait(timeout=200, progress=lambda _left: None).problems
    assert [document.id for document in client.documents(state="ready")] == ["history.txt", "notes.md"]


def ask(client):
    answer = client.ask(QUESTION, k=5, language="en", min_tier="bronze", as_of="2021", include_trace=True)
    assert (answer.outcome, answer.route) == (synthesis_pb2.OUTCOME_ANSWERED, gateway_pb2.ROUTE_GRAPH)
    assert list(answer.values) == ["Irene Rask"] and "Irene Rask" in answer.answer and answer.trace
    citation = answer.citations[0]
    assert (citation.document_id, citation.quote) == ("history.txt", "Irene Rask founded Tarn Works.")
    assert HISTORY in client.chunk_at(citation.document_id, citation.start).text
    assert list(client.ask("What did she found?", history=[answer]).values) == ["Tarn Works"]
    assert list(list(client.ask_stream(QUESTION))[-1].response.values) == ["Irene Rask"]
    assert "Tuesday" in client.ask("When is the kiln fired?", filter='author:"Mira Sol"').answer
    assert client.ask("Who designed the lighthouse?").outcome == synthesis_pb2.OUTCOME_NO_ANSWER
    assert client.ask("Where was Olaf Brandt born?").outcome == synthesis_pb2.OUTCOME_DISPUTED
    assert [chunk.document_id for chunk in client.search("cobalt", k=1, filter="tags:glaze").chunks] == ["notes.md"]
    assert client.check("Irene Rask founded Tarn Works.", HISTORY).verdict == synthesis_pb2.VERDICT_SUPPORTED
    assert client.check_all([("Olaf Brandt sold the lake.", HISTORY)])[0].verdict != synthesis_pb2.VERDICT_SUPPORTED


def ask_by_stages(client):
    plan = client.plan(QUESTION, client.link(QUESTION)).plan
    assert plan.intent == resolver_pb2.INTENT_FACT
    match = client.match(plan, min_tier="bronze")
    result = client.resolve(plan, match.events, match.entities, debug=True)
    assert [agent.canonical_name for agent in result.agents] == ["Irene Rask"]
    assert list(client.synthesize(QUESTION, answer_result=result).values) == ["Irene Rask"]
    updates = list(client.synthesize_stream(QUESTION, search_results=[{"id": "a", "text": HISTORY}]))
    assert "Irene Rask" in updates[-1].response.answer


def review(client):
    [fact] = client.facts(subject="Irene Rask", tier="bronze")
    assert (fact.subject, fact.predicate, fact.object) == FOUNDED
    client.verify(fact.id, "registry")
    assert client.update_source("registry", origin="Town hall", date="2019", trust=0.9).trust == 0.9
    client.wait()
    assert client.promote(fact.id).tier == common_pb2.TIER_SILVER
    client.promote_all(fact.id)
    assert client.explain(fact.id).fact.origin_count == 2
    assert [match.fact.id for match in client.similar(FOUNDED, threshold=0.9, limit=1)] == [fact.id]
    same = client.compare(FOUNDED, ("Tarn Works", "was founded by", "Dr. Irene Rask"))
    assert same.relation == client.compare(FOUNDED, FOUNDED).relation
    assert same.relation != client.compare(FOUNDED, ("Irene Rask", "did not found", "Tarn Works")).relation
    assert not client.judge(("Vase", "price", "12")).passes
    assert [each.passes for each in client.judge_all([("Cup", "price", "3"), ("Vase", "price", "12")])] == [True, False]
    assert {"almanac", "diary", "history.txt", "registry"} <= {source.id for source in client.sources()}
    assert len(client.detect_conflicts(("Olaf Brandt", "was born in", "Bern"))) == 1
    [conflict] = client.conflicts("unresolved")
    decided = client.resolve_conflict(conflict.id, keep=conflict.facts[0].fact_id, reasoning="Seen in the register.")
    assert decided.state == knowledge_pb2.CONFLICT_STATE_RESOLVED and decided.resolution.by_person
    assert client.stats().open_conflicts == 0
    assert client.resolve_conflict(conflict.id, undo=True).state == knowledge_pb2.CONFLICT_STATE_UNRESOLVED


def administer(client, archive):
    assert client.export(archive) == archive.stat().st_size
    copy = client.using(collection="copy", timeout=200)
    assert copy.restore(archive).documents == 2
    assert list(copy.ask(QUESTION).values) == ["Irene Rask"]
    assert sorted(client.collections()) == ["copy", "works"]
    assert client.create_key("desk", "write", collections=["works"], calls_per_minute=60).secret
    assert [key.name for key in client.keys()] == ["desk"]
    client.revoke_key("desk")
    for call, kind, reason in (
        (lambda: client.ask(" "), errors.InvalidArgument, "INVALID_ARGUMENT"),
        (lambda: client.remove("absent"), errors.NotFound, "NOT_FOUND"),
        (lambda: client.using(collection="absent").stats(), errors.UnknownCollection, "UNKNOWN_COLLECTION"),
    ):
        try:
            call()
        except cocite.CociteError as error:
            assert isinstance(error, kind) and error.reason == reason
        else:
            raise AssertionError(f"no {reason}")


async def ask_side_by_side(client):
    answers = await asyncio.gather(client.ask(QUESTION), client.ask("What did Irene Rask found?"))
    assert [list(answer.values) for answer in answers] == [["Irene Rask"], ["Tarn Works"]]
    assert [fact.object async for fact in client.facts(subject="Irene Rask")] == ["Tarn Works"]
    assert [update async for update in client.ask_stream(QUESTION)][-1].response.citations


async def use_a_server(target):
    async with cocite.AsyncClient(target, collection="works", timeout=200) as client:
        assert await client.add_text("swifts.txt", "Swifts nest under the roof.") == ["swifts.txt"]
        await ask_side_by_side(client)


async def use_a_folder(data):
    async with cocite_local.open_async(data, collection="works") as client:
        await ask_side_by_side(client)


def main(scratch):
    with cocite_local.open(scratch / "data", collection="works", max_k=20) as client:
        add(client, scratch / "files")
        ask(client)
        ask_by_stages(client)
        review(client)
        administer(client, scratch / "archive")
    with cocite_local.Stack(scratch / "data") as stack:
        with cocite.Client(stack.target, collection="copy", tls=False, transfer_timeout=60) as client:
            assert len(list(client.documents())) == 2
        asyncio.run(use_a_server(stack.target))
    asyncio.run(use_a_folder(scratch / "data"))
    print("done")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
