"""From adding documents until everything has settled, beside bare spaCy and onnxruntime on the same text on one core.

python -m benchmarks.settling [--words 250000 | --folder FILES]
"""

import argparse
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cocite
import cocite_local
from benchmarks.searchable import write_books
from cocite_models import ModelSettings, local_models

TARGET = 0.7


def until_settled(files: Path, data: Path) -> tuple[float, int]:
    """The seconds, and the number of claims."""
    with cocite_local.Stack(data) as stack, cocite.Client(stack.target) as client:
        started = time.perf_counter()
        client.add(files)
        seconds = time.perf_counter() - started
        return seconds, sum(source.claim_count for source in client.sources())


def bare(texts: list[str]) -> tuple[float, float]:
    """The processor seconds of parsing and of embedding, loading included as it is in the product's time."""
    models = local_models(ModelSettings(model_threads=1))
    started = time.process_time()
    for _ in models.parser().pipe(texts, batch_size=32):
        pass
    parsed = time.process_time()
    models.embedder.embed(texts)
    return parsed - started, time.process_time() - parsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=250_000)
    parser.add_argument("--folder", type=Path, help="English documents, in place of generated ones")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ours, claims = until_settled(options.folder or write_books(scratch / "books", options.words), scratch / "data")
        with closing(sqlite3.connect(scratch / "data" / "synthesis.db")) as database:
            texts = [text for (text,) in database.execute("SELECT text FROM passages")]
    parsing, embedding = bare(texts)
    print(
        f"{len(texts):,} passages and {claims:,} claims until settled on {os.cpu_count()} cores: {ours:.1f} s, "
        f"baseline {parsing:.1f} s of parsing and {embedding:.1f} s of embedding, "
        f"ratio {ours / (parsing + embedding):.2f} (target {TARGET})"
    )


if __name__ == "__main__":
    main()
