"""From adding documents until everything has settled, beside bare spaCy and onnxruntime on the same text on one core.

python -m benchmarks.settling [--words 250000 | --folder FILES]
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cocite
import cocite_local
from benchmarks.prose import ENGLISH
from benchmarks.searchable import stored_passages, write_books
from cocite_models import ModelSettings, local_models
from cocite_runtime.cores import default_workers

TARGET = 0.7
SAMPLED_PASSAGES = 2000


def until_settled(files: Path, data: Path) -> tuple[float, int]:
    """The seconds, and the number of claims."""
    with cocite_local.Stack(data) as stack, cocite.Client(stack.target) as client:
        started = time.perf_counter()
        client.add(files, metadata=ENGLISH)
        seconds = time.perf_counter() - started
        return seconds, sum(source.claim_count for source in client.sources())


def bare(texts: list[str]) -> tuple[float, float]:
    """The processor seconds of parsing and of embedding, loading included as it is in the product's time."""
    models = local_models(ModelSettings(model_threads=1))
    parsing = one_core(models.parser, lambda sample: list(models.parser().pipe(sample, batch_size=32)), texts)
    return parsing, one_core(models.embedder.load, models.embedder.embed, texts)


def one_core(load: Callable[[], object], work: Callable[[list[str]], object], texts: list[str]) -> float:
    """A passage costs the same whatever the others, so a large text is timed on an even sample, and scaled."""
    sample = texts[:: max(len(texts) // SAMPLED_PASSAGES, 1)]
    started = time.thread_time()
    load()
    loaded = time.thread_time()
    work(sample)
    return loaded - started + (time.thread_time() - loaded) * len(texts) / len(sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=250_000)
    parser.add_argument("--folder", type=Path, help="English documents, in place of generated ones")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ours, claims = until_settled(options.folder or write_books(scratch / "books", options.words), scratch / "data")
        texts = stored_passages(scratch / "data")
    if not claims:
        raise SystemExit("no facts were extracted, so settling was not measured")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reads it as it loads, so the baseline needs a new process.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        parsing, embedding = pool.apply(bare, [texts])
    print(
        f"{len(texts):,} passages and {claims:,} claims until settled on {default_workers()} cores: {ours:.1f} s, "
        f"baseline {parsing:.1f} s of parsing and {embedding:.1f} s of embedding, "
        f"ratio {ours / (parsing + embedding):.2f} (target {TARGET})"
    )


if __name__ == "__main__":
    main()
