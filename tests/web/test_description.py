"""Every route of the OpenAPI description, without the right key and with generated input."""

import itertools
import socket

import httpx
import pytest
import schemathesis
from hypothesis import settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

import cocite
import cocite_local
from cocite_gateway.web.application import create_app
from cocite_gateway.web.settings import WebSettings
from tests.support.web import http_for

ADMIN_KEY = "an-admin-key-for-these-tests"
DESCRIPTION = create_app("unused", WebSettings()).app.openapi()
ROUTES = [(method.upper(), path) for path, methods in DESCRIPTION["paths"].items() for method in methods]


def example(method, path):
    """The request that the description gives, as the arguments of `httpx.request`."""
    operation = DESCRIPTION["paths"][path][method.lower()]
    required = [each for each in operation.get("parameters", ()) if each["required"]]
    given = {
        where: {each["name"]: each["example"] for each in required if each["in"] == where}
        for where in ("path", "query")
    }
    contents = operation.get("requestBody", {}).get("content", {}).items()
    body = {"json" if "json" in kind else "content": content["example"] for kind, content in contents}
    return {"method": method, "url": path.format(**given["path"]), "params": given["query"], **body}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with (
        cocite_local.Stack(tmp_path_factory.mktemp("data"), require_keys=True, admin_key=ADMIN_KEY) as stack,
        cocite.Client(stack.target, api_key=ADMIN_KEY) as owner,
        http_for(stack) as url,
    ):
        owner.add_text("profile", "Irene Rask was born in Lucca.")
        reader = owner.create_key("reader", "read", collections=["default"]).secret
        stranger = owner.create_key("stranger", "admin", collections=["theirs"]).secret
        yield url, reader, stranger


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_route_serves_a_caller_without_the_right_key(server, method, path):
    url, reader, stranger = server

    def send(key):
        with httpx.Client(base_url=url, headers={"authorization": f"Bearer {key}"} if key else {}, timeout=120) as http:
            return http.request(**example(method, path))

    assert send(None).status_code == send("guess").status_code == 401
    if path == "/collections":
        assert send(stranger).json()["collections"] == []
    elif path == "/v1/models":
        assert "default" not in send(stranger).text
    elif path.startswith("/v1/models"):
        assert send(stranger).status_code == 404
    else:
        assert send(stranger).status_code == 403
    is_write = path == "/audit" or (
        method != "GET" and not path.startswith(("/chat", "/corroborate", "/grid", "/v1/chat"))
    )
    assert (send(reader).status_code == 403) == is_write


def test_every_example_is_understood(server):
    statuses = {}
    with httpx.Client(base_url=server[0], headers={"authorization": f"Bearer {ADMIN_KEY}"}, timeout=120) as http:
        http.request(**example("PUT", "/documents/{document_id}")).raise_for_status()
        while not http.get("/progress", params={"wait_seconds": 30}).json()["settled"]:
            pass
        for method, path in sorted(ROUTES, key=lambda route: route[0] == "DELETE"):
            statuses[method, path] = http.request(**example(method, path)).status_code
    # Some name a fact, a conflict or a name that is not there, or a page of a text.
    assert {route: status for route, status in statuses.items() if status not in (200, 202, 404, 409)} == {}
    assert statuses["POST", "/chat"] == statuses["GET", "/chunks"] == statuses["POST", "/grid/file"] == 200


def test_a_large_body_is_read_only_from_a_caller_with_a_key(server):
    url, reader, _ = server
    head = "POST /chat HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9000000\r\n\r\n"
    with socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 401")

    padded = '{"question": "Where was Irene Rask born?"}' + " " * 100_000
    headers = {"authorization": f"Bearer {reader}", "content-type": "application/json"}
    assert httpx.post(f"{url}/chat", content=padded, headers=headers, timeout=120).json()["values"] == ["Lucca"]


@schemathesis.openapi.from_dict(DESCRIPTION).parametrize()
@settings(max_examples=12)
def test_generated_requests_meet_no_server_error(server, case):
    if isinstance(case.query, dict) and "wait_seconds" in case.query:
        case.query.setdefault("collection", "absent")  # Or it would wait for earlier uploads.
    response = case.call(base_url=server[0], headers={"authorization": f"Bearer {ADMIN_KEY}"}, timeout=120)
    checks = [not_a_server_error, *([response_schema_conformance] if "json" in str(response.headers) else [])]
    case.validate_response(response, checks=checks)


def test_head_is_answered_as_get_is(server):
    url, reader, _ = server
    for path, headers in itertools.product(
        ("/", "/documents/profile", "/stats"), ({}, {"authorization": f"Bearer {reader}"})
    ):
        head, get = (httpx.request(method, url + path, headers=headers) for method in ("HEAD", "GET"))
        assert head.status_code == get.status_code == (200 if headers or path == "/" else 401)
        assert (head.content, head.headers["content-length"]) == (b"", str(len(get.content)))
