"""The product as users install it: outside the checkout, with nothing else in the environment."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(requirement, folder):
    uv = (sys.executable, "-m", "uv")
    run(*uv, "venv", "--python", sys.executable, "env", cwd=folder)
    run(*uv, "pip", "install", "--python", "env", "--constraint", ROOT / "constraints.txt", requirement, cwd=folder)
    return {
        each["name"] for each in json.loads(run(*uv, "pip", "list", "--python", "env", "--format=json", cwd=folder))
    }


def built_wheel(folder):
    run(sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def last_commit(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+file://{ROOT}"


@pytest.mark.parametrize("source", [built_wheel, last_commit])
def test_an_installed_product_adds_a_file_and_answers_from_it(source, tmp_path):
    install(source(tmp_path), tmp_path)
    (tmp_path / "notes.txt").write_text("Adaeze Obiora founded Lyric Bio.")
    cocite = (tmp_path / "env/bin/cocite", "--data", "data", "--json")
    run(*cocite, "add", "notes.txt", cwd=tmp_path)
    reply = json.loads(run(*cocite, "ask", "Who founded Lyric Bio?", cwd=tmp_path))
    assert (reply["route"], reply["values"]) == ("ROUTE_GRAPH", ["Adaeze Obiora"])


def test_the_client_needs_only_grpcio_and_protobuf(tmp_path, client, stack):
    # typing-extensions is grpcio's own requirement.
    assert install(ROOT / "clients/python", tmp_path) == {"cocite-client", "grpcio", "protobuf", "typing-extensions"}
    client.put_aliases({"Oswin": "the Tall"})
    script = f"import cocite; print(*cocite.Client({stack.target!r}).collections())"
    assert client.collection in run(tmp_path / "env/bin/python", "-c", script, cwd=tmp_path)
