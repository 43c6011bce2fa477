"""The manual's examples run, its links lead somewhere, and it names every setting."""

import importlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cocite_local
from tests.support.processes import SERVICES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COCITE_DATA": str(tmp_path / "data")}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return " ".join(done.stdout.split())

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_each_command_prints_what_the_page_shows(page, shell):
    sessions = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    if not any(session.startswith("cocite add") for session in sessions):
        shell("cocite", "add", "examples/documents")
    for session in sessions:
        command, *shown = session.splitlines()
        printed = shell("sh", "-c", command)
        for line in shown:
            for piece in line.split("…"):
                assert piece.strip() in printed, command


def test_the_readmes_python_runs(shell):
    (program,) = blocks("README.md", "python")
    assert "Odile Varenne founded Tidewell Ferries [C1]" in shell("python", "-c", program)


def test_the_clients_first_example_runs(shell):
    program, *_ = blocks("docs/client.md", "python")
    assert "history.txt [Line 1] Irene Rask founded Tarn Works in 1998." in shell("python", "-c", program)


def test_the_resolvers_example_runs(tmp_path):
    (program,) = blocks("docs/questions.md", "python")
    *steps, last = program.splitlines()
    expression, shown = last.split("  # ")
    with cocite_local.open(tmp_path) as client:
        names = {"client": client}
        exec("\n".join(steps), names)
        assert eval(expression, names) == json.loads(shown)


def test_the_files_that_the_manual_shows_are_taken(shell, tmp_path):
    def saved(page, language, name):
        (tmp_path / name).write_text(blocks(f"docs/{page}.md", language)[0])
        return name

    shell("cocite", "axioms", saved("axioms", "yaml", "axioms.yaml"))
    shell("cocite", "vocabulary", saved("vocabulary", "yaml", "vocabulary.yaml"))
    shell("cocite", "add", saved("documents", "json", "corpus.jsonl"))
    assert "talk · 12:33-13:08" in shell("cocite", "search", "charge at every stop")
    assert "abstention" in shell("cocite", "eval", saved("command", "json", "questions.jsonl")).lower()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), path


@pytest.mark.parametrize("service", SERVICES)
def test_every_setting_is_documented(service):
    documented = set(re.findall(r"COCITE_(\w+)", "".join(page.read_text() for page in PAGES)))
    settings = getattr(importlib.import_module(f"cocite_{service}.settings"), f"{service.title()}Settings")
    assert {name.upper() for name in settings.model_fields} <= documented
