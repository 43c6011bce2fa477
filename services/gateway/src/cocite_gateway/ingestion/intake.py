"""Which documents an uploaded file holds: itself, its JSON Lines records, its letters, or the files in a ZIP."""

import hashlib
import io
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import IO

from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.ingestion.uploads import PIECE_BYTES, pieces_of
from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.delimited import refuse_oversized_table
from cocite_gateway.readers.mail.mailboxes import is_a_mailbox, messages_in, name_of
from cocite_gateway.readers.model import TooLarge
from cocite_gateway.readers.records import IDS_DO_NOT_FIT, Record, is_json_lines, split_records
from cocite_gateway.readers.unpacking import (
    GZIP_MARK,
    files_in,
    gunzipped,
    is_zipped_folder,
    open_zip,
    refuse_oversized_zip,
)
from cocite_gateway.store.incoming import LONGEST_ID_BYTES, NewDocument
from cocite_text.documents import Unreadable

_LONGEST_LOCATION_BYTES = 2000
_LONGEST_FINGERPRINT_BYTES = 200
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_HEAD_BYTES = 1 << 16
_MEMBER_MARK = b"PK\x01\x02"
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
    return f"is longer than {LONGEST_ID_BYTES:,} bytes; shorten it" * (len(document_id.encode()) > LONGEST_ID_BYTES)


def file_fault(location: str, fingerprint: str = "") -> str:
    """Why these cannot be stored, if they cannot."""
    for name, text, most in (
        ("location", location, _LONGEST_LOCATION_BYTES),
        ("fingerprint", fingerprint, _LONGEST_FINGERPRINT_BYTES),
    ):
        if "\0" in text or len(text.encode()) > most:
            return f"{name}: holds a NUL character, or is longer than {most:,} bytes"
    return ""


@contextmanager
def documents_in(
    name: str, file: IO[bytes], given_metadata: str, settings: IngestionSettings
) -> Iterator[list[NewDocument]]:
    """Their contents can be read until the block ends. Raises `Unreadable`."""
    with tempfile.SpooledTemporaryFile(PIECE_BYTES) as scratch:
        intake = _Intake(given_metadata, settings, scratch)
        documents = intake.of_folder(name, file) if _is_folder(name, file, settings) else intake.of_file(name, file)
        if sum(len(each.id.encode()) + 4 for each in documents) > settings.max_message_bytes:
            raise TooLarge(IDS_DO_NOT_FIT)
        yield documents


def _is_folder(name: str, file: IO[bytes], settings: IngestionSettings) -> bool:
    if not name.lower().endswith(".zip") or file.read(2) != b"PK":
        return False
    # Counting marks costs no memory, and opening the list of members does.
    if sum(piece.count(_MEMBER_MARK) for piece in pieces_of(file)) > settings.max_zip_files:
        raise TooLarge(f"it holds more files than the limit of {settings.max_zip_files:,} (COCITE_MAX_ZIP_FILES)")
    with open_zip(file, settings.max_unpacked_bytes) as archive:
        return is_zipped_folder(archive)


@dataclass(frozen=True)
class _Intake:
    given_metadata: str
    settings: IngestionSettings
    scratch: IO[bytes]

    def of_file(self, name: str, file: IO[bytes]) -> list[NewDocument]:
        settings, size = self.settings, file.seek(0, io.SEEK_END)
        file.seek(0)
        if is_json_lines(name, head := file.read(_HEAD_BYTES)):
            with gunzipped(file, settings.max_unpacked_bytes) as plain:
                return self._records(plain)
        if is_a_mailbox(head) and not name.lower().endswith(".eml"):
            return self._letters(name, file)
        if head.startswith(b"PK") and size <= _SMALL_ZIP_BYTES:
            refuse_oversized_zip(file, settings.max_unpacked_bytes)
        elif size > settings.max_cells and name.lower().endswith((".csv", ".tsv")):
            refuse_oversized_table(file, settings.reading_options)
        return [NewDocument(name, partial(pieces_of, file), size, False, self.given_metadata)]

    def of_folder(self, name: str, file: IO[bytes]) -> list[NewDocument]:
        """A file in it that cannot be read fails alone, later. One that cannot be stored refuses the whole."""
        documents: dict[str, NewDocument] = {}
        with open_zip(file, self.settings.max_unpacked_bytes) as archive:
            for path, size, pieces in files_in(archive):
                try:
                    for document in self._member(f"{name}/{path}", size, pieces):
                        if documents.setdefault(document.id, document).version != document.version:
                            raise Unreadable(f"another file in it has the id {document.id[:80]!r} too")
                except Unreadable as error:
                    raise type(error)(f"{one_line(path)[:200]}: {error}") from error
        if not documents:
            raise Unreadable("it holds no files")
        return list(documents.values())

    def _member(self, name: str, size: int, pieces: Iterator[bytes]) -> list[NewDocument]:
        if fault := id_fault(name):
            raise Unreadable(f"its name {fault}")
        if size > self.settings.max_file_bytes:
            raise TooLarge(
                f"is larger than the limit of {self.settings.max_file_bytes:,} bytes (COCITE_MAX_FILE_BYTES)"
            )
        head = next(pieces, b"")
        holds_several = is_json_lines(name, head[:_HEAD_BYTES]) or is_a_mailbox(head)
        if not holds_several or head.startswith(GZIP_MARK):
            spans = [(self.scratch.seek(0, io.SEEK_END), self.scratch.write(each)) for each in chain([head], pieces)]
            return [self._document(name, spans, is_records=False)]
        with tempfile.SpooledTemporaryFile(PIECE_BYTES) as plain:
            for piece in chain([head], pieces):
                plain.write(piece)
            plain.seek(0)
            return self._letters(name, plain) if is_a_mailbox(head) else self._records(plain)

    def _letters(self, name: str, file: IO[bytes]) -> list[NewDocument]:
        """Each is a witness of its own, with its own writer and date."""
        file.seek(0)
        documents, seen = [], Counter[str]()
        for message in messages_in(file):
            seen[own := name_of(message)] += 1
            if fault := id_fault(own := f"{name}/{own}{f'-{seen[own]}' * (seen[own] > 1)}.eml"):
                raise Unreadable(f"with that of a letter after it, its id {fault}")
            span = self.scratch.seek(0, io.SEEK_END), self.scratch.write(message)
            documents.append(self._document(own, [span], is_records=False))
        if not documents:
            raise Unreadable("it holds no letters")
        return documents

    def _records(self, file: IO[bytes]) -> list[NewDocument]:
        records = split_records(file, self.settings.line_limits, self.settings.max_records)
        self.scratch.seek(0, io.SEEK_END)
        gathered = _gather(records, self.scratch, self.settings.max_message_bytes)
        return [self._document(name, list(each.spans.values()), is_records=True) for name, each in gathered.items()]

    def _document(self, name: str, spans: Sequence[tuple[int, int]], *, is_records: bool) -> NewDocument:
        size = sum(length for _, length in spans)
        return NewDocument(name, partial(_pieces, self.scratch, spans), size, is_records, self.given_metadata)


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
