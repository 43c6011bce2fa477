"""Which documents an uploaded file holds: itself, or those of a JSON Lines corpus."""

import hashlib
import io
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.ingestion.uploads import PIECE_BYTES, pieces_of
from cocite_gateway.readers.delimited import refuse_oversized_table
from cocite_gateway.readers.model import TooLarge
from cocite_gateway.readers.records import IDS_DO_NOT_FIT, Record, is_json_lines, split_records
from cocite_gateway.readers.unpacking import gunzipped, refuse_oversized_zip
from cocite_gateway.store.incoming import NewDocument
from cocite_text.documents import Unreadable

# PostgreSQL cannot index a much longer key.
_LONGEST_ID_BYTES = 1024
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_HEAD_BYTES = 1 << 16
# The list of a larger zip's members may itself be huge, so that one is checked only by the reader, under its caps.
_SMALL_ZIP_BYTES = 16 << 20


@dataclass(slots=True)
class _Gathered:
    """Where a document's records lie in a scratch file."""

    first_line: int
    is_chunks: bool
    spans: dict[bytes, tuple[int, int]] = field(default_factory=dict)
    """The start and length of each, by its digest: a repeated line is stored once."""


def id_fault(document_id: str) -> str:
    """Why this cannot be a document's id, if it cannot."""
    if not document_id.strip():
        return "is empty"
    if _UNPRINTABLE.search(document_id):
        return "holds a control character; rename it"
    return (
        f"is longer than {_LONGEST_ID_BYTES:,} bytes; shorten it"
        if len(document_id.encode()) > _LONGEST_ID_BYTES
        else ""
    )


@contextmanager
def documents_in(
    name: str, file: IO[bytes], given_metadata: str, settings: IngestionSettings
) -> Iterator[list[NewDocument]]:
    """Their contents can be read until the block ends. Raises `Unreadable`."""
    head, size = file.read(_HEAD_BYTES), file.seek(0, io.SEEK_END)
    if not is_json_lines(name, head):
        if head.startswith(b"PK") and size <= _SMALL_ZIP_BYTES:
            refuse_oversized_zip(file, settings.max_unpacked_bytes)
        elif size > settings.max_cells and name.lower().endswith((".csv", ".tsv")):
            refuse_oversized_table(file, settings.reading_options)
        yield [NewDocument(name, partial(pieces_of, file), size, False, given_metadata)]
        return
    with gunzipped(file, settings.max_unpacked_bytes) as plain, tempfile.SpooledTemporaryFile(PIECE_BYTES) as scratch:
        records = split_records(plain, settings.line_limits, settings.max_records)
        gathered = _gather(records, scratch, settings.max_message_bytes)
        spans = {document_id: list(each.spans.values()) for document_id, each in gathered.items()}
        yield [
            NewDocument(each, partial(_pieces, scratch, where), sum(size for _, size in where), True, given_metadata)
            for each, where in spans.items()
        ]


def _gather(records: Iterator[Record], scratch: IO[bytes], max_reply_bytes: int) -> dict[str, _Gathered]:
    documents: dict[str, _Gathered] = {}
    reply_bytes = 0
    for record in records:
        if fault := id_fault(record.document_id):
            raise Unreadable(f"line {record.line}: the id {fault}")
        document = documents.setdefault(record.document_id, _Gathered(record.line, record.is_chunk))
        digest = hashlib.sha256(record.content).digest()
        if digest in document.spans:
            continue
        if document.spans and not (record.is_chunk and document.is_chunks):
            raise Unreadable(
                f"line {record.line}: the id {record.document_id[:80]!r} is also on line {document.first_line}; "
                "give each document its own, or give chunks a page, slide, start_sec or source_id"
            )
        reply_bytes += 0 if document.spans else len(record.document_id.encode()) + 4
        if reply_bytes > max_reply_bytes:
            raise TooLarge(IDS_DO_NOT_FIT)
        document.spans[digest] = scratch.tell(), scratch.write(record.content)
    if not documents:
        raise Unreadable("it holds no documents; write one on each line, with an id and a text")
    return documents


def _pieces(scratch: IO[bytes], spans: Sequence[tuple[int, int]]) -> Iterator[bytes]:
    for start, length in spans:
        scratch.seek(start)
        yield scratch.read(length)
