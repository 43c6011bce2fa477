"""What loading and answering cost beside release 5cabbec, which showed no witnesses; and each kind of question.

python -m benchmarks.witnesses [--folder FOLDER --questions FILE.jsonl]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import psutil

import cocite
from benchmarks import graph
from benchmarks.serving import EXAMPLES, PASSAGE_QUESTIONS, cpu_seconds, peak_megabytes, server
from cocite.v1 import gateway_pb2
from cocite_text.english.kinds import Kind, description_in, kind_of_question

RELEASE = "5cabbec"
PASSAGE_TARGET, GRAPH_TARGET, KIND_TARGET, MEMORY_TARGET = 2.0, 1.1, 3.0, 2048
SETTLING_TARGET, SEARCHABLE_TARGET = 1.5, 1.0
CLAIMS = 20_000
LEAST_ANSWERS = 60
ROOT = EXAMPLES.parent
OTHER_KINDS = (
    "Which ferries will the yard convert?",
    "Why did the crews take longer to convince?",
    "What do the passengers make of the electric boats?",
    "What did the board decide about the terminal?",
    "Summarise the radio interview.",
    "Did the union welcome the sale?",
    "When did the man who runs Tidewell Ferries begin?",
)

Server = tuple[psutil.Process, cocite.Client]


def installed_release() -> Path:
    """The Python of an environment that holds the release, made from this repository's history."""
    home = ROOT / ".tools" / RELEASE
    python, uv = home / ".venv/bin/python", str(Path(sys.executable).with_name("uv"))
    if not (home / ".installed").exists():
        home.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "x"], cwd=home, input=archive, check=True)
        subprocess.run([uv, "venv", "--quiet", "--allow-existing", "--python", sys.executable], cwd=home, check=True)
        install = ["pip", "install", "--quiet", "--compile-bytecode", "--constraint", "constraints.txt", "."]
        subprocess.run([uv, *install, "--python", str(python)], cwd=home, check=True)
        (home / ".installed").touch()
    return python


def mean_costs(servers: Sequence[Server], collection: str, questions: Sequence[str]) -> list[float]:
    """For each server, its CPU seconds for one answer. They answer by turns, so a busy machine slows all alike."""
    asked = list(questions) * -(-LEAST_ANSWERS // len(questions))
    before = [cpu_seconds(process) for process, _ in servers]
    for question in asked:
        for _, client in servers:
            client.using(collection=collection).ask(question)
    return [(cpu_seconds(process) - spent) / len(asked) for (process, _), spent in zip(servers, before, strict=True)]


def loading_costs(process: psutil.Process, client: cocite.Client, folder: Path) -> tuple[float, float]:
    """The seconds until the folder can be searched, and the CPU seconds until it has settled."""
    client.using(collection="warm-up").add(EXAMPLES / "documents")
    started, spent = time.perf_counter(), cpu_seconds(process)
    client.add(folder, wait=False)
    while any(any(client.documents(state=state)) for state in ("queued", "indexing")):
        time.sleep(0.1)
    searchable = time.perf_counter() - started
    client.wait()
    return searchable, cpu_seconds(process) - spent


def report(what: str, ours: float, theirs: float, target: float) -> None:
    print(f"{what}: {ours * 1000:.0f} ms / {theirs * 1000:.0f} ms = {ours / theirs:.2f} (target: at most {target})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=EXAMPLES / "documents")
    parser.add_argument("--questions", type=Path, help='JSON Lines, each with a "question"')
    options = parser.parse_args()
    lines = options.questions.read_text(encoding="utf-8").splitlines() if options.questions else []
    questions = [json.loads(line)["question"] for line in lines if line] or [*PASSAGE_QUESTIONS, *OTHER_KINDS]
    claims = graph.generated(CLAIMS)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        pythons = {"ours": Path(sys.executable), "theirs": installed_release()}
        servers = [stack.enter_context(server(Path(scratch, name), python=each)) for name, each in pythons.items()]
        searchable, settled = zip(*(loading_costs(*each, options.folder) for each in servers), strict=True)
        report(f"until searchable / {RELEASE}", *searchable, SEARCHABLE_TARGET)
        report(f"until settled / {RELEASE}", *settled, SETTLING_TARGET)
        for _, client in servers:
            client.using(collection="claims").add_triplets(claims)
            client.using(collection="claims").wait()
        ours = servers[0]
        peak = stack.enter_context(peak_megabytes(ours[0]))
        by_kind = defaultdict(list)
        for question in questions:
            # Asking also loads the models, which is no part of an answer's cost.
            if {client.ask(question).route for _, client in servers} == {gateway_pb2.ROUTE_PASSAGES}:
                by_kind["two steps" if description_in(question) else kind_of_question(question).value].append(question)
        about_claims = list(islice(graph.questions(claims), graph.QUESTIONS))
        mean_costs(servers, "claims", about_claims[:LEAST_ANSWERS])
        by_graph, released = mean_costs(servers, "claims", about_claims)
        report(f"a graph answer / {RELEASE}", by_graph, released, GRAPH_TARGET)
        fact, released = mean_costs(servers, "default", by_kind.pop(Kind.FACT.value))
        report(f"a fact from passages / {RELEASE}", fact, released, PASSAGE_TARGET)
        for kind, own in by_kind.items():
            report(f"{kind} / a fact", mean_costs([ours], "default", own)[0], fact, KIND_TARGET)
    print(f"peak memory while answering: {peak[0]:.0f} MB (target: at most {MEMORY_TARGET})")


if __name__ == "__main__":
    main()
