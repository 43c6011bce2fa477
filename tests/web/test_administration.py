"""The routes for operators."""

import httpx

import cocite_local
from cocite_gateway.web.server import serving
from cocite_gateway.web.settings import WebSettings
from cocite_local._stack import running
from tests.support.web import http_for


def test_a_quota_is_set_the_log_is_read_and_the_collection_is_deleted(tmp_path):
    with (
        cocite_local.Stack(tmp_path, audit=True) as stack,
        http_for(stack) as url,
        httpx.Client(base_url=url, timeout=120) as http,
    ):
        ours = {"collection": "ours"}
        assert http.patch("/quota", params=ours, json={"max_bytes": 9}).json()["quota"]["max_bytes"] == "9"
        assert [http.put("/documents/a", params=ours, content=b"?" * n).status_code for n in (10, 4)] == [400, 202]
        assert http.get("/quota", params=ours).json()["quota"]["bytes"] == "4"
        assert [http.delete("/collections/ours").json()["existed"] for _ in range(2)] == [True, False]
        assert http.get("/collections").json()["collections"] == []

        entries = http.get("/audit", params=ours | {"since": "2020-01-01", "page_size": 3}).json()["entries"]
        assert [(each["action"], each["outcome"]) for each in entries] == [
            ("SetQuota", "OK"),
            ("AddDocument", "LIMIT_EXCEEDED"),
            ("AddDocument", "OK"),
        ]
        assert http.get("/audit", params=ours | {"since": "2999-01-01T00:00:00+02:00"}).json()["entries"] == []


def test_a_load_balancer_learns_of_health_without_a_key_or_a_name(tmp_path):
    settings = {"data": tmp_path, "require_keys": True}
    with running(settings) as (target, servers), serving(target, WebSettings(http_port=0)) as url:

        def statuses():
            paths = ("/healthz", "/readyz", "/")
            return [httpx.get(url + path, headers={"host": "10.4.0.7:8080"}).status_code for path in paths]

        assert statuses() == [200, 200, 421]
        servers[-1].become_unready()
        assert statuses() == [200, 503, 421]
