import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import httpx
import pytest

from cocite.v1 import gateway_pb2_grpc
from tests.support.processes import eventually
from tests.support.web import http_for

QUESTION = {"question": "Where was Irene Rask born?"}


def add(http, **texts):
    for name, text in texts.items():
        assert http.put(f"/documents/people/{name}.txt", content=text).status_code == 202
    eventually(lambda: http.get("/progress").json()["settled"])


def test_the_three_chat_routes_give_one_answer(http):
    add(http, profile="Irene Rask was born in Lucca.")
    reply = http.post("/chat", json=QUESTION).json()
    assert {"answer", "summaries", "chunks", "total_results", "model", "language", "outcome"} <= set(reply)
    assert (reply["values"], reply["citations"][0]["document_id"]) == (["Lucca"], "people/profile.txt")

    formatted = http.post("/chat/formatted", json=QUESTION)
    assert formatted.headers["content-type"].startswith("text/plain")
    assert reply["answer"] in formatted.text

    events = [event.split("\ndata: ") for event in http.post("/chat/stream", json=QUESTION).text.strip().split("\n\n")]
    assert "".join(json.loads(data)["text"] for name, data in events if name == "event: text") == reply["answer"]
    assert (events[-1][0], json.loads(events[-1][1])) == ("event: response", reply)

    follow_up = http.post("/chat", json={"question": "When was she born?", "history": [reply]})
    assert follow_up.json()["question"] == "When was Irene Rask born?"


def test_a_documents_bytes_come_back_as_a_download_that_no_browser_runs(http):
    page = "<html><script>alert(1)</script><p>Tern Line sails.</p>".encode("utf-16")
    assert http.put('/documents/pages/a"é.html', content=page).status_code == 202
    reply = http.get('/documents/pages/a"é.html')
    assert (reply.content, reply.headers["content-type"]) == (page, "application/octet-stream")
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''a%22%C3%A9.html"
    assert reply.headers["x-content-type-options"] == "nosniff"
    assert http.get("/documents/nonesuch").status_code == 404


def test_a_decision_and_a_removal_change_the_answer(http):
    add(http, profile="Irene Rask was born in Lucca.", interview="The chemist Irene Rask was born in Namur.")
    (conflict,) = http.get("/conflicts").json()["conflicts"]
    namur = next(fact["fact_id"] for fact in conflict["facts"] if fact["triplet"]["object"] == "Namur")
    decision = f"/conflicts/{conflict['id']}/decision"

    first = http.post(decision, json={"keep_all": True}).json()["conflict"]["decision"]["id"]
    assert http.post(decision, json={"keep_fact_id": namur}).status_code == 409
    http.post(decision, json={"keep_fact_id": namur, "replaces": first}).raise_for_status()
    assert http.delete(decision, params={"collection": http.params["collection"], "replaces": first}).status_code == 409
    assert http.post("/chat", json=QUESTION).json()["values"] == ["Namur"]
    assert http.get(f"/facts/{namur}").json()["fact"]["status"] == "FACT_STATUS_ACCEPTED"
    http.delete(decision).raise_for_status()
    assert http.post("/chat", json=QUESTION).json()["outcome"] == "OUTCOME_DISPUTED"
    http.delete("/documents/people/interview.txt").raise_for_status()
    assert http.post("/chat", json=QUESTION).json()["values"] == ["Lucca"]


def test_names_are_joined_listed_and_taken_back(http):
    add(http, profile="Irene Rask was born in Lucca.", interview="Peter Vidal was born in Namur.")
    names = {"name": "Lucca", "other": "Namur"}
    assert http.post("/names", json={**names, "other": "Nowhere", "joined": True}).status_code == 404
    http.post("/names", json={**names, "joined": True}).raise_for_status()
    assert [each["joined"] for each in http.get("/names").json()["decisions"]] == [True]
    http.delete("/names", params=names).raise_for_status()
    assert not http.get("/names").json()["decisions"]


@pytest.mark.parametrize("path", ["/chat", "/chat/formatted", "/chat/stream"])
@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{"question": "Who?"}', 404, "there is no collection"),
        ('{"question": "Who?", "filters": "type:pdf"}', 400, "filters:"),
        ('{"question": "\\ud800"}', 400, "question:"),
        ('{"question": "Who?", "k": 99999999999}', 400, "k:"),
        ("{", 400, "body:"),
    ],
)
def test_a_failure_has_a_real_status_and_one_line(http, path, body, status, message):
    response = http.post(path, content=body, headers={"content-type": "application/json"})
    assert response.status_code == status
    assert response.json()["message"].startswith(message)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "rebound.example"}, 421),
        ({"host": "localhost.rebound.example"}, 421),
        ({"origin": "https://elsewhere.example"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "localhost:8080", "origin": "http://localhost:9999"}, 403),
        ({"host": "cocite.example", "origin": "https://cocite.example"}, 200),
    ],
)
def test_a_foreign_host_or_origin_is_refused(http, headers, status):
    assert http.get("/", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("path", "sent", "advice"),
    [
        ("/chat", {"data": {"question": "Who?"}}, "Content-Type: application/json"),
        ("/conflicts/1/decision", {"json": {}}, "body: give either keep_fact_id or keep_all"),
        ("/ask", {"json": QUESTION}, "/docs lists them"),
        ("/stats", {}, "another method"),
    ],
)
def test_a_beginners_mistake_is_told_what_to_do(http, path, sent, advice):
    assert advice in http.post(path, **sent).json()["message"]


def test_a_misspelt_parameter_is_refused_and_not_ignored(url):
    response = httpx.delete(f"{url}/documents/profile.txt?colection=drafts")
    assert response.status_code == 400
    assert response.json()["message"] == "colection: is not a parameter; this route takes collection"


def test_an_upload_takes_metadata(http, collection):
    query = {"collection": collection, "author": "Mira Sol", "tags": ["kiln", "minutes"]}
    http.put("/documents/kiln.txt", params=query, content="The kiln is fired weekly.").raise_for_status()
    (document,) = http.get("/documents").json()["documents"]
    assert (document["metadata"]["author"], document["metadata"]["tags"]) == ("Mira Sol", ["kiln", "minutes"])


def test_an_import_can_be_told_how_to_read_its_dates(http, collection):
    claims = "source,subject,predicate,object,time\nledger,Mira Sol,visited,Tarnby,03/04/2020\n"
    assert "date order" in http.put("/imports/claims", content=claims).json()["message"]
    query = {"collection": collection, "date_order": "dmy"}
    http.put("/imports/claims", params=query, content=claims).raise_for_status()
    assert [fact["time"] for fact in http.get("/facts").json()["facts"]] == ["2020-04-03"]


def send_raw(url, request):
    connection = socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=60)
    connection.sendall(request.encode())
    return connection


def test_an_oversized_upload_is_refused_before_it_is_read(url):
    with send_raw(url, "PUT /documents/big HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n") as sent:
        assert sent.recv(4096).startswith(b"HTTP/1.1 413")


def test_an_upload_cut_short_stores_nothing(url, http, collection):
    head = f"PUT /documents/cut?collection={collection} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
    send_raw(url, head + "Only the start.").close()
    add(http, profile="Irene Rask was born in Lucca.")
    assert [document["id"] for document in http.get("/documents").json()["documents"]] == ["people/profile.txt"]


@pytest.mark.parametrize("path", ["/chat", "/chat/stream"])
def test_a_caller_who_leaves_cancels_the_question_quietly(path, caplog):
    began, ended = threading.Event(), threading.Event()

    class Slow(gateway_pb2_grpc.GatewayServiceServicer):
        def Ask(self, request, context):
            context.add_callback(ended.set)
            began.set()
            ended.wait()

        AskStream = Ask

    gateway = grpc.server(ThreadPoolExecutor(1))
    gateway_pb2_grpc.add_GatewayServiceServicer_to_server(Slow(), gateway)
    target = f"127.0.0.1:{gateway.add_insecure_port('127.0.0.1:0')}"
    gateway.start()
    body = json.dumps(QUESTION)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    try:
        with http_for(SimpleNamespace(target=target)) as url:
            with send_raw(url, f"{head}\r\n\r\n{body}"):
                assert began.wait(60)
            assert ended.wait(60)
    finally:
        gateway.stop(None)
    assert [record.message for record in caplog.records if record.name.startswith("uvicorn")] == []


def test_pages_may_load_nothing_from_elsewhere(http):
    for page in ("/", "/docs"):
        assert http.get(page).headers["content-security-policy"].startswith("default-src 'self';")


def test_a_source_is_given_a_trust_a_date_and_an_origin(http):
    add(http, profile="Irene Rask was born in Lucca.", interview="The chemist Irene Rask was born in Namur.")
    path, only = "/sources/people/profile.txt", {"ids": "people/profile.txt"}
    assert http.patch(path, json={"trust": 0.96, "origin": "archive"}).status_code == 200
    assert http.patch(path, json={"date": "2020-05"}).status_code == 200
    (source,) = http.get("/sources", params=only).json()["sources"]
    assert (source["trust"], source["origin"], source["date"]) == (0.96, "archive", "2020-05")
    assert not http.patch(path, json={"clear_trust": True}).json()["source"]["trust_set_by_user"]
    assert http.patch(path, json={"trust": 2}).status_code == 400
    assert http.patch("/sources/absent", json={"trust": 0.5}).status_code == 404
    assert [each["id"] for each in http.get("/documents", params=only).json()["documents"]] == [only["ids"]]
