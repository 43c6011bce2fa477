"""Every route of the OpenAPI description, without the right key and with generated input."""

import re

import httpx
import pytest
import schemathesis
from hypothesis import settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

import cocite
import cocite_local
from cocite_gateway.web.app import create_app
from cocite_gateway.web.settings import WebSettings
from tests.support.web import http_for

ADMIN_KEY = "an-admin-key-for-these-tests"
DESCRIPTION = create_app("unused", WebSettings()).app.openapi()
ROUTES = [(method.upper(), path) for path, methods in DESCRIPTION["paths"].items() for method in methods]
BODIES = {"chat": {"question": "Who?"}, "retries": {}, "conflicts": {"keep_all": True}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with (
        cocite_local.Stack(tmp_path_factory.mktemp("data"), require_keys=True, admin_key=ADMIN_KEY) as stack,
        cocite.Client(stack.target, api_key=ADMIN_KEY) as owner,
        http_for(stack) as url,
    ):
        owner.add_text("profile", "Ines Roy was born in Lyon.")
        reader = owner.create_key("reader", "read", collections=["default"]).secret
        stranger = owner.create_key("stranger", "admin", collections=["theirs"]).secret
        yield url, reader, stranger


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_route_serves_a_caller_without_the_right_key(server, method, path):
    url, reader, stranger = server

    def send(key):
        return httpx.request(
            method,
            url + re.sub(r"{\w+}", "claims", path),
            params={"query": "Lyon", "document_id": "profile", "offset": 0},
            json=BODIES.get(path.split("/")[1]) if method == "POST" else None,
            headers={"authorization": f"Bearer {key}"} if key else {},
            timeout=120,
        )

    assert send(None).status_code == send("guess").status_code == 401
    if path == "/collections":
        assert send(stranger).json()["collections"] == []
    else:
        assert send(stranger).status_code == 403
    is_write = method != "GET" and not path.startswith("/chat")
    assert (send(reader).status_code == 403) == is_write


@schemathesis.openapi.from_dict(DESCRIPTION).parametrize()
@settings(max_examples=12)
def test_generated_requests_meet_no_server_error(server, case):
    if isinstance(case.query, dict) and "wait_seconds" in case.query:
        case.query.setdefault("collection", "absent")  # Or it would wait for earlier uploads.
    response = case.call(base_url=server[0], headers={"authorization": f"Bearer {ADMIN_KEY}"}, timeout=120)
    checks = [not_a_server_error, *([response_schema_conformance] if "json" in str(response.headers) else [])]
    case.validate_response(response, checks=checks)
