"""The archive's layout.

manifest.json      the format's number, and the ids of the sources of imported claims
documents.jsonl    a line for each document: its id, size, version and file, and the metadata that its caller gave
contents           the documents' bytes, end to end, in that order
knowledge.jsonl    KnowledgeTier's inputs, which only it needs to understand
"""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO

from cocite_gateway.ingestion.intake import file_fault, id_fault
from cocite_gateway.ingestion.uploads import PIECE_BYTES
from cocite_gateway.readers.lines import LineLimits, text_lines
from cocite_gateway.readers.unpacking import open_zip
from cocite_gateway.store.incoming import NewDocument, metadata_from_json, metadata_to_json
from cocite_text.documents import Unreadable

FORMAT = 1
_MANIFEST, _DOCUMENTS, _CONTENTS, _KNOWLEDGE = "manifest.json", "documents.jsonl", "contents", "knowledge.jsonl"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Archive:
    documents: Iterable[NewDocument]
    knowledge: Iterable[str]
    imported_sources: Sequence[str]


def write_archive(file: IO[bytes], archive: Archive) -> None:
    with zipfile.ZipFile(file, "w") as target:
        with _member(target, _MANIFEST) as member:
            member.write(json.dumps({"cocite_archive": FORMAT, "imported_sources": archive.imported_sources}).encode())
        entries = []
        with _member(target, _CONTENTS) as member:
            for document in archive.documents:
                member.writelines(document.pieces())
                entries.append(_entry(document))
        for name, lines in ((_DOCUMENTS, entries), (_KNOWLEDGE, archive.knowledge)):
            with _member(target, name) as member:
                member.writelines(f"{line}\n".encode() for line in lines)


@contextmanager
def read_archive(file: IO[bytes], max_unpacked_bytes: int, limits: LineLimits) -> Iterator[Archive]:
    """Checks all of the archive first, so that a damaged one restores nothing. Raises `Unreadable`."""
    with (
        open_zip(file, max_unpacked_bytes) as source,
        tempfile.TemporaryFile() as contents,
        tempfile.TemporaryFile() as knowledge,
    ):
        if _MANIFEST not in source.namelist():
            raise Unreadable("it was not made by `cocite export`")
        try:
            with source.open(_MANIFEST) as member:
                manifest = json.loads(member.read(limits.max_line_chars * 4))
            if manifest["cocite_archive"] != FORMAT:
                raise Unreadable("it was made by a newer version of cocite; upgrade this one")
            for name, copy in ((_CONTENTS, contents), (_KNOWLEDGE, knowledge)):
                with source.open(name) as member:
                    shutil.copyfileobj(member, copy)
            with source.open(_DOCUMENTS) as member:
                documents = _documents(text_lines(member, "utf-8", limits), contents)
            sources = [str(each) for each in manifest["imported_sources"]]
        except Unreadable:
            raise
        except _DAMAGE as error:
            raise Unreadable("it is damaged; copy or export it again") from error
        yield Archive(documents, (line.rstrip("\n") for line in text_lines(knowledge, "utf-8", limits)), sources)


def _member(target: zipfile.ZipFile, name: str) -> IO[bytes]:
    """Undated, so that equal collections give equal archives."""
    info = zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_DEFLATED
    return target.open(info, "w", force_zip64=True)


def _entry(document: NewDocument) -> str:
    return json.dumps(
        {
            "id": document.id,
            "version": document.version,
            "size_bytes": document.size_bytes,
            "is_records": document.is_records,
            "metadata": json.loads(document.given_metadata),
            "file": [document.location, document.fingerprint],
        }
    )


def _documents(lines: Iterable[str], contents: IO[bytes]) -> list[NewDocument]:
    documents: dict[str, NewDocument] = {}
    start = 0
    for entry in map(json.loads, lines):
        size, metadata = int(entry["size_bytes"]), metadata_to_json(metadata_from_json(json.dumps(entry["metadata"])))
        location, fingerprint = map(str, entry.get("file", ("", "")))
        pieces = partial(_pieces, contents, start, size)
        document = NewDocument(entry["id"], pieces, size, entry["is_records"] is True, metadata, location, fingerprint)
        is_faulty = id_fault(str(document.id)) or file_fault(location, fingerprint)
        if is_faulty or document.id in documents or document.version != entry["version"]:
            raise ValueError("an entry does not match its content")
        documents[document.id] = document
        start += size
    return list(documents.values())


def _pieces(contents: IO[bytes], start: int, size: int) -> Iterator[bytes]:
    for offset in range(0, size, PIECE_BYTES):
        contents.seek(start + offset)
        yield contents.read(min(PIECE_BYTES, size - offset))
