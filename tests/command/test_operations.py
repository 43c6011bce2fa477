import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import cocite_local
from tests.support.language_models import Fail, GeminiServer, OpenAIServer
from tests.support.vertex_search import SERVING_CONFIG, VertexSearchServer


def findings(result):
    return {row["check"]: (row["status"], row["detail"]) for row in map(json.loads, result.out.splitlines())}


def test_doctor_uses_the_models_and_reports_each_finding(bare, monkeypatch, tmp_path):
    monkeypatch.setenv("COCITE_OFLINE", "1")
    with OpenAIServer() as server:
        server.script(Fail(401))
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        result = bare("--data", tmp_path / "data", "--json", "doctor")

    found = findings(result)
    assert (result.status, result.err) == (1, "cocite: 1 check failed: language model\n")
    assert found["settings"][0] == found["collection"][0] == "warning"
    assert "COCITE_OFLINE is not a setting (is COCITE_OFFLINE meant?)" in found["settings"][1]
    for part in ("embedder", "reranker", "entailment", "reader", "parser", "gateway", "knowledge"):
        assert found[part][0] == "ok"
    assert not (tmp_path / "data").exists()


def test_doctor_names_a_bad_setting(bare, monkeypatch):
    monkeypatch.setenv("COCITE_MAX_K", "many")
    ((status, detail),) = findings(bare("--json", "doctor")).values()
    assert status == "failed"
    assert detail.startswith("COCITE_MAX_K: ")


def test_doctor_checks_a_server_through_its_api(read):
    result = read("doctor")
    assert (result.status, [line.split()[0] for line in result.out.splitlines()]) == (0, ["ok"] * 5)


def test_models_are_fetched_by_role(bare):
    (model,) = bare("--json", "models", "fetch", "embedder").rows
    assert any(Path(model["folder"]).rglob("*.onnx"))
    assert "no model for oracle" in bare("models", "fetch", "oracle").complaint


def test_serve_prints_its_address_and_stops_on_sigterm(bare, tmp_path):
    command = [sys.executable, "-m", "cocite_cli", "serve", "--data", tmp_path, "--port", "0", "--http-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[1] for line in server.stderr if (found := re.search(r"gRPC on ([\d.:]+)", line)))
            assert bare("--server", address, "compare", *"abcabc").out.startswith("Same")
        finally:
            server.send_signal(signal.SIGTERM)
        assert server.wait() == 0


def test_a_batch_slows_down_to_its_keys_rate_limit(bare, write, tmp_path):
    owner_key = "an-admin-key-for-these-tests"
    statement = {"subject": "The kiln", "predicate": "is", "object": "hot"}
    pairs = write("pairs.jsonl", [{"a": statement, "b": statement}] * 31)
    with cocite_local.Stack(tmp_path / "data", require_keys=True, admin_key=owner_key) as stack:
        server = ("--server", stack.target, "--json", "--api-key")
        (key,) = bare(*server, owner_key, "keys", "create", "slow", "--calls-per-minute", 30).rows
        result = bare(*server, key["secret"], "compare", "--batch", pairs)
    assert [row["id"] for row in result.rows] == list(range(1, 32))


def test_quota_audit_and_drop(bare, write, tmp_path):
    with cocite_local.Stack(tmp_path / "data", audit=True, search_vectors=False) as stack:

        def run(*words):
            return bare("--server", stack.target, *words)

        assert run("quota", "--documents", 1).out.startswith("Documents: 0 of 1. Bytes: 0 of unlimited.")
        assert run("add", write("a.txt", "The kiln is hot.")).status == 0
        assert "past its quota of 1" in run("add", write("b.txt", "The kiln is cold.")).err
        assert run("drop", "default").out == 'Deleted collection "default".\n'
        assert "no collection" in run("drop", "default").complaint
        assert [row["outcome"] for row in run("--json", "audit").rows] == ["OK", "OK", "LIMIT_EXCEEDED", "OK", "OK"]
        assert "DeleteCollection" in run("audit", "--since", "2020-01-01").out


def test_doctor_and_search_work_on_an_existing_store_with_no_data_folder(bare, monkeypatch, tmp_path):
    with VertexSearchServer() as store, GeminiServer() as gemini:
        store.entries["a"] = {"text": "The kiln is hot.", "source_id": "notes"}
        gemini.script(Fail(404, "Publisher model was not found."))
        monkeypatch.setenv("DISCOVERY_SERVING_CONFIG", SERVING_CONFIG)
        monkeypatch.setenv("COCITE_DISCOVERY_URL", store.settings["discovery_url"])
        monkeypatch.setenv("COCITE_LLM_URL", gemini.url)
        found = findings(bare("--data", tmp_path / "data", "--json", "doctor"))
        assert "The kiln is hot." in bare("--data", tmp_path / "data", "search", "kiln").out
    assert found["language model"][0] == "failed" and "COCITE_VERTEX_LOCATION" in found["language model"][1]
    assert found["search"][1].endswith("read-only as the collection default")
    assert found["collection"][0] == "ok"
