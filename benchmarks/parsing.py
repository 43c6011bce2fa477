"""Reading ten times as much, in each format, and refusing input that is past a limit.

python -m benchmarks.parsing [--paragraphs 1000]
"""

import argparse
import gzip
import io
import json
import resource
import sys
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import IO

import docx
import pptx
from reportlab.pdfgen.canvas import Canvas

import cocite
import cocite_local
from benchmarks.prose import Prose
from cocite_gateway.ingestion.intake import documents_in
from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.readers.conventions import Conventions
from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions
from cocite_gateway.tabular.claims import read_claims

MOST_GROWTH = 12.0
MOST_SECONDS = 2.0
MOST_MEGABYTES = 300.0
MEGABYTE = 1 << 20
SETTINGS = IngestionSettings()


def word_document(paragraphs: Sequence[str]) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    end = document.add_paragraph()
    for paragraph in paragraphs:
        end.insert_paragraph_before(paragraph)
    document.save(file)
    return file.getvalue()


def slide_deck(paragraphs: Sequence[str]) -> bytes:
    deck, file = pptx.Presentation(), io.BytesIO()
    for start in range(0, len(paragraphs), 10):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join(paragraphs[start : start + 10])
    deck.save(file)
    return file.getvalue()


def pdf(paragraphs: Sequence[str]) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file)
    for start in range(0, len(paragraphs), 4):
        text = canvas.beginText(50, 780)
        text.textLines("\n\n".join(textwrap.fill(paragraph, 80) for paragraph in paragraphs[start : start + 4]))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def transcript(paragraphs: Sequence[str]) -> bytes:
    def clock(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"

    lines = enumerate(line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 60))
    return "".join(f"{at}\n{clock(at * 3)} --> {clock(at * 3 + 3)}\n{line}\n\n" for at, line in lines).encode()


def claims(paragraphs: Sequence[str]) -> bytes:
    sentences = (sentence.split() for paragraph in paragraphs for sentence in paragraph.split(". "))
    rows = (f"log;{words[1]};{words[2]};{len(words)},5;{len(words) % 28 + 1}/03/2020\n" for words in sentences)
    return ("source;subject;predicate;object;time\n" + "".join(rows)).encode()


FORMATS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "wrapped.txt": lambda each: "\n\n".join(textwrap.fill(paragraph) for paragraph in each).encode(),
    "one-line.txt": lambda each: " ".join(each).encode(),
    "no-stops.txt": lambda each: " ".join(each).replace(".", "").encode(),
    "notes.md": lambda each: "".join(f"## {paragraph[:30]}\n\n{paragraph}\n\n" for paragraph in each).encode(),
    "page.html": lambda each: "".join(f"<h2>{paragraph[:30]}</h2><p>{paragraph}</p>" for paragraph in each).encode(),
    "talk.srt": transcript,
    "report.docx": word_document,
    "deck.pptx": slide_deck,
    "paper.pdf": pdf,
    "corpus.jsonl": lambda each: "\n".join(json.dumps({"id": n, "text": text}) for n, text in enumerate(each)).encode(),
    "claims.csv": claims,
}


def seconds_to_read(name: str, content: bytes) -> float:
    started = time.process_time()
    if name.endswith(".csv"):
        sum(1 for _ in read_claims(io.BytesIO(content), Conventions(), SETTINGS.line_limits, SETTINGS.max_field_chars))
    else:
        with documents_in(name, io.BytesIO(content), "{}", SETTINGS) as documents:
            for each in documents:
                read_document(each.id, b"".join(each.pieces()), ReadingOptions(), is_records=each.is_records)
    return time.process_time() - started


def show_growth(count: int) -> None:
    prose = Prose()
    paragraphs = [prose.paragraph() for _ in range(count * 10)]
    print(f"ten times the size (target: at most {MOST_GROWTH:g} times the processor time)")
    for name, make in FORMATS.items():
        small, large = make(paragraphs[:count]), make(paragraphs)
        brief, long = (min(seconds_to_read(name, content) for _ in range(3)) for content in (small, large))
        print(f"  {name:14}{len(large) / MEGABYTE:7.1f} MB{long:7.2f} s{long / brief:7.1f} times")


def write_oversized(folder: Path) -> dict[Path, str]:
    """Files just past each default limit, and whether each is added or imported."""

    def pad(file: IO[bytes] | gzip.GzipFile) -> None:
        file.writelines(b" " * MEGABYTE for _ in range(SETTINGS.max_unpacked_bytes // MEGABYTE + 1))

    with (folder / "large.txt").open("wb") as sparse:
        sparse.truncate(SETTINGS.max_file_bytes + 1)
    with gzip.open(folder / "padded.csv.gz", "wb", compresslevel=1) as packed:
        pad(packed)
    with zipfile.ZipFile(folder / "padded.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("[Content_Types].xml", "")
        with package.open("word/document.xml", "w") as part:
            pad(part)
    (folder / "long-line.jsonl").write_bytes(b'{"id": "a", "text": "' + b"a" * SETTINGS.max_message_bytes + b'"}')
    (folder / "deep.jsonl").write_bytes(b'{"id": "a", "text": "a", "more": ' + b"[" * 5_000_000)
    (folder / "long-cell.csv").write_bytes(b"source,subject,predicate,object\na,b,c," + b"d" * 100_000)
    return {path: "import" if ".csv" in path.suffixes else "add" for path in sorted(folder.iterdir())}


def refuse(data: Path, path: Path, command: str) -> tuple[float, float]:
    """The seconds until the refusal, and the peak megabytes of this process and of its reader together."""
    with cocite_local.open(data) as client:
        started = time.perf_counter()
        try:
            client.add(path) if command == "add" else client.import_file(path)
        except cocite.errors.CociteError as error:
            seconds = time.perf_counter() - started
            if "COCITE_MAX_" not in str(error):
                raise SystemExit(f"{path.name} was refused without naming a limit: {error}") from error
        else:
            raise SystemExit(f"{path.name} was not refused")
    peak = sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return seconds, peak / (MEGABYTE if sys.platform == "darwin" else 1024)


def show_refusals() -> None:
    print(f"past a limit, through all four services (targets: {MOST_SECONDS:g} s and {MOST_MEGABYTES:g} MB)")
    with tempfile.TemporaryDirectory() as files, tempfile.TemporaryDirectory() as data:
        with cocite_local.Stack(data):
            attempt = partial(refuse, Path(data))
        for path, command in write_oversized(Path(files)).items():
            # A process of its own, so that the peak is this file's.
            with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
                seconds, megabytes = fresh.submit(attempt, path, command).result()
            print(f"  {path.name:18}{seconds:6.2f} s{megabytes:6.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paragraphs", type=int, default=1000, help="in the smaller file of each format")
    options = parser.parse_args()
    show_refusals()
    show_growth(options.paragraphs)


if __name__ == "__main__":
    main()
