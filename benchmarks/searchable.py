"""From adding documents until all can be searched by words, beside bm25s tokenising and indexing the same passages.

python -m benchmarks.searchable [--words 2500000 | --folder FILES]
"""

import argparse
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import bm25s
from Stemmer import Stemmer

import cocite
import cocite_local
from benchmarks.prose import ENGLISH, Prose

TARGET = 8.0
BOOKS = 18
WORDS_IN_A_PARAGRAPH = 120


def write_books(folder: Path, words: int) -> Path:
    prose = Prose()
    folder.mkdir()
    for book in range(BOOKS):
        paragraphs = (prose.report() for _ in range(max(words // BOOKS // WORDS_IN_A_PARAGRAPH, 1)))
        (folder / f"book-{book}.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")
    return folder


def until_searchable(files: Path, data: Path) -> float:
    """Through all four services, and up to the first result."""
    with cocite_local.Stack(data, rerank_depth=0) as stack, cocite.Client(stack.target) as client:
        started = time.perf_counter()
        client.add(files, metadata=ENGLISH, wait=False)
        while any(any(client.documents(state=state)) for state in ("queued", "indexing")):
            time.sleep(0.1)
        if not client.search("the").chunks:
            raise SystemExit(f"nothing in {files} could be searched")
        return time.perf_counter() - started


def stored_passages(data: Path) -> list[str]:
    with closing(sqlite3.connect(data / "synthesis.db")) as database:
        return [text for (text,) in database.execute("SELECT text FROM passages")]


def bare(texts: list[str]) -> float:
    started = time.perf_counter()
    bm25s.BM25().index(bm25s.tokenize(texts, stemmer=Stemmer("english"), show_progress=False), show_progress=False)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=2_500_000)
    parser.add_argument("--folder", type=Path, help="English documents, in place of generated ones")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ours = until_searchable(options.folder or write_books(scratch / "books", options.words), scratch / "data")
        texts = stored_passages(scratch / "data")
    baseline = min(bare(texts) for _ in range(3))
    print(
        f"{len(texts):,} passages until searchable by words: {ours:.1f} s, baseline {baseline:.1f} s, "
        f"ratio {ours / baseline:.2f} (target {TARGET})"
    )


if __name__ == "__main__":
    main()
