"""Replacing and removing whole documents, a batch to a transaction."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from more_itertools import chunked

from cocite_runtime.database import Database
from cocite_runtime.field_filter import field_rows
from cocite_synthesis.model.analysis import INDEX_VERSION
from cocite_synthesis.search.indexing.preparing import PreparedDocument, summary_terms
from cocite_synthesis.search.rows import filter_fields, id_digest, next_revision, to_json
from cocite_synthesis.search.tables import documents, fields, findings, passages, table_headings, vectors
from cocite_text.tables import table_to_json

_REMOVALS_IN_A_TRANSACTION = 2000
_NO_CONTENT = {
    **dict.fromkeys(("version", "language", "metadata", "digest", "summary", "exported_to"), ""),
    **dict.fromkeys(("document_id", "summarised_by", "index_version")),
    "terms": b"",
}


def put_documents(
    database: Database, collection: str, batch: Sequence[PreparedDocument], unless_changed_since: int | None = None
) -> None:
    in_order = sorted(batch, key=lambda prepared: prepared.document.sequence)
    latest = {id_digest(collection, prepared.document.document_id): prepared for prepared in in_order}
    with database.write(lock=collection) as connection:
        known = _known(connection, list(latest))
        fresh = {
            digest: prepared
            for digest, prepared in latest.items()
            if digest not in known or _may_replace(known[digest], prepared.document.sequence)
        }
        if not fresh or any(unless_changed_since not in (None, row.revision) for row in known.values()):
            return
        stamp = {"collection": collection, "revision": next_revision(database, connection, collection)}
        replaced = [known[digest].key for digest in fresh if digest in known]
        kept_vectors = _vectors_by_content(connection, replaced)
        summaries = _written_summaries(connection, collection, [prepared.digest for prepared in fresh.values()])
        _clear(connection, replaced)
        rows = [_document_row(prepared, summaries) | stamp | {"id_digest": key} for key, prepared in fresh.items()]
        _upsert(database, connection, rows)
        by_key = {row.key: fresh[digest] for digest, row in _known(connection, list(fresh)).items()}
        _insert_fields(connection, collection, by_key)
        _insert_passages(connection, by_key)
        _insert_headings(connection, collection, by_key)
        _insert_vectors(connection, list(by_key), stamp, kept_vectors)


def remove_documents(database: Database, collection: str, sequences: Mapping[str, int]) -> None:
    """An id that is not here yet is recorded too, as its removal may have overtaken it."""
    removals = ((id_digest(collection, document_id), sequence) for document_id, sequence in sequences.items())
    for batch in chunked(removals, _REMOVALS_IN_A_TRANSACTION):
        _remove(database, collection, dict(batch))
    database.erase()


def _remove(database: Database, collection: str, wanted: Mapping[str, int]) -> None:
    with database.write(lock=collection) as connection:
        known = _known(connection, list(wanted))
        due = [digest for digest in wanted if digest not in known or wanted[digest] >= known[digest].sequence]
        if not due:
            return
        stamp = {"collection": collection, "revision": next_revision(database, connection, collection)}
        _clear(connection, [known[digest].key for digest in due if digest in known])
        _upsert(
            database, connection, [_NO_CONTENT | stamp | {"id_digest": key, "sequence": wanted[key]} for key in due]
        )


def _may_replace(known: sa.Row[Any], sequence: int) -> bool:
    # A removal wins a tie, unless the caller does not number its writes at all.
    loses_tie = known.document_id is None and sequence > 0
    return bool(sequence > known.sequence or (sequence == known.sequence and not loses_tie))


def _known(connection: sa.Connection, digests: list[str]) -> dict[str, sa.Row[Any]]:
    query = sa.select(*documents.c["id_digest", "key", "sequence", "document_id", "revision"])
    return {row.id_digest: row for row in connection.execute(query.where(documents.c.id_digest.in_(digests)))}


def _vectors_by_content(connection: sa.Connection, keys: list[int]) -> dict[str, dict[str, Any]]:
    query = sa.select(passages.c.digest, vectors.c.model, vectors.c.embedding).join_from(passages, vectors)
    found = connection.execute(query.where(passages.c.document.in_(keys)))
    return {digest: {"model": model, "embedding": embedding} for digest, model, embedding in found if model}


def _written_summaries(connection: sa.Connection, collection: str, digests: list[str]) -> dict[str, tuple[str, str]]:
    """What a language model has already written for the same content, and which model."""
    query = sa.select(documents.c.digest, documents.c.collection, documents.c.summary, documents.c.summarised_by)
    found = connection.execute(query.where(documents.c.digest.in_(digests)))
    return {digest: (summary, model) for digest, owner, summary, model in found if model and owner == collection}


def _clear(connection: sa.Connection, keys: list[int]) -> None:
    if keys:
        steps = sa.select(findings.c.digest).where(findings.c.document.in_(keys)).correlate(None)
        connection.execute(findings.delete().where(findings.c.digest.in_(steps)))
    for table in (fields, passages, table_headings) if keys else ():
        connection.execute(table.delete().where(table.c.document.in_(keys)))


def _document_row(prepared: PreparedDocument, summaries: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
    document = prepared.document
    summary, model = summaries.get(prepared.digest, (prepared.summary, ""))
    return {
        "document_id": document.document_id,
        "sequence": document.sequence,
        "version": document.version,
        "language": prepared.language,
        "metadata": to_json(document.metadata),
        "digest": prepared.digest,
        "summary": summary,
        "terms": summary_terms(document.document_id, document.metadata, summary, prepared.language),
        "summarised_by": model,
        "index_version": INDEX_VERSION,
        "exported_to": "",
    }


def _upsert(database: Database, connection: sa.Connection, rows: list[dict[str, Any]]) -> None:
    insert = database.insert(documents)
    changes = {name: insert.excluded[name] for name in rows[0]}
    connection.execute(insert.on_conflict_do_update(index_elements=["id_digest"], set_=changes), rows)


def _insert_fields(connection: sa.Connection, collection: str, by_key: Mapping[int, PreparedDocument]) -> None:
    rows = [
        {"document": key, "collection": collection, "field": field, "value": value}
        for key, each in by_key.items()
        for field, value in field_rows(filter_fields(each.document.document_id, each.document.metadata, each.language))
    ]
    connection.execute(fields.insert(), rows)


def _insert_passages(connection: sa.Connection, by_key: Mapping[int, PreparedDocument]) -> None:
    rows = [
        {
            "document": key,
            "position": position,
            "start": each.passage.start,
            "text": each.passage.text,
            "anchor": to_json(each.passage.anchor),
            "cells": table_to_json(each.passage.table),
            "language": each.language,
            "digest": each.digest,
            "terms": each.terms,
            "links": each.links,
        }
        for key, prepared in by_key.items()
        for position, each in enumerate(prepared.passages)
    ]
    if rows:
        connection.execute(passages.insert(), rows)


def _insert_headings(connection: sa.Connection, collection: str, by_key: Mapping[int, PreparedDocument]) -> None:
    tables = {(key, p.table.number): p.table for key, each in by_key.items() for p in each.document.passages if p.table}
    pairs = {(key, table.headings_key) for (key, _), table in tables.items()}
    if rows := [{"document": key, "digest": id_digest(collection, headings)} for key, headings in pairs if headings]:
        connection.execute(table_headings.insert(), rows)


def _insert_vectors(
    connection: sa.Connection, keys: list[int], stamp: Mapping[str, Any], kept: Mapping[str, dict[str, Any]]
) -> None:
    query = sa.select(passages.c.key, passages.c.document, passages.c.digest).where(passages.c.document.in_(keys))
    rows = [
        {"passage": key, "document": document, **stamp, **kept.get(digest, {"model": "", "embedding": None})}
        for key, document, digest in connection.execute(query)
    ]
    if rows:
        connection.execute(vectors.insert(), rows)
