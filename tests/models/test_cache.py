"""The cache under concurrent starts and failures, with a model hub on loopback."""

import hashlib
import importlib.util
import signal
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cocite_models import ModelUnavailable, catalog, parser
from cocite_models.cache import ModelCache
from tests.support.tiny_models import tiny_model


@pytest.fixture
def hub(tmp_path):
    """Serves the reranker's pinned revision and nothing else. `downloads` lists the files that were sent."""
    tiny_model(tmp_path / "hub", "bert", "ForSequenceClassification")
    record = catalog.RERANKER
    files = {
        f"/{record.repository}/resolve/{record.revision}/{file.name}": file.read_bytes()
        for file in (tmp_path / "hub").iterdir()
    }

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = files.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("X-Repo-Commit", record.revision)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if self.path in files:
                server.downloads.append(self.path.rpartition("/")[2])
                self.wfile.write(files[self.path])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.downloads, server.files = [], files
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def start_fetch(tmp_path, hub, *roles):
    environment = {
        "PATH": str(tmp_path),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "COCITE_PARSER_URL": f"http://127.0.0.1:{hub.server_port}/parser.whl",
        "HF_HOME": str(tmp_path / "hf"),
        "COCITE_MODEL_CACHE": str(tmp_path / "cache"),
    }
    command = [sys.executable, "-m", "cocite_models", *roles]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_processes_that_start_together_download_once_and_all_succeed(tmp_path, hub):
    processes = [start_fetch(tmp_path, hub, "reranker") for _ in range(3)]
    outputs, errors = zip(*(process.communicate() for process in processes), strict=True)
    assert [process.returncode for process in processes] == [0, 0, 0], errors
    assert sorted(hub.downloads) == ["config.json", "model.safetensors", "tokenizer.json"]
    assert len(set(outputs)) == 1
    assert "".join(errors).count("Fetching the reranker model") == 1
    assert not list((tmp_path / "cache").rglob("*.safetensors"))


def test_a_model_that_cannot_be_had_says_what_to_do_and_does_not_stop_the_others(tmp_path, hub):
    process = start_fetch(tmp_path, hub, "reader", "reranker")
    _, error = process.communicate()
    assert process.returncode == 1
    assert "reader: cannot download deepset/roberta-base-squad2" in error.splitlines()[-1]
    assert "Traceback" not in error
    assert "model.safetensors" in hub.downloads


def test_when_every_way_to_the_parser_fails_each_is_named(tmp_path, hub):
    if importlib.util.find_spec("en_core_web_sm"):
        pytest.skip("the pipeline is installed as a package, so nothing is fetched")
    message = start_fetch(tmp_path, hub, "parser").communicate()[1].splitlines()[-1]
    assert all(part in message for part in ("spaCy's release", "404", "micromamba", "python -m spacy download"))


def test_the_parsers_wheel_is_unpacked_only_if_it_is_the_pinned_one(tmp_path, hub, monkeypatch):
    with zipfile.ZipFile(tmp_path / "parser.whl", "w") as wheel:
        for name in ("config.cfg", "meta.json"):
            wheel.writestr(f"en_core_web_sm/en_core_web_sm-3.8.0/{name}", "{}")
    hub.files["/parser.whl"] = (tmp_path / "parser.whl").read_bytes()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(parser, "PIPELINE", "not_installed")
    source = (None, ModelCache(tmp_path / "cache", offline=False), f"http://127.0.0.1:{hub.server_port}/parser.whl")
    with pytest.raises(ModelUnavailable, match=r"is not the wheel of version 3\.8\.0"):
        parser.locate_pipeline(*source)
    monkeypatch.setattr(parser, "_RELEASE_SHA256", hashlib.sha256(hub.files["/parser.whl"]).hexdigest())
    assert (parser.locate_pipeline(*source) / "config.cfg").is_file()


def test_an_entry_whose_maker_was_killed_is_made_again(tmp_path):
    code = (
        "import os, pathlib, sys; from cocite_models.cache import ModelCache\n"
        "def build(_, target): (target / 'half').touch(); os.kill(os.getpid(), 9)\n"
        "ModelCache(pathlib.Path(sys.argv[1]), False).provide('entry', build)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == -signal.SIGKILL
    folder = ModelCache(tmp_path, offline=False).provide("entry", lambda _, target: (target / "whole").touch())
    assert [file.name for file in folder.iterdir()] == ["whole"]


def test_a_cache_that_cannot_be_written_names_its_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ModelUnavailable, match="COCITE_MODEL_CACHE"):
        ModelCache(tmp_path / "file" / "cache", offline=False).provide("entry", lambda *_: None)
