"""JSON Lines: a document a line, or a document's ready-made chunks on several lines."""

import codecs
import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from cocite_gateway.readers.conventions import Conventions, Evidence
from cocite_gateway.readers.lines import LineLimits, json_objects
from cocite_gateway.readers.metadata import field_name, metadata_from
from cocite_gateway.readers.model import Block, Content, TooLarge
from cocite_gateway.readers.plain import unanchored_paragraphs
from cocite_text.documents import Anchor, Metadata, Unreadable
from cocite_text.encoding import NotText, decode, encoding_of_file
from cocite_text.values.dates import DateError, DateOrder, parse_date

_SUFFIXES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
_OPENING = re.compile(r'\s*\{(?=.*"text"\s*:)(?=.*"(?:source_|document_)?id"\s*:)', re.IGNORECASE)
_DOCUMENT_KEYS = ("source_id", "document_id")
_ANCHOR_KEYS = ("page", "slide", "start_sec", "end_sec", "heading")
_OWN_ID = re.compile(r'\n\{[^\n{]*?"id": ?"([^"\\]*)"')
_OWNER_ID = re.compile(r'"(?:source|document)_id": ?"([^"\\]*)"')
_PIECE_BYTES = 1 << 20
IDS_DO_NOT_FIT = "its ids do not fit in one reply (COCITE_MAX_MESSAGE_BYTES); split the file"
_LAST_PAGE = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    document_id: str
    is_chunk: bool
    content: bytes
    """The record as one line of JSON, spelled in one way however the file spelled it."""


def is_json_lines(name: str, head: bytes) -> bool:
    try:
        return name.lower().endswith(_SUFFIXES) or (b"{" in head[:1024] and bool(_OPENING.match(decode(head))))
    except NotText:
        return False


def split_records(file: IO[bytes], limits: LineLimits, max_records: int) -> Iterator[Record]:
    """Raises `Unreadable`, which names the line."""
    encoding, evidence = encoding_of_file(file), Evidence()
    _check_size(file, encoding, max_records, limits.max_line_chars)
    for _, written in json_objects(file, encoding, limits):
        evidence.note(str(_fields(written).get("date", "")))
    order = evidence.conventions(Conventions(), usual_mark=None).date_order
    for line, written in json_objects(file, encoding, limits):
        try:
            yield _record(line, _fields(written), order)
        except Unreadable as error:
            raise Unreadable(f"line {line}: {error}") from None


def _check_size(file: IO[bytes], encoding: str, max_records: int, max_reply_bytes: int) -> None:
    """A quick pass that parses nothing, so that a file past a limit is refused at once."""
    file.seek(0)
    count, id_bytes, seen = 0, 0, set[int]()
    for piece in codecs.iterdecode(iter(partial(file.read, _PIECE_BYTES), b""), encoding, errors="replace"):
        count += max(piece.count("\n"), piece.count("\r"))
        if count > max_records:
            raise TooLarge(f"it has more lines than the limit of {max_records:,} (COCITE_MAX_RECORDS); split it")
        ids = _OWNER_ID.findall(piece) if '_id"' in piece else _OWN_ID.findall(piece)
        fresh = {hash(each): len(each) + 4 for each in ids if hash(each) not in seen}
        seen.update(fresh)
        id_bytes += sum(fresh.values())
        if id_bytes > max_reply_bytes:
            raise TooLarge(IDS_DO_NOT_FIT)


def read_records(content: bytes) -> Content:
    """One document, from the `content` of its records."""
    blocks: list[Block] = []
    metadata = Metadata()
    for line in content.splitlines():
        fields = json.loads(line)
        blocks += unanchored_paragraphs(fields["text"], _anchor(fields))
        described = {key: value for key, value in fields.items() if key not in ("text", *_ANCHOR_KEYS)}
        metadata = metadata.over(metadata_from(described))
    return Content(blocks, metadata)


def _fields(written: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that have a value, by their standard names, with those under "metadata" among them."""
    fields = {field_name(key): value for key, value in written.items()}
    if isinstance(nested := fields.get("metadata"), dict):
        fields = {field_name(key): value for key, value in nested.items()} | fields
        del fields["metadata"]
    return {key: value for key, value in fields.items() if value is not None and (value != "" or key == "text")}


def _record(line: int, fields: dict[str, Any], date_order: DateOrder | None) -> Record:
    *owners, own_id = (fields.pop(key, None) for key in (*_DOCUMENT_KEYS, "id"))
    owner = next(filter(None, owners), None)
    document_id = owner or own_id
    if not isinstance(document_id, str) or not document_id.strip():
        raise Unreadable('has no "id"; give each document one, as a string or a number')
    if not isinstance(fields.get("text"), str):
        hint = "; claims are loaded by `cocite import`" if "predicate" in fields else ""
        raise Unreadable(f'has no "text" that is a string{hint}')
    if "date" in fields:
        try:
            fields["date"] = parse_date(str(fields["date"]), date_order).iso
        except DateError as error:
            raise Unreadable(f"date: {error}") from None
    is_chunk = _anchor(fields) != Anchor() or owner is not None
    content = json.dumps(fields, ensure_ascii=False, sort_keys=True).encode(errors="ignore")
    return Record(line, document_id.strip(), is_chunk, content + b"\n")


def _anchor(fields: Mapping[str, Any]) -> Anchor:
    start, end = _number(fields, "start_sec"), _number(fields, "end_sec")
    if end is not None and (start is None or end < start):
        raise Unreadable("end_sec: needs a start_sec that is not later")
    heading = metadata_from({"title": fields.get("heading")}).title if "heading" in fields else ""
    return Anchor(start, end, _count(fields, "page"), _count(fields, "slide"), heading)


def _number(fields: Mapping[str, Any], key: str) -> float | None:
    if key not in fields:
        return None
    try:
        number = float(str(fields[key]))
    except ValueError:
        number = math.nan
    if not 0 <= number <= _LAST_PAGE:
        raise Unreadable(f"{key}: {str(fields[key])[:40]!r} is not a number from 0 up")
    return number


def _count(fields: Mapping[str, Any], key: str) -> int:
    number = _number(fields, key)
    if number is not None and (number < 1 or not number.is_integer()):
        raise Unreadable(f"{key}: must be a whole number, counted from 1")
    return int(number or 0)
