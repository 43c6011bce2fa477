"""A small collection's answers and additions while another collection is loaded, beside the same when idle.

scripts/with-cluster.sh python -m benchmarks.sharing [--claims 300000] [--documents 3000]

The four services run as processes, on PostgreSQL.
"""

import argparse
import itertools
import json
import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cocite
from benchmarks.graph import generated, timed
from benchmarks.prose import ENGLISH, Prose
from benchmarks.serving import EXAMPLES, GRAPH_QUESTION, PASSAGE_QUESTIONS
from tests.support.processes import four_processes

TARGET = 3.0
ROUNDS = 40
_numbers = itertools.count()


def add_until_searchable(client: cocite.Client) -> None:
    name = f"note-{next(_numbers)}"
    client.add_text(name, "A quiet afternoon.", wait=False)
    while not client.search("afternoon", k=1, filter=f"id:{name}").chunks:
        time.sleep(0.01)


def tails(client: cocite.Client, is_loaded: Callable[[], bool] = lambda: True) -> dict[str, float]:
    """The 95th percentile of each task, over the rounds that began under the load."""
    times = defaultdict(list)
    for question in itertools.islice(itertools.cycle(PASSAGE_QUESTIONS), ROUNDS):
        if not is_loaded():
            break
        times["graph answer"].append(timed(lambda: client.ask(GRAPH_QUESTION)))
        times["passage answer"].append(timed(lambda question=question: client.ask(question)))
        times["add until searchable"].append(timed(lambda: add_until_searchable(client)))
    if len(times["graph answer"]) < ROUNDS // 4:
        raise SystemExit("the load ended too soon to be measured; make it larger")
    return {task: statistics.quantiles(own, n=20, method="inclusive")[-1] for task, own in times.items()}


def report(load: str, busy: dict[str, float], idle: dict[str, float]) -> None:
    for task, seconds in busy.items():
        print(
            f"{task} during {load}: {seconds * 1000:.0f} ms, idle {idle[task] * 1000:.0f} ms, "
            f"ratio {seconds / idle[task]:.2f} (target {TARGET:g})",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=300_000)
    parser.add_argument("--documents", type=int, default=3000)
    options, prose = parser.parse_args(), Prose()
    with (
        tempfile.TemporaryDirectory() as scratch,
        four_processes(Path(scratch), COCITE_DATABASE_URL=os.environ["COCITE_TEST_POSTGRES"]) as services,
        cocite.Client(services["gateway"].target, collection="small", timeout=600) as small,
        ThreadPoolExecutor(1) as helper,
    ):
        large, corpus = small.using(collection="large"), Path(scratch) / "corpus.jsonl"
        claims = generated(options.claims)
        texts = (" ".join(prose.report() for _ in range(3)) for _ in range(options.documents))
        corpus.write_text("".join(json.dumps({"id": str(n), "text": text}) + "\n" for n, text in enumerate(texts)))
        small.add(EXAMPLES / "documents")
        for question in (GRAPH_QUESTION, *PASSAGE_QUESTIONS):  # Loads the models.
            small.ask(question)
        idle = tails(small)

        importing = helper.submit(large.add_triplets, claims)
        report("an import", tails(small, lambda: not importing.done()), idle)
        importing.result()
        small.delete_collection("large")

        large.add(corpus, metadata=ENGLISH, wait=False)
        settling = helper.submit(large.wait)
        report("a backlog", tails(small, lambda: not settling.done()), idle)
        small.delete_collection("large")


if __name__ == "__main__":
    main()
