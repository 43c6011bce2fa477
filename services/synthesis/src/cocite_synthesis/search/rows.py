"""Records to and from their rows."""

import hashlib
import json
from dataclasses import fields as fields_of
from typing import Any

import sqlalchemy as sa

from cocite_runtime.database import Database
from cocite_runtime.field_filter import filter_condition
from cocite_synthesis.model.records import Chunk, Search, Summary
from cocite_synthesis.search.tables import collections, documents, fields, passages
from cocite_text.documents import Anchor, Metadata
from cocite_text.tables import table_from_json

SUMMARIES = sa.select(
    documents.c.key, documents.c.document_id, documents.c.version, documents.c.metadata, documents.c.summary
)
CHUNKS = sa.select(
    *(passages.c[name] for name in ("key", "document", "position", "text", "start", "anchor", "language", "cells")),
    *(documents.c[name] for name in ("document_id", "version", "metadata")),
).join_from(passages, documents)


def id_digest(collection: str, document_id: str) -> str:
    return hashlib.blake2b(f"{collection}/{document_id}".encode(), digest_size=16).hexdigest()


def next_revision(database: Database, connection: sa.Connection, collection: str) -> int:
    """The caller holds the collection's write lock, so revisions become visible in order."""
    first = database.insert(collections).values(name=collection, revision=1)
    raised = first.on_conflict_do_update(index_elements=["name"], set_={"revision": collections.c.revision + 1})
    return int(connection.execute(raised.returning(collections.c.revision)).scalar_one())


def to_json(record: Anchor | Metadata) -> str:
    values = {field.name: getattr(record, field.name) for field in fields_of(record)}
    # A time of 0 is a time; any other empty value is the field's default.
    return json.dumps(
        {name: value for name, value in values.items() if value or (name.endswith("_sec") and value == 0)}
    )


def metadata_of(text: str) -> Metadata:
    values = json.loads(text)
    return Metadata(**values | {"tags": tuple(values.get("tags", ()))})


def chunk_of(row: sa.Row[Any], score: float = 0.0) -> Chunk:
    anchor = Anchor(**json.loads(row.anchor))
    return Chunk(
        row.document_id,
        row.text,
        row.version,
        metadata_of(row.metadata),
        score,
        row.start,
        anchor,
        row.language,
        table=table_from_json(row.cells),
    )


def summary_of(row: sa.Row[Any], score: float = 0.0) -> Summary:
    return Summary(row.document_id, row.summary, row.version, metadata_of(row.metadata), score)


def passes_filter(search: Search, document: sa.Column[int]) -> sa.ColumnElement[bool]:
    if search.filter is None:
        return sa.true()
    scope = [fields.c.collection == search.collection]
    return filter_condition(search.filter, key=document, owner=fields.c.document, scope=scope)


def filter_fields(document_id: str, metadata: Metadata, language: str) -> dict[str, Any]:
    """What a filter can ask about a document."""
    own = {field.name: getattr(metadata, field.name) for field in fields_of(metadata) if field.name != "extra"}
    return {**metadata.extra, **own, "document_id": document_id, "language": [metadata.language, language]}
