"""Search of many passages, before reranking, beside bm25s plus embedding the question plus a NumPy scan.

python -m benchmarks.search [--passages 100000] [--database-url URL]
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import bm25s
import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from Stemmer import Stemmer

import cocite_synthesis
from benchmarks.prose import Prose
from cocite_models import local_models
from cocite_models.embedder import Embedder
from cocite_runtime.database import Database
from cocite_synthesis.model.records import Document, Passage
from cocite_synthesis.search.indexing.embedding import VECTOR_SCALE
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.tables import vectors
from cocite_text.documents import Metadata

TARGET = 2.0
COLLECTION = "benchmark"
PASSAGES_IN_A_DOCUMENT = 10
QUESTIONS = 200


def fill(
    database: Database,
    prose: Prose,
    texts: list[str],
    matrix: NDArray[np.float32],
    model: str,
    collection: str = COLLECTION,
) -> None:
    """Indexes the words for real, and stores the synthetic vectors as if the model had made them."""
    settings = RetrievalSettings(search_vectors=False)
    groups = (texts[start : start + PASSAGES_IN_A_DOCUMENT] for start in range(0, len(texts), PASSAGES_IN_A_DOCUMENT))
    # The invented words would pass for Swahili, which is searched without vectors.
    documents = (
        Document(f"d{number}", "1", 1, Metadata(title=prose.name(), language="en"), list(map(Passage, group)))
        for number, group in enumerate(groups)
    )
    Retrieval(settings, database, local_models(settings)).put(collection, documents)
    with database.write() as connection:
        keys = connection.scalars(
            sa.select(vectors.c.passage).where(vectors.c.collection == collection).order_by("passage")
        ).all()
        made = zip(keys, (matrix * VECTOR_SCALE).round().astype("<i2"), strict=True)
        update = vectors.update().where(vectors.c.passage == sa.bindparam("wanted")).values(model=model)
        connection.execute(update, [{"wanted": key, "embedding": row.tobytes()} for key, row in made])


def baseline(texts: list[str], matrix: NDArray[np.float32], embedder: Embedder) -> Callable[[str], object]:
    stemmer, index = Stemmer("english"), bm25s.BM25()
    index.index(bm25s.tokenize(texts, stemmer=stemmer, show_progress=False), show_progress=False)

    def search(question: str) -> object:
        words = bm25s.tokenize(question, stemmer=stemmer, show_progress=False)
        cosines = matrix @ embedder.embed([question])[0]
        return index.retrieve(words, k=10, show_progress=False), np.argpartition(cosines, -10)[-10:]

    return search


def seconds(search: Callable[[str], object], question: str) -> float:
    started = time.perf_counter()
    search(question)
    return time.perf_counter() - started


def measure(passages: int, database_url: str) -> None:
    prose, settings = Prose(), RetrievalSettings(rerank_depth=0)
    models = local_models(settings)
    texts = [prose.paragraph() for _ in range(passages)]
    matrix = np.random.default_rng(0).standard_normal((passages, models.embedder.dimensions), np.float32)
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    questions = [prose.question(text) for text in texts[:: max(passages // QUESTIONS, 1)]]
    with closing(
        Database("synthesis", database_url, Path(cocite_synthesis.__file__).parent / "migrations")
    ) as database:
        database.prepare()
        fill(database, prose, texts, matrix, models.embedder.name)
        retrieval = Retrieval(settings, database, models)
        searches = (lambda question: retrieval.search(COLLECTION, question), baseline(texts, matrix, models.embedder))
        models.embedder.load()
        first = seconds(searches[0], questions[0])
        # Taking turns exposes both to the same noise.
        times = [[seconds(search, question) for search in searches] for question in questions]
    ours, bare = map(statistics.median, zip(*times, strict=True))
    print(
        f"search of {passages:,} passages: median {ours * 1000:.1f} ms, baseline {bare * 1000:.1f} ms, "
        f"ratio {ours / bare:.2f} (target {TARGET}); the first search, which reads the index, {first:.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=100_000)
    parser.add_argument("--database-url", help="an empty PostgreSQL database, in place of SQLite")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(options.passages, options.database_url or f"sqlite:///{folder}/synthesis.db")


if __name__ == "__main__":
    main()
