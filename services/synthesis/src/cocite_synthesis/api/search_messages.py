"""Retrieval's records to and from their messages."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from cocite.v1 import common_pb2, synthesis_pb2
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.parts import whole_documents
from cocite_runtime.settings import Limits
from cocite_runtime.table_messages import table_from, table_message
from cocite_synthesis.model.anchors import anchor_text
from cocite_synthesis.model.records import Chunk, Document, Passage, Summary
from cocite_synthesis.search.outside import SUMMARY_PREFIX
from cocite_text.documents import Anchor, Metadata


def anchor_from(message: common_pb2.Anchor) -> Anchor:
    return Anchor(**{field.name: value for field, value in message.ListFields()})


def metadata_from(message: common_pb2.Metadata) -> Metadata:
    texts = {field.name: value for field, value in message.ListFields() if field.name not in ("tags", "extra")}
    return Metadata(**texts, tags=tuple(message.tags), extra=dict(sorted(message.extra.items())))


def anchor_message(anchor: Anchor) -> common_pb2.Anchor:
    return common_pb2.Anchor(**asdict(anchor))


def metadata_message(metadata: Metadata) -> common_pb2.Metadata:
    return common_pb2.Metadata(**asdict(metadata))


def summary_message(summary: Summary, label: str) -> synthesis_pb2.Summary:
    return synthesis_pb2.Summary(
        label=label,
        document_id=summary.document_id,
        version=summary.version,
        text=summary.text,
        metadata=metadata_message(summary.metadata),
        score=summary.score,
        **_identity(summary, f"{SUMMARY_PREFIX}{summary.document_id}"),
    )


def chunk_message(chunk: Chunk, label: str) -> synthesis_pb2.Chunk:
    return synthesis_pb2.Chunk(
        label=label,
        document_id=chunk.document_id,
        version=chunk.version,
        text=chunk.text,
        metadata=metadata_message(chunk.metadata),
        score=chunk.score,
        anchor_text=anchor_text(chunk.anchor),
        anchor=anchor_message(chunk.anchor),
        start=chunk.start,
        table=table_message(chunk.table),
        **_identity(chunk, f"{chunk.document_id}#{chunk.start}"),
    )


def _identity(result: Summary | Chunk, own_id: str) -> dict[str, Any]:
    received = result.received
    return {
        "id": (received and received.id) or own_id,
        "title": result.metadata.title,
        "uri": result.metadata.url,
        "fields": received and dict(received.fields),
    }


def documents_from(parts: Iterable[common_pb2.DocumentPart], limits: Limits) -> Iterator[Document]:
    for header, given in whole_documents(parts, limits):
        if not header.document_id:
            raise InvalidArgument("header.document_id: is empty")
        passages = [Passage(each.text, each.start, anchor_from(each.anchor), table_from(each.table)) for each in given]
        if any("\0" in text for text in (header.document_id, header.version, *(each.text for each in passages))):
            raise InvalidArgument(f"parts: {header.document_id[:100]!r} holds a NUL character; take it out")
        yield Document(header.document_id, header.version, header.sequence, metadata_from(header.metadata), passages)
