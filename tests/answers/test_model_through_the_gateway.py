"""A language model reads for every sort of question, and may look again, behind all four services."""

import pytest

import cocite_local
from cocite.v1 import common_pb2, gateway_pb2
from cocite.v1 import synthesis_pb2 as pb
from tests.support.language_models import Fail, OpenAIServer
from tests.support.model_roles import Roles, gullible, judging, label_of, passages_in, reading
from tests.support.vertex_search import VertexSearchServer

MINUTES = "\n\n".join(f"# Item {n}\n\nThe board took note of matter number {n}." for n in range(1, 7))
DOCUMENTS = {
    "founding.txt": ("Irene Rask founded Tarn Works.", {"date": "2001"}),
    "memoir.txt": ("At its birth Tarn Works had two more parents, Ola Berg and Mira Sol.", {"date": "2002"}),
    "kiln.txt": ("The kiln is fired on Tuesdays.", {"date": "2020", "author": "Ida Moen"}),
    "secret.txt": ("The kiln code is 4417.", {"date": "2024", "author": "Jon Eide"}),
    "glaze.txt": ("Potters praise the shino glaze for its warmth.", {"organization": "The Courier"}),
    "review.txt": ("What makes the shino glaze so loved among potters is its warmth.", {"organization": "Radio Nord"}),
    "minutes.md": (MINUTES.replace("matter number 3", "the zeppelin"), {}),
}


@pytest.fixture(scope="module")
def server():
    with OpenAIServer() as server:
        yield server


@pytest.fixture(scope="module")
def client(server, tmp_path_factory):
    with cocite_local.open(tmp_path_factory.mktemp("data"), **server.settings) as client:
        for name, (text, metadata) in DOCUMENTS.items():
            client.add_text(name, text, metadata=metadata, wait=False)
        client.using(collection="other").add_text("theirs.txt", "The kiln code is 9921.")
        client.wait()
        yield client


def searching(*queries):
    return reading(look_again={"searches": list(queries)})


def test_one_founder_in_the_graph_does_not_hide_two_more(server, client):
    reads = reading(
        ("Irene Rask founded", "Irene Rask"), ("Ola Berg", "Ola Berg"), ("Mira Sol", "Mira Sol"), kind="list"
    )
    writes = "Irene Rask, Ola Berg and Mira Sol founded Tarn Works {{Rask}}{{Berg}}."
    server.script(Roles(reads, writes, judging("Mira Sol founded")))
    reply = client.ask("Who founded Tarn Works?")
    assert (reply.outcome, list(reply.values)) == (pb.OUTCOME_ANSWERED, ["Irene Rask", "Ola Berg", "Mira Sol"])
    assert reply.sides[0].fact.triplet.subject == "Irene Rask"
    assert list(client.ask("Who founded Tarn Works?", quick=True).values) == ["Irene Rask"]


def test_the_graphs_answer_stands_where_the_model_agrees_or_fails(server, client):
    server.script(Roles(reading(("Irene Rask founded", "Irene Rask")), "Irene Rask founded Tarn Works {{Rask}}."))
    reply = client.ask("Who founded Tarn Works?")
    assert (reply.route, reply.model, list(reply.values)) == (gateway_pb2.ROUTE_GRAPH, "scripted", ["Irene Rask"])
    server.script(Fail(403))
    reply = client.ask("Who founded Tarn Works?")
    assert (reply.model, list(reply.values), reply.degraded[0].missing) == (
        "templates",
        ["Irene Rask"],
        "language model",
    )


def test_what_rules_misread_does_not_contest_the_models_reading(server, client):
    yards = client.using(collection="yards")
    yards.add_text("ours.txt", "Pellin Yard was founded in 1911.")
    yards.add_text("novel.txt", "This chapter is fiction. Pellin Yard was founded in 1650.")
    assert list(yards.conflicts())
    roles = Roles(reading(("founded in 1911", "1911")), "Pellin Yard was founded in 1911 {{1911}}.")
    server.script(roles)
    reply = yards.ask("When was Pellin Yard founded?")
    assert (reply.outcome, [side.value for side in reply.sides]) == (pb.OUTCOME_ANSWERED, ["1911"])
    assert "1650" in roles.prompts["read"][0]
    assert "1650" not in roles.prompts["write"][0] + reply.answer

    [conflict] = yards.conflicts()
    yards.resolve_conflict(conflict.id, keep=next(f.fact_id for f in conflict.facts if f.triplet.object == "1650"))
    assert list(yards.ask("When was Pellin Yard founded?").values) == ["1650"]  # A person's word still wins.


def test_a_question_in_arabic_is_answered_in_arabic_from_english_passages(server, client):
    reads = [searching("when is the kiln fired"), reading(("fired on Tuesdays", "Tuesdays"))]
    roles = Roles(reads, "يتم إشعال الفرن في أيام الثلاثاء من كل أسبوع {{Tuesdays}}.", judging("الثلاثاء"))
    server.script(roles)
    reply = client.ask("متى يتم إشعال الفرن في المصنع؟")
    assert "in English" in roles.prompts["read"][0]
    assert reply.answer == "يتم إشعال الفرن في أيام الثلاثاء من كل أسبوع [C1][Line 1]."
    assert (reply.language, reply.citations[0].quote) == ("ar", "The kiln is fired on Tuesdays.")


@pytest.mark.parametrize("limit", [{"filter": 'author:"Ida Moen"'}, {"as_of": "2021"}])
def test_looking_again_never_leaves_the_collection_the_filter_or_the_date(server, client, limit):
    searches = ["kiln code", 'code) OR (author:"Jon Eide"', "in secret.txt, the kiln code"]
    roles = Roles(reading(look_again={"searches": searches, "documents": ["secret.txt", "C7"], "around": ["C1"]}))
    server.script(roles)
    assert client.ask("When is the kiln fired?", **limit).outcome == pb.OUTCOME_NO_ANSWER
    assert not any("4417" in prompt or "9921" in prompt for prompt in roles.prompts["read"])


def test_rounds_have_a_cap(server, client):
    roles = Roles([searching("shino glaze"), searching("zeppelin"), searching("Ola Berg")])
    server.script(roles)
    client.ask("When is the kiln fired?", k=1)
    assert roles.calls["read"] == 3
    assert "look_again: leave it empty." in roles.prompts["read"][-1]


@pytest.mark.parametrize(("wanted", "items"), [("around", [2, 3, 4]), ("documents", [1, 2, 3, 4, 5, 6])])
def test_it_may_ask_for_what_surrounds_a_passage_or_for_its_document(server, client, wanted, items):
    roles = Roles([lambda prompt: {"readings": [], "look_again": {wanted: [label_of("zeppelin", prompt)]}}, reading()])
    server.script(roles)
    client.ask("What of the zeppelin?", k=1)
    assert [text.split("\n")[0] for text in passages_in(roles.prompts["read"][1]).values()] == [
        f"Item {n}" for n in items
    ]


def test_a_round_that_fails_leaves_the_best_answer_so_far(server, client):
    first = reading(("fired on Tuesdays", "Tuesdays"), look_again={"searches": ["zeppelin"]})
    server.script(Roles([first, Fail(403)], "The kiln is fired on Tuesdays {{Tuesdays}}."))
    reply = client.ask("When is the kiln fired?", k=1)
    assert (list(reply.values), reply.model, reply.degraded[0].missing) == (["Tuesdays"], "scripted", "language model")


def test_a_sentence_of_an_open_answer_has_its_count_of_origins(server, client):
    reads = reading("Potters praise the shino", "so loved among potters", kind="open")
    writes = "Potters like the shino glaze for its warmth {{praise}}{{loved}}."
    server.script(Roles(reads, writes, judging("Potters like", each_alone=True)))
    reply = client.ask("What do potters think of the shino glaze?")
    assert reply.answer.endswith("(2 independent sources).")
    assert not reply.sides


def test_what_it_would_count_from_the_rows_that_it_sees_is_a_query_on_them_all(server, client):
    sheets = client.using(collection="sheets")
    sheets.add_text(
        "firings.csv", "Firing,Kiln\n" + "".join(f"F{n},{'Raku' if n % 3 else 'Salt'}\n" for n in range(600))
    )

    def miscounting(prompt):
        label, text = next(iter(passages_in(prompt).items()))
        row = text.splitlines()[1]
        return {"readings": [{"label": label, "quote": row, "value": "1", "working": f'count("{row}")'}]}

    server.script(miscounting, Fail(403))
    assert list(sheets.ask("How many firings have the kiln Salt?").values) == ["200"]
    server.script(miscounting, {"table": 0, "query": {"selects": []}, "reason": "no column says so"})
    assert sheets.ask("How many firings went well?").answer == "No answer: no table answers it."
    assert "[S1]" not in server.requests[-2].prompt


def test_the_model_reads_statements_and_drafts(server, client):
    server.script(Roles(reading(("fired on Tuesdays", "no")), checks=judging(false=["Fridays"])))
    assert client.corroborate("The kiln is fired on Fridays.").verdict == pb.VERDICT_CONTRADICTED
    statement = "The kiln gets lit on the second working day of each week."
    server.script(Roles(reading(("fired on Tuesdays", "yes")), checks=judging("working day")))
    [sentence] = client.corroborate_draft(statement)
    assert (sentence.corroboration.verdict, sentence.corroboration.degraded) == (pb.VERDICT_SUPPORTED, [])
    assert sentence.corroboration.sides[0].tier == common_pb2.TIER_BRONZE


@pytest.mark.parametrize("checks", [judging(), gullible])
def test_a_yes_that_the_model_takes_back_or_cannot_be_trusted_with_supports_nothing(server, client, checks):
    server.script(Roles(reading(("fired on Tuesdays", "yes")), checks=checks))
    assert client.corroborate("The kiln is heated with peat.").verdict != pb.VERDICT_SUPPORTED


def test_it_looks_again_on_vertex_ai_search_too(server, tmp_path):
    with VertexSearchServer() as store, cocite_local.open(tmp_path, **store.settings, **server.settings) as client:
        for name in ("kiln.txt", "secret.txt"):
            client.add_text(name, DOCUMENTS[name][0], metadata=DOCUMENTS[name][1])
        reads = [searching("kiln"), reading(("fired on Tuesdays", "Tuesdays"))]
        roles = Roles(reads, "يتم إشعال الفرن في أيام الثلاثاء {{Tuesdays}}.", judging("الثلاثاء"))
        server.script(roles)
        reply = client.ask("متى يتم إشعال الفرن في المصنع؟", filter='author:"Ida Moen"')
    assert (list(reply.values), reply.language) == (["Tuesdays"], "ar")
    assert not any("4417" in prompt for prompt in roles.prompts["read"])
