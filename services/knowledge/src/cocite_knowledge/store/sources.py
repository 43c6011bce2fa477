"""Sources: making them, what users set on them, and removing them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from more_itertools import chunked

from cocite_knowledge.model.ids import publisher_id, source_id
from cocite_knowledge.model.records import Claim
from cocite_knowledge.store import origins, tables
from cocite_knowledge.store.copies import Relinked, replace_texts, stored_sketches
from cocite_knowledge.store.refresh import mark_sources_stale, refresh, refresh_stale
from cocite_knowledge.store.rows import trust, with_settings
from cocite_knowledge.store.scope import Row, Scope
from cocite_runtime import calls
from cocite_runtime.field_filter import field_rows
from cocite_text.documents import Metadata
from cocite_text.publishers import publisher_of, site_of

_CLAIMS_IN_A_BATCH = 20_000
_TEXTS_IN_A_BATCH = 100


class SourceRow(NamedTuple):
    id: int
    name: str
    is_document: bool = False
    version: str = ""
    title: str = ""
    url: str = ""
    details: str = ""
    stated_date: str = ""
    stated_origin: str = ""
    date: str = ""
    label: str = ""
    label_id: int | None = None
    origin_id: int = 0
    claim_count: int = 0
    text_id: int = 0
    site_id: int = 0
    is_file_date: bool = False

    @property
    def publisher(self) -> str:
        metadata = self.metadata
        return metadata.organization or metadata.author

    @property
    def metadata(self) -> Metadata:
        details = json.loads(self.details or "{}")
        return Metadata(**{field.name: details[field.name] for field in fields(Metadata) if field.name in details})


class SourceSettings(NamedTuple):
    source_id: int
    name: str
    origin: str = ""
    date: str = ""
    trust: float | None = None


def stored_sources(scope: Scope, ids: Iterable[int]) -> dict[int, SourceRow]:
    rows = scope.lookup(tables.sources.c.id, ids)
    return {row.id: SourceRow._make(row) for row in rows}


def stored_settings(scope: Scope, ids: Iterable[int]) -> dict[int, SourceSettings]:
    table = tables.source_settings
    return {row[0]: SourceSettings._make(row) for row in scope.lookup(table.c.source_id, ids)}


def listed_sources(scope: Scope, after: str, count: int, ids: Sequence[int]) -> Sequence[Row]:
    """By name, each with the trust that counts and the one that a user set. No ids mean all."""
    table = tables.sources
    query = with_settings(scope, *table.c, trust().label("trust"), tables.source_settings.c.trust.label("set_trust"))
    query = query.where(table.c.name > after).order_by(table.c.name).limit(count)
    return scope.rows(query.where(table.c.id.in_(ids)) if ids else query)


def new_source(name: str) -> SourceRow:
    return SourceRow(source_id(name), name, origin_id=source_id(name), text_id=source_id(name))


def write_sources(scope: Scope, rows: Iterable[SourceRow], relinked: Relinked | None = None) -> None:
    """Stores sources with their settings laid over them, and marks the facts that a new date or origin affects."""
    by_id = {row.id: row for row in rows}
    settings = stored_settings(scope, by_id)
    written = [_as_set(row, settings.get(row.id) or SourceSettings(row.id, row.name)) for row in by_id.values()]
    scope.put(tables.sources, written)
    _index_fields(scope, written)
    mark_sources_stale(scope, (row.id for row in written if row.claim_count and row != by_id[row.id]))
    left = {row.id: row.origin_id for row in written if by_id[row.id].label_id not in (None, row.label_id)}
    origins.regroup(scope, by_id, left, relinked)


def _as_set(row: SourceRow, own: SourceSettings) -> SourceRow:
    if label := own.origin or row.stated_origin:
        row = row._replace(label_id=source_id(label), site_id=0)
    elif row.is_document:
        label_id = -(publisher_id(publisher_of(row.metadata)) or row.text_id)
        is_new = row.label_id is None and not row.claim_count  # This spares it an update of its own.
        row = row._replace(label_id=label_id, origin_id=label_id if is_new else row.origin_id)
        row = row._replace(site_id=publisher_id(site_of(row.url)))
    else:
        row = row._replace(label_id=None)
    is_file_date = row.is_document and not own.date and row.metadata.has_only_a_file_date
    return row._replace(label=label, date=own.date or row.stated_date, is_file_date=is_file_date)


def regroup_some(scope: Scope) -> None:
    """Compares a batch of the texts that an earlier release stored. No group is taken apart until all have been."""
    table = tables.sources
    query = scope.select(table).where(table.c.id >= scope.state.regroup_from, table.c.is_document).order_by(table.c.id)
    rows = list(map(SourceRow._make, scope.rows(query.limit(_TEXTS_IN_A_BATCH))))
    relinked = replace_texts(scope, stored_sketches(scope, [row.id for row in rows]))
    write_sources(scope, rows, relinked._replace(lost=set()))
    if is_last := len(rows) < _TEXTS_IN_A_BATCH:
        everything = scope.mapping(scope.select(table, "id", "origin_id"))
        origins.regroup(scope, (), everything, Relinked(set(), set(everything)))
    scope.set_state(regroup_from=None if is_last else rows[-1].id + 1)
    scope.note_new_inputs()


def _index_fields(scope: Scope, rows: list[SourceRow]) -> None:
    scope.delete_in(tables.source_fields.c.source_id, (row.id for row in rows))
    scope.put(tables.source_fields, [(*field, row.id) for row in rows for field in field_rows(_filter_fields(row))])


def _filter_fields(row: SourceRow) -> dict[str, str | list[str]]:
    details = json.loads(row.details or "{}")
    named = {field: value for field, value in details.items() if field not in ("extra", "title", "url")}
    return {**details.get("extra", {}), **named, "document_id": row.name, "date": row.date, "origin": row.label}


def ensure_sources(scope: Scope, names: Iterable[str]) -> None:
    by_id = {source_id(name): name for name in names}
    known = stored_sources(scope, by_id)
    write_sources(scope, (new_source(name) for own, name in by_id.items() if own not in known))


def put_settings(scope: Scope, settings: Iterable[SourceSettings]) -> None:
    by_id = {own.source_id: own for own in settings}
    old = stored_settings(scope, by_id)
    changed = {i: own for i, own in by_id.items() if own != old.get(i, SourceSettings(i, own.name))}
    if not changed:
        return
    scope.put(tables.source_settings, changed.values())
    blank = (i for i, own in changed.items() if own == SourceSettings(i, own.name))
    scope.delete_in(tables.source_settings.c.source_id, blank)
    mark_sources_stale(scope, (i for i, own in changed.items() if own.trust != (old[i].trust if i in old else None)))
    write_sources(scope, stored_sources(scope, changed).values())
    scope.note_new_inputs()


def admit(scope: Scope, sequences: Mapping[int, int]) -> set[int]:
    """The sources for which this is the newest write, now recorded. A sequence of 0 asks for no ordering."""
    table = tables.sequences
    seen = dict(map(tuple, scope.lookup(table.c.source_id, sequences)))
    newer = {own: sequence for own, sequence in sequences.items() if sequence > seen.get(own, 0)}
    scope.put(table, newer.items())
    return {own for own, sequence in sequences.items() if not sequence or own in newer}


def remove_sources(scope: Scope, sequences: Mapping[int, int]) -> list[str]:
    """Returns the names of those that were there."""
    admitted = admit(scope, sequences)
    scope.delete_in(tables.source_settings.c.source_id, admitted)
    rows = stored_sources(scope, admitted)
    claims = tables.claims
    for ids in chunked(rows, 1000):
        query = scope.select(claims).where(claims.c.source_id.in_(ids)).limit(_CLAIMS_IN_A_BATCH)
        while removed := list(map(Claim._make, scope.rows(query))):
            calls.checkpoint()
            refresh(scope, removed=removed)
    relinked = replace_texts(scope, dict.fromkeys(rows))
    for table in (tables.passages, tables.source_fields, tables.extractions, tables.replies):
        scope.delete_in(table.c.source_id, rows)
    scope.delete_in(tables.sources.c.id, rows)
    origins.regroup(scope, (), {row.id: row.origin_id for row in rows.values()}, relinked)
    if rows:
        scope.note_new_inputs()
        refresh_stale(scope)
    return sorted(row.name for row in rows.values())
