import pytest

import cocite_local
from cocite import errors
from cocite.v1.common_pb2 import TIER_BRONZE, TIER_SILVER
from cocite.v1.gateway_pb2 import ROUTE_GRAPH, ROUTE_PASSAGES
from cocite.v1.synthesis_pb2 import OUTCOME_ANSWERED, OUTCOME_DISPUTED, OUTCOME_NO_ANSWER
from cocite_gateway.ingestion.delivery import Delivery
from cocite_runtime.errors import Unavailable

SAGA = "In the second winter Alaric slew Baldwin's son. Years later Baldwin was slain by Oswin. Runa killed Oswin."


def test_a_graph_answer_quotes_its_span(client):
    client.add_text("saga.txt", SAGA)
    reply = client.ask("Who killed Baldwin?", include_trace=True)
    assert (reply.outcome, reply.route, reply.values, reply.tier) == (
        OUTCOME_ANSWERED,
        ROUTE_GRAPH,
        ["Oswin"],
        TIER_BRONZE,
    )
    (citation,) = reply.citations
    assert citation.quote == SAGA[citation.start : citation.end] == "Years later Baldwin was slain by Oswin."
    assert f"[{citation.label}]{citation.anchor_text}" in reply.answer
    assert [line.partition(":")[0] for line in reply.trace[:4]] == ["LINK", "PLAN", "MATCH", "FACT"]


def test_passages_answer_what_the_graph_cannot_and_abstain_without_evidence(client):
    client.add_text("manual.txt", "To descale the pump, flush it with citric acid and leave it overnight.")
    reply = client.ask("What should the pump be flushed with?")
    assert (reply.route, reply.values[0]) == (ROUTE_PASSAGES, "citric acid")
    assert client.ask("Who killed Baldwin?").outcome == OUTCOME_NO_ANSWER


def test_nothing_followed_a_death_that_no_document_tells(client):
    client.add_text("firm.txt", "Oswin Marr founded Keld Works. Oswin Marr left Keld Works in 2014.")
    assert client.ask("What happened after Oswin Marr's death?").outcome == OUTCOME_NO_ANSWER


def test_a_stream_adds_up_to_the_answer(client):
    client.add_text("saga.txt", SAGA + " The feud lasted for forty years.")
    for question in ("Who killed Baldwin?", "How long did the feud last?"):
        *pieces, last = client.ask_stream(question)
        assert last.response == client.ask(question)
        assert "".join(piece.text for piece in pieces) == last.response.answer


def test_a_follow_up_is_rewritten_and_returned(client):
    client.add_text("saga.txt", SAGA)
    reply = client.ask("And who killed him?", history=[client.ask("Who killed Baldwin?")])
    assert (reply.question, reply.values) == ("Who killed Oswin?", ["Runa"])


def test_a_dispute_shows_both_sides_until_a_witness_settles_it(client):
    client.add_text("profile", "Irene Rask was born in Lucca.")
    client.add_text("interview", "The chemist Irene Rask was born in Namur.")
    reply = client.ask("Where was Irene Rask born?")
    assert (reply.outcome, sorted(reply.values)) == (OUTCOME_DISPUTED, ["Lucca", "Namur"])
    assert client.ask("Where was Irene Rask born?", min_tier="silver").outcome == OUTCOME_NO_ANSWER

    client.add_text("register", "Born in Lucca, Irene Rask moved abroad as a child.")
    reply = client.ask("Where was Irene Rask born?", min_tier="silver")
    assert (reply.outcome, reply.values, reply.tier) == (OUTCOME_ANSWERED, ["Lucca"], TIER_SILVER)
    assert "Namur [C3]" in reply.answer


def test_as_of_turns_back_both_routes(client):
    for date, chief, colour in (("2019-02-01", "Peter Vidal", "green"), ("2024-05-01", "Mette Lorch", "orange")):
        text = f"{chief} is the chief executive of Hesper Marine. Nowadays they paint all hulls {colour}."
        client.add_text(date, text, metadata={"date": date})
    assert client.ask("Who is the chief executive of Hesper Marine?").values == ["Mette Lorch"]
    assert client.ask("Who is the chief executive of Hesper Marine?", as_of="2020").values == ["Peter Vidal"]
    reply = client.ask("What colour do they paint hulls?", as_of="2020")
    assert [chunk.document_id for chunk in reply.chunks] == ["2019-02-01"]


@pytest.mark.parametrize(
    ("question", "options", "field"),
    [
        (" ", {}, "question"),
        ("x" * 4001, {}, "question"),
        ("Who?", {"k": 101}, "k"),
        ("Who?", {"filter": "type:("}, "filter"),
        ("Who?", {"language": "klingon"}, "language"),
        ("Who?", {"as_of": "soon"}, "as_of"),
    ],
)
def test_a_bad_field_is_named(client, question, options, field):
    client.put_aliases({"Oswin": "the Tall"})
    with pytest.raises(errors.InvalidArgument, match=f"^{field}"):
        client.ask(question, **options)


def test_a_read_or_a_refused_write_creates_no_collection(client):
    with pytest.raises(errors.InvalidArgument):
        client.put_axioms("{not: [closed")
    with pytest.raises(errors.UnknownCollection, match=client.collection):
        client.ask("Who killed Baldwin?")


def test_a_misspelt_collection_is_not_exported_as_an_empty_backup(client, tmp_path):
    with pytest.raises(errors.UnknownCollection):
        client.export(tmp_path / "backup.zip")


def test_an_unfinished_removal_does_not_take_claims_that_were_added_after_it(tmp_path, monkeypatch):
    def fail(*_arguments):
        raise Unavailable("a service is down")

    claim = {"source": "feed", "subject": "Barge 7", "predicate": "price"}
    with cocite_local.open(tmp_path, ingest_workers=0) as client:
        client.add_triplets([claim | {"object": "$40"}])
        with monkeypatch.context() as outage, pytest.raises(errors.Unavailable, match="removal is recorded"):
            outage.setattr(Delivery, "withdraw", fail)
            client.remove("feed", wait=False)
        client.add_triplets([claim | {"object": "$45"}])
        assert ([fact.object for fact in client.facts()], list(client.documents())) == (["$45"], [])
