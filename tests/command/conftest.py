import json
import uuid
from dataclasses import dataclass

import pytest

import cocite
from cocite_cli.main import main


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def complaint(self):
        """The one line of a failure that printed no result."""
        assert self.status != 0
        assert self.out == ""
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def bare(capsys):
    """Runs the command in this process, with only the words given."""
    return lambda *words: Result(main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def run(bare, stack, collection):
    """Runs the command on the shared stack. A later --collection wins."""
    return lambda *words: bare("--server", stack.target, "--collection", collection, *words)


@pytest.fixture
def write(tmp_path):
    """Makes a file of text, bytes or, from a list, JSON Lines."""

    def make(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in content)
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return make


@pytest.fixture(scope="session")
def works(stack):
    """The name of a small collection that tests may read."""
    name = f"works-{uuid.uuid4().hex}"
    with cocite.Client(stack.target, collection=name) as client:
        client.add_text("history.txt", "Irene Rask founded Tarn Works.", metadata={"tags": ["past"]}, wait=False)
        client.add_text("kiln.txt", "The kiln is fired every Tuesday, and cools for two days.")
    return name


@pytest.fixture
def read(run, works):
    return lambda *words: run("--collection", works, *words)
