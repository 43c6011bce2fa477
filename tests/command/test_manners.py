"""Failures, options, and what reaches the terminal."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from cocite_cli.main import app

COLOUR = re.compile(r"\x1b\[[\d;]*m")
AWKWARD = "[red]Irene[/nope] :smile: \x1b]0;title\x07 \x9b2J \u202eRoy"


def test_bad_input_gets_one_line_that_names_the_cause(read, run, collection, tmp_path):
    assert read("ask", " ").complaint == "cocite: question: is empty"
    assert collection in run("ask", "Who founded Tarn Works?").complaint
    for command in (["import"], ["restore"], ["eval"], ["ask", "--batch"]):
        assert "absent.csv: no such file" in read(*command, tmp_path / "absent.csv").complaint
    assert "100" in read("search", "kiln", "--k", 101).complaint
    assert "not valid text" in read("search", os.fsdecode(b"caf\xe9")).complaint


def test_an_unreachable_server_gets_one_line(bare, tmp_path):
    complaint = bare("--server", f"unix:{tmp_path}/absent", "keys", "revoke", "reporter").complaint
    assert complaint == f"cocite: cannot reach the server at unix:{tmp_path}/absent: there is no such socket"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["serch", "kiln"], "Did you mean 'search'"),
        (["ask"], "Give either QUESTION or --batch. See `cocite ask --help`."),
        (["search", "kiln", "--k", 0], "at least 1"),
        (["search", "kiln", "--k", 10**12], "too large"),
        (["facts", "--tier", "tin"], "bronze"),
        (["facts", "--collection"], "needs a value"),
        (["--data", "here", "--server", "there", "facts"], "not both"),
    ],
)
def test_a_mistake_in_the_command_line_exits_with_two(bare, words, cause):
    result = bare(*words)
    assert result.status == 2
    assert cause in result.complaint


def test_only_a_write_creates_a_data_folder(bare, write, tmp_path):
    data = tmp_path / "data"
    assert "unknown collection" in bare("--data", data, "facts").complaint
    assert bare("--data", data, "compare", *"abcabc").status == 0
    assert "no such file" in bare("--data", data, "add", tmp_path / "absent").complaint
    assert not data.exists()

    write("history.txt", "Irene Rask founded Tarn Works.")
    for _ in range(2):  # The second time, the data folder is inside the one that is added.
        assert [row["id"] for row in bare("--data", data, "--json", "add", tmp_path).rows] == ["history.txt"]


def test_variables_stand_in_for_options_and_yield_to_them(bare, stack, works, monkeypatch, tmp_path):
    monkeypatch.setenv("COCITE_SERVER", stack.target)
    monkeypatch.setenv("COCITE_COLLECTION", works)
    assert "history.txt" in bare("documents").out
    assert "no data folder" in bare("documents", "--data", tmp_path / "absent").complaint


@pytest.mark.parametrize(("terminal", "columns"), [(False, 80), (True, 100), (True, 200)])
def test_a_sources_text_is_neither_markup_nor_a_control(run, write, monkeypatch, terminal, columns):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(terminal)))
    monkeypatch.setenv("COLUMNS", str(columns))
    run(
        "import", write("claims.jsonl", [{"source": "diary", "subject": "Olaf", "predicate": "met", "object": AWKWARD}])
    )
    (fact,) = run("--json", "facts").rows
    for words in (
        ["facts"],
        ["--json", "facts"],
        ["explain", fact["id"]],
        ["check", AWKWARD, AWKWARD],
        ["remove", AWKWARD],
    ):
        result = run(*words)
        shown = COLOUR.sub("", result.out + result.err)
        assert "[red]Irene[/nope] :smile:" in shown
        assert not set(shown) & set("\x1b\x07\x9b\u202e")
    assert bool(COLOUR.search(run("facts").out)) == terminal


def test_help_loads_nothing_heavy():
    code = "import sys; from cocite_cli.main import main; main(['--help']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "Usage:" in printed
    assert not {"grpc", "google.protobuf", "rich", "sqlalchemy", "pydantic"} & set(printed)


def test_a_closed_pipe_ends_the_command_quietly(stack, works):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "cocite_cli", "--server", stack.target, "--collection", works, "--json", "facts"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("name", typer.main.get_command(app).commands)
def test_every_command_has_help_and_is_in_the_manual(bare, name):
    assert bare(name, "--help").out.startswith(f"Usage: cocite {name} ")
    assert re.search(rf"`{name}\b", (Path(__file__).parents[2] / "docs/command.md").read_text(encoding="utf-8"))
