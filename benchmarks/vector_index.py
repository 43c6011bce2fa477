"""Search on PostgreSQL at ten times the passages, and its recall against the exact scan.

scripts/with-cluster.sh python -m benchmarks.vector_index [--passages N]

The words are indexed for real. The vectors are synthetic, in clusters around the model's vectors of the questions.
"""

import argparse
import os
import statistics
import tracemalloc
from contextlib import closing
from functools import partial

import numpy as np
import sqlalchemy as sa

from benchmarks.prose import Prose
from benchmarks.search import fill, seconds
from cocite_models import local_models
from cocite_runtime.database import Database
from cocite_synthesis.app import MIGRATIONS
from cocite_synthesis.search.indexing.hnsw import HnswUpkeep
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.search.settings import RetrievalSettings

TARGET, RECALL_TARGET = 2.0, 0.95
QUESTIONS = 50
PASSAGES_IN_A_CLUSTER = 400


def measure(database: Database, small: int) -> None:
    prose, chance, models = Prose(), np.random.default_rng(0), local_models()
    settings = RetrievalSettings(rerank_depth=0, vector_index_passages=small, search_cache_passages=11 * small)
    indexed = Retrieval(settings, database, models)
    exact = Retrieval(settings.model_copy(update={"vector_index_passages": 0}), database, models)
    questions = {}
    for size in (small, 10 * small):
        texts = [prose.paragraph() for _ in range(size)]
        asked = [prose.question(text) for text in texts[::PASSAGES_IN_A_CLUSTER]]
        centres = models.embedder.embed(asked)
        matrix = chance.standard_normal((size, centres.shape[1]), np.float32) / np.float32(centres.shape[1] ** 0.5)
        matrix += centres[np.arange(size) // PASSAGES_IN_A_CLUSTER]
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
        fill(database, prose, texts, matrix, models.embedder.name, f"of-{size}")
        questions[f"of-{size}"] = asked[:QUESTIONS]
    upkeep = HnswUpkeep(database, models.embedder.name, small)
    while upkeep.step():
        pass

    def found(retrieval: Retrieval, name: str, question: str) -> set[str]:
        return {chunk.text for chunk in retrieval.search(name, question).chunks}

    recalls = [
        statistics.mean(len(found(indexed, name, each) & found(exact, name, each)) / 10 for each in asked)
        for name, asked in questions.items()
    ]
    # Taking turns exposes all four to the same noise.
    rounds = [
        [
            seconds(partial(way.search, name), asked[turn % len(asked)])
            for way in (indexed, exact)
            for name, asked in questions.items()
        ]
        for turn in range(2 * QUESTIONS)
    ]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, ours, scan, recall in zip(questions, medians[:2], medians[2:], recalls, strict=True):
        print(
            f"{name}: median {ours * 1000:.1f} ms, exact scan {scan * 1000:.1f} ms, "
            f"recall@10 {recall:.3f} (target {RECALL_TARGET})"
        )
    print(f"ten times the passages: ratio {medians[1] / medians[0]:.2f} (target {TARGET})")
    with database.read() as connection:
        size = connection.scalar(sa.select(sa.func.pg_database_size(sa.func.current_database())))
    tracemalloc.start()
    fresh = Retrieval(settings, database, models)
    fresh.search_words(f"of-{small}", ["warm"])
    held, _ = tracemalloc.get_traced_memory()
    print(f"a passage takes {size / (11 * small):,.0f} bytes in the database, and {held / small:,.0f} in each replica")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=100_000, help="of the smaller collection")
    options = parser.parse_args()
    url = f"{os.environ['COCITE_TEST_POSTGRES']}?options=-c%20maintenance_work_mem%3D2GB"
    with closing(Database("synthesis", url, MIGRATIONS)) as database:
        database.prepare()
        measure(database, options.passages)


if __name__ == "__main__":
    main()
