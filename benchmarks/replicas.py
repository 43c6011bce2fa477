"""How evenly two Synthesis replicas share the CPU time of answering, for one caller and for eight.

python -m benchmarks.replicas [--questions 140]
"""

import argparse
import itertools
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

import cocite
from benchmarks.serving import EXAMPLES, PASSAGE_QUESTIONS, cpu_seconds
from tests.support.processes import Process, four_processes, free_port, running

TARGET = 0.4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=140)
    questions = list(itertools.islice(itertools.cycle(PASSAGE_QUESTIONS), parser.parse_args().questions))
    ports = [str(free_port()) for _ in range(2)]
    own = {
        "synthesis": {"COCITE_PORT": ports[0]},
        "gateway": {"COCITE_SYNTHESIS_TARGET": "ipv4:" + ",".join(f"127.0.0.1:{port}" for port in ports)},
    }
    with tempfile.TemporaryDirectory() as scratch, four_processes(Path(scratch), own) as services:
        first = services["synthesis"]
        second = Process(first.command, first.settings | {"COCITE_PORT": ports[1]}, Path(scratch) / "second.log")
        with running([second]), cocite.Client(services["gateway"].target) as client:
            client.add(EXAMPLES / "documents")
            replicas = [psutil.Process(each.popen.pid) for each in (first, second)]
            for callers in (1, 8):
                before = list(map(cpu_seconds, replicas))
                with ThreadPoolExecutor(callers) as pool:
                    list(pool.map(client.ask, questions))
                spent = [cpu_seconds(each) - then for each, then in zip(replicas, before, strict=True)]
                print(
                    f"{callers} at once: {spent[0]:.1f} s and {spent[1]:.1f} s of CPU, "
                    f"the lesser share {min(spent) / sum(spent):.2f} (target {TARGET:g})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
