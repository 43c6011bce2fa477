"""S3 against rclone's server, and Google Cloud Storage against a stand-in, both on loopback."""

import base64
import hashlib
import json
import socket
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from cocite.errors import FailedPrecondition

RCLONE = Path(__file__).parents[2] / ".tools/rclone/bin/rclone"


@pytest.fixture
def s3(tmp_path, monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
    options = ["--addr", "{}:{}".format(*address), "--auth-key", "tester,sesame", "--dir-cache-time", "0s"]
    with subprocess.Popen([RCLONE, "serve", "s3", tmp_path, "--config", "", *options]) as server:
        try:
            while server.poll() is None:
                with suppress(ConnectionError), socket.create_connection(address):
                    break
                time.sleep(0.05)
            where = {"endpoint_url": "http://{}:{}".format(*address), "client_kwargs": {"region_name": "us-east-1"}}
            yield {"key": "tester", "secret": "sesame", **where}
        finally:
            server.terminate()


@pytest.fixture
def gs(tmp_path):
    def described(path):
        content, key = path.read_bytes(), path.relative_to(tmp_path / "yard").as_posix()
        digest = base64.b64encode(hashlib.md5(content).digest()).decode()
        return {"kind": "storage#object", "bucket": "yard", "name": key, "size": str(len(content)), "md5Hash": digest}

    class Storage(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query, path = parse_qs(url.query), tmp_path / "yard" / unquote(url.path.partition("/o/")[2])
            if url.path.endswith("/o"):
                files = map(described, filter(Path.is_file, path.rglob("*")))
                items = [each for each in files if each["name"].startswith(query.get("prefix", [""])[0])]
                body = json.dumps({"kind": "storage#objects", "items": items}).encode()
            elif path.is_file():
                body = path.read_bytes() if "alt" in query else json.dumps(described(path)).encode()
            else:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Storage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"token": "anon", "project": "test", "endpoint_url": f"http://127.0.0.1:{server.server_port}"}
        server.shutdown()


@pytest.mark.parametrize("scheme", ["s3", "gs"])
def test_a_collection_follows_a_bucket(scheme, request, client, tmp_path):
    def sync():
        changes = client.sync(f"{scheme}://yard/in/", storage_options=options)
        return sorted((change.action, change.location.rpartition("/in/")[2]) for change in changes)

    for name in ("in/a.txt", "in/deep/b c.txt", "in/d.txt", "in/e.txt", "in/.hidden", "inn/other.txt"):
        (path := tmp_path / "yard" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"This is {name}.")
    options = request.getfixturevalue(scheme)
    assert sync() == [("new", "a.txt"), ("new", "d.txt"), ("new", "deep/b c.txt"), ("new", "e.txt")]

    (tmp_path / "yard/in/a.txt").write_text("This has changed.")
    (tmp_path / "yard/in/d.txt").rename(tmp_path / "yard/in/z.txt")
    (tmp_path / "yard/in/e.txt").unlink()
    assert sync() == [("changed", "a.txt"), ("gone", "e.txt"), ("renamed", "z.txt"), ("unchanged", "deep/b c.txt")]
    assert [each.id for each in client.documents()] == ["a.txt", "deep/b c.txt", "z.txt"]
    assert client.content("a.txt") == b"This has changed."


def test_a_bucket_that_refuses_the_key_removes_nothing(s3, client, tmp_path):
    (tmp_path / "yard").mkdir()
    (tmp_path / "yard/a.txt").write_text("The kiln is hot.")
    assert client.add("s3://yard/a.txt", storage_options=s3) == ["a.txt"]
    with pytest.raises(FailedPrecondition, match="Nothing was removed"):
        client.sync("s3://yard", storage_options=s3 | {"secret": "wrong"})
    assert [each.id for each in client.documents()] == ["a.txt"]
