"""The manual's examples run, its links lead somewhere, and it names everything that is public."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import cocite_local
from cocite_cli.main import app, main
from cocite_local._services import setting_names

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("[a-z]*/README.md")), *MANUAL]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a command line in a new process, beside the examples and on an empty data folder."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COCITE_DATA", str(tmp_path / "data"))

    def run(line):
        done = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return " ".join(done.stdout.split())

    return run


@pytest.fixture
def warm_shell(shell, capsys):
    """The same, but `cocite` runs in this process. It opens the folder anew each time, and loads the models once."""

    def run(command):
        program, *arguments = shlex.split(command)
        if program != "cocite":
            return shell(command)
        status, printed = main(arguments), capsys.readouterr()
        assert status == 0, printed.err
        return " ".join(printed.out.split())

    return lambda line: " ".join(map(run, line.split(" && ")))


def replay(page, run):
    sessions = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    assert sessions
    if not sessions[0].startswith("cocite add"):
        run("cocite add examples/documents")
    for session in sessions:
        command, *shown = session.splitlines()
        printed = run(command)
        for line in shown:
            for piece in line.split("…"):
                assert " ".join(piece.split()) in printed, command


def test_the_readmes_commands_print_what_it_shows(shell):
    replay(README, shell)


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page, "console")], ids=lambda page: page.name)
def test_each_command_prints_what_the_page_shows(page, warm_shell):
    replay(page, warm_shell)


def test_the_readmes_python_runs(shell):
    (program,) = blocks(README, "python")
    assert "Odile Varenne founded Tidewell Ferries [C1]" in shell(shlex.join(["python", "-c", program]))


def test_the_clients_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    asking, resolving = blocks("docs/client.md", "python")
    exec(asking, {})
    assert "history.txt [Line 1] Irene Rask founded Tarn Works in 1998." in capsys.readouterr().out

    *steps, last = resolving.splitlines()
    expression, shown = last.split("  # ")
    with cocite_local.open("my-data") as client:
        names = {"client": client}
        exec("\n".join(steps), names)
        assert eval(expression, names) == json.loads(shown)


def test_the_files_that_the_manual_shows_are_taken(warm_shell):
    vocabulary, axioms = blocks("docs/vocabulary.md", "yaml")
    (corpus,) = blocks("docs/documents.md", "json")
    (questions,) = blocks("docs/asking.md", "json")
    files = {"vocabulary.yaml": vocabulary, "axioms.yaml": axioms, "corpus.jsonl": corpus, "questions.jsonl": questions}
    for name, content in files.items():
        Path(name).write_text(content, encoding="utf-8")

    warm_shell("cocite axioms axioms.yaml && cocite vocabulary vocabulary.yaml && cocite add corpus.jsonl")
    assert "talk · 12:33-13:08" in warm_shell("cocite search 'charge at every stop'")
    assert "abstention" in warm_shell("cocite eval questions.jsonl").lower()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), path


def test_the_readme_leads_to_every_page():
    assert {ROOT / path for path in re.findall(r"\((docs/[\w-]+\.md)", text(README))} == set(MANUAL)


def variables(page):
    return set(re.findall(r"COCITE_\w+", text(page)))


def test_one_page_has_every_setting_and_no_page_has_another():
    of_the_command = {option.envvar for option in typer.main.get_command(app).params if option.envvar}
    settings = {f"COCITE_{name.upper()}" for name in setting_names()} | of_the_command | {"COCITE_DEBUG"}
    assert variables("docs/settings.md") == settings
    assert set().union(*map(variables, [README, *MANUAL])) == settings
