"""Documents to and from the API's messages."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from cocite.v1 import common_pb2, gateway_pb2
from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Passage, Reading
from cocite_gateway.store.documents import DocumentRow
from cocite_gateway.store.incoming import Job, State, metadata_from_json
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import Limits
from cocite_runtime.table_messages import table_message
from cocite_runtime.validation import within
from cocite_text.documents import Metadata
from cocite_text.languages import UnknownLanguage, validate_language
from cocite_text.values.dates import DateError, parse_date

STATES = {
    State.QUEUED: gateway_pb2.DOCUMENT_STATE_QUEUED,
    State.INDEXING: gateway_pb2.DOCUMENT_STATE_INDEXING,
    State.READY: gateway_pb2.DOCUMENT_STATE_READY,
    State.FAILED: gateway_pb2.DOCUMENT_STATE_FAILED,
    State.REMOVING: gateway_pb2.DOCUMENT_STATE_REMOVING,
}
_SAME_NAMES = ("title", "author", "speaker", "organization", "date", "document_type", "url", "language", "origin")
_PASSAGES_IN_A_PART = 100
_MESSAGE_BYTES = 512 << 10


def given_metadata(message: common_pb2.Metadata, limits: Limits) -> Metadata:
    """What the caller says about a document. Unlike a file's own metadata, it must be right."""
    fields = {name: getattr(message, name) for name in _SAME_NAMES}
    for name, value in (fields | dict(message.extra) | {"tags": "".join(message.tags)}).items():
        within(f"metadata.{one_line(name)[:40]} length", len(value), limits, "max_field_chars")
    try:
        fields["date"] = message.date and parse_date(message.date).iso
        fields["language"] = message.language and validate_language(message.language)
    except (DateError, UnknownLanguage) as error:
        raise InvalidArgument(f"metadata.{'date' if isinstance(error, DateError) else 'language'}: {error}") from error
    tags = tuple(dict.fromkeys(filter(None, map(one_line, message.tags))))
    return replace(metadata_from(fields), tags=tags).over(metadata_from(dict(sorted(message.extra.items()))))


def metadata_message(metadata: Metadata) -> common_pb2.Metadata:
    same = {name: getattr(metadata, name) for name in _SAME_NAMES}
    return common_pb2.Metadata(**same, tags=metadata.tags, extra=metadata.extra)


def document_message(row: DocumentRow) -> gateway_pb2.Document:
    document = gateway_pb2.Document(
        id=row.id,
        version=row.version,
        state=STATES[State(row.state)],
        error=row.error,
        warning=row.warning,
        metadata=metadata_message(metadata_from_json(row.metadata)),
        size_bytes=row.size_bytes,
        passage_count=row.passage_count,
        attempts=row.attempts,
        earlier_version=row.earlier_version,
        location=row.location,
        fingerprint=row.fingerprint,
    )
    document.update_time.FromMilliseconds(int(row.updated_at * 1000))
    return document


def part_groups(readings: Mapping[Job, Reading]) -> Iterator[list[common_pb2.DocumentPart]]:
    """The documents as a stream, each group the size of one message."""
    group, size = [], 0
    for job, reading in readings.items():
        for start in range(0, len(reading.passages), _PASSAGES_IN_A_PART):
            passages = map(_passage_message, reading.passages[start : start + _PASSAGES_IN_A_PART])
            part = common_pb2.DocumentPart(header=None if start else _header(job, reading), passages=passages)
            group.append(part)
            size += part.ByteSize()
            if size >= _MESSAGE_BYTES:
                yield group
                group, size = [], 0
    if group:
        yield group


def _header(job: Job, reading: Reading) -> common_pb2.DocumentHeader:
    return common_pb2.DocumentHeader(
        document_id=job.id,
        version=job.version,
        sequence=job.sequence,
        metadata=metadata_message(reading.metadata),
        passage_count=len(reading.passages),
    )


def _passage_message(passage: Passage) -> common_pb2.Passage:
    anchor = common_pb2.Anchor(**asdict(passage.anchor))
    if anchor.sheet:
        anchor.row, anchor.last_row = passage.first_line, passage.last_line
    else:
        anchor.first_line, anchor.last_line = passage.first_line, passage.last_line
    return common_pb2.Passage(
        text=passage.text, start=passage.offset, anchor=anchor, table=table_message(passage.table)
    )
