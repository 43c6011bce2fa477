"""What the benchmarks of a whole server share."""

import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

import cocite
from tests.support.processes import eventually, is_healthy

EXAMPLES = Path(__file__).parents[1] / "examples"
GRAPH_QUESTION = "Who acquired Brackenholt Shipyard?"
PASSAGE_QUESTIONS = (
    "How much did battery power cut fuel use?",
    "How many passengers will the new terminal have room for?",
    "How long does charging the battery take?",
    "What did the union ask for?",
    "On which day is the museum closed?",
    "Who designed the lighthouse?",
)


def spare_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


@contextmanager
def server(
    data: Path, *service: str, python: Path = Path(sys.executable), http_port: int = 0
) -> Iterator[tuple[psutil.Process, cocite.Client]]:
    port = spare_port()
    ports = ["--port", str(port), "--http-port", str(http_port)]
    command = [str(python), "-m", "cocite_cli", "--data", str(data), "serve", *service, *ports]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: is_healthy(port))  # Or loading the models would be measured too.
            with cocite.Client(f"127.0.0.1:{port}") as client:
                yield psutil.Process(process.pid), client
        finally:
            process.terminate()


def cpu_seconds(process: psutil.Process) -> float:
    """With those of its children, running or ended."""
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:4])
    return total


def megabytes(process: psutil.Process) -> float:
    """Resident memory, with that of its children."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 2**20


@contextmanager
def peak_megabytes(process: psutil.Process) -> Iterator[list[float]]:
    """Keeps the highest reading in the list that it yields."""
    peak, done = [megabytes(process)], threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            peak[0] = max(peak[0], megabytes(process))

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
