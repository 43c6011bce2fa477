"""Reading ten times as much, in each format, and refusing input that is past a limit.

python -m benchmarks.parsing [--paragraphs 1000]
"""

import argparse
import gzip
import io
import resource
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import IO

import cocite
import cocite_local
from benchmarks.formats import FORMATS, rows_of, workbook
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
SHEET_ROWS = 100_000
MEGABYTE = 1 << 20
SETTINGS = IngestionSettings()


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


def read_sheet(path: Path) -> tuple[float, float]:
    return seconds_to_read(path.name, path.read_bytes()), peak_megabytes()


def show_large_sheet() -> None:
    prose = Prose()
    paragraphs = [prose.paragraph() for _ in range(1000)] * (SHEET_ROWS // 1000)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
        (path := Path(folder) / "large.xlsx").write_bytes(workbook(rows_of(paragraphs)))
        seconds, megabytes = fresh.submit(read_sheet, path).result()
    print(f"a sheet of {SHEET_ROWS:,} rows of ten cells (target: 1,024 MB){seconds:6.1f} s{megabytes:6.0f} MB")


def peak_megabytes() -> float:
    """Of this process and of its reader together."""
    peak = sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak / (MEGABYTE if sys.platform == "darwin" else 1024)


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
    (folder / "rows.jsonl").write_bytes(
        b'{"id": "a", "text": "The ferry sails at noon."}\n' * (SETTINGS.max_records + 1)
    )
    with (folder / "ids.jsonl").open("w") as lines:
        lines.writelines(f'{{"id": "memo-{number:025}", "text": "The ferry sails."}}\n' for number in range(600_000))
    (folder / "cells.tsv").write_bytes(b"12\t34\t56\t78\t90\n" * (SETTINGS.max_cells // 5 + 1))
    (folder / "sheets.xlsx").write_bytes(workbook([[1]], SETTINGS.max_sheets + 1))
    with zipfile.ZipFile(folder / "cells.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("[Content_Types].xml", "")
        with package.open("xl/worksheets/sheet1.xml", "w") as part:
            part.writelines(b'<c r="A1"><v>1</v></c>' * 1000 for _ in range(SETTINGS.max_cells // 1000 + 1))
    attachment = b"--cut\nContent-Disposition: attachment; filename=a.txt\n\nA note.\n"
    head = b"MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=cut\n\n"
    (folder / "attachments.eml").write_bytes(head + attachment * (SETTINGS.max_attachments + 1))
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
    return seconds, peak_megabytes()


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
    show_large_sheet()
    show_growth(options.paragraphs)


if __name__ == "__main__":
    main()
