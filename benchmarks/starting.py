"""Cold starts beside Python importing gRPC and SQLAlchemy, and peak memory.

python -m benchmarks.starting
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cocite
from benchmarks.serving import EXAMPLES, GRAPH_QUESTION, PASSAGE_QUESTIONS, peak_megabytes, server

RUNS = 7
COCITE = Path(sys.executable).with_name("cocite")


def seconds(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - started


def cold_starts(data: Path) -> None:
    seconds(COCITE, "--data", data, "add", EXAMPLES / "documents")
    commands = [
        (sys.executable, "-c", "import grpc, sqlalchemy"),
        (COCITE, "--data", data, "ask", "--quick", GRAPH_QUESTION),
        (COCITE, "--data", data, "ask", GRAPH_QUESTION),
        (COCITE, "--help"),
    ]
    runs = [[seconds(*command) for command in commands] for _ in range(RUNS)]
    baseline, quick, ask, usage = map(statistics.median, zip(*runs, strict=True))
    print(f"importing gRPC and SQLAlchemy {baseline:.2f} s")
    print(f"a cold GRAPH answer with --quick {quick:.2f} s: {quick / baseline:.1f} times (target 4)")
    print(f"the same with two models loaded to corroborate it {ask:.2f} s: {ask / baseline:.1f} times (target 4)")
    print(f"--help {usage:.2f} s: {usage / baseline:.2f} times (target 1)")


def memory(data: Path) -> None:
    with server(data) as (process, client), peak_megabytes(process) as peak:
        client.import_file(EXAMPLES / "axioms.yaml", "axioms")
        client.add(EXAMPLES / "documents")
        for question in (GRAPH_QUESTION, *PASSAGE_QUESTIONS):
            client.ask(question)
        client.check("The yard was sold.", "A ferry operator bought the yard.")
    print(f"all services with every model loaded: {peak[0]:.0f} MB (target 2048)")

    with server(data, "resolver") as (process, client), peak_megabytes(process) as peak:
        resolve_many(client)
    print(f"the resolver, on 1,000 events a call: {peak[0]:.0f} MB (target 120)")


def resolve_many(client: cocite.Client) -> None:
    plan = {"intent": "INTENT_FACT", "seed_entities": ["victim"], "target_event_types": ["KILL"]}
    events = [{"id": f"E{n}", "type": "KILL", "participants": [f"agent{n % 50}", "victim"]} for n in range(1000)]
    for _ in range(50):
        client.resolve(plan, events, [])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        cold_starts(Path(scratch, "cold"))
        memory(Path(scratch, "memory"))
