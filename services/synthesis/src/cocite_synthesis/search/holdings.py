"""A collection's documents, whole, for the surveys; and what a survey has found in them."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa
from more_itertools import chunked

from cocite_runtime import calls
from cocite_runtime.database import Database
from cocite_synthesis.model.matters import DisputeKind, Matter, Statement
from cocite_synthesis.model.records import Chunk, Search
from cocite_synthesis.search.rows import CHUNKS, chunk_of, id_digest, metadata_of, passes_filter, to_json
from cocite_synthesis.search.tables import documents, findings, passages
from cocite_text.documents import Anchor
from cocite_text.tables import table_from_json

_KEYS_AT_ONCE = 500


class Held(NamedTuple):
    key: int
    document_id: str
    version: str
    digest: str
    metadata: str
    language: str


class Text(NamedTuple):
    """A passage without all that a Chunk knows of it, for reading very many."""

    key: int
    document_id: str
    start: int
    text: str
    body_start: int
    """Past the headings of a table, if the passage before it had them too."""


class Holdings:
    """The documents within one filter."""

    def __init__(
        self, database: Database, search: Search, holding: Callable[[Sequence[str]], list[tuple[str, int]]]
    ) -> None:
        """`holding` is LocalSearch's, for this search."""
        self.collection = search.collection
        self._database = database
        self._search = search
        self._holding = holding

    @cached_property
    def documents(self) -> dict[str, Held]:
        """By id, in order."""
        query = sa.select(*documents.c[Held._fields]).where(*self._allowed)
        with self._database.read() as connection:
            return {row.document_id: Held._make(row) for row in sorted(connection.execute(query), key=lambda r: r[1])}

    def digest(self, document_ids: Iterable[str] | None = None) -> str:
        """Changes with the text or the metadata of any of them."""
        chosen = self.documents.values() if document_ids is None else map(self.documents.__getitem__, document_ids)
        return hashlib.blake2b(json.dumps([each[1:] for each in chosen]).encode(), digest_size=16).hexdigest()

    def chunks(self, document_id: str, first: int = 0, last: int = 2**62) -> list[Chunk]:
        """Those that start between two offsets. None for a document that is not among these."""
        is_wanted = documents.c.id_digest == id_digest(self.collection, document_id)
        query = CHUNKS.where(is_wanted, *self._allowed, passages.c.start.between(first, last))
        with self._database.read() as connection:
            return list(map(chunk_of, connection.execute(query.order_by(passages.c.position))))

    def lengths(self) -> dict[str, int]:
        """Of each document, in characters."""
        length = sa.func.sum(sa.func.length(passages.c.text))
        query = sa.select(documents.c.document_id, length).join_from(passages, documents).where(*self._allowed)
        with self._database.read() as connection:
            return {name: int(size) for name, size in connection.execute(query.group_by(documents.c.document_id))}

    def documents_with(self, word: str) -> set[str]:
        return {name for name, _ in self._holding([word])}

    def texts_with(self, phrases: Sequence[str], since: str = "") -> Iterator[Text]:
        """The passages that have every word of one of the phrases, by document id from `since` on, and by place."""
        names, previous = {key: name for name, key in self._holding(phrases) if name >= since}, None
        for key, start, text, cells in self._in_order(
            sa.select(*passages.c["key", "start", "text", "cells"]), [*names]
        ):
            table = table_from_json(cells)
            current = table and (names[key], table.number)
            body_start = table.rows[0].start if table and table.rows and current == previous else 0
            yield Text(key, names[key], start, text, body_start)
            previous = current

    def chunks_by_key(self, keys: Sequence[int]) -> dict[int, Chunk]:
        return {row.key: chunk_of(row) for row in self._in_order(CHUNKS, keys)}

    def found(self, digests: Collection[str]) -> dict[str, list[Matter]]:
        """What was found by those of these steps that have been taken."""
        query = sa.select(findings.c.digest, findings.c.matters).where(findings.c.matters.is_not(None))
        with self._database.read() as connection:
            batches = (query.where(findings.c.digest.in_(batch)) for batch in chunked(digests, _KEYS_AT_ONCE))
            rows = [row for batch in batches for row in connection.execute(batch)]
        return {digest: list(map(self._matter, json.loads(matters))) for digest, matters in rows}

    def keep(self, digest: str, document_ids: Sequence[str], matters: Sequence[Matter]) -> None:
        """Until one of the documents is replaced or removed, which may have happened already."""
        read = {self.documents[name] for name in document_ids}
        dumped = json.dumps(list(map(_dumped, matters)))
        rows = [{"digest": digest, "document": each.key, "matters": None} for each in sorted(read)]
        rows[0]["matters"] = dumped
        now = sa.select(*documents.c[Held._fields]).where(documents.c.key.in_([each.key for each in read]))
        with self._database.write(lock=self.collection) as connection:
            if set(map(Held._make, connection.execute(now))) == read:
                connection.execute(self._database.insert(findings).on_conflict_do_nothing(), rows)

    @property
    def _allowed(self) -> list[sa.ColumnElement[bool]]:
        is_here = [documents.c.collection == self.collection, documents.c.document_id.is_not(None)]
        return [*is_here, passes_filter(self._search, documents.c.key)]

    def _in_order(self, query: sa.Select[Any], keys: Sequence[int]) -> Iterator[Any]:
        """A passage that was removed meanwhile is left out."""
        query = query.where(passages.c.key.in_(sa.bindparam("keys", expanding=True)))
        for batch in chunked(keys, _KEYS_AT_ONCE):
            calls.checkpoint()
            with self._database.read() as connection:
                rows = {row[0]: row for row in connection.execute(query, {"keys": batch}).all()}
            yield from (rows[key] for key in batch if key in rows)

    def _matter(self, dumped: list[Any]) -> Matter:
        said, kind, *rest = dumped
        statements = []
        for value, name, start, text, anchor in said:
            version, metadata = self.documents[name].version, metadata_of(self.documents[name].metadata)
            evidence = Chunk(name, text, version, metadata, start=start, anchor=Anchor(**json.loads(anchor)))
            statements.append(Statement(value, evidence))
        return Matter(statements, DisputeKind(kind), *rest)


def _dumped(matter: Matter) -> list[Any]:
    quoted = ((each.value, each.evidence) for each in matter.statements)
    said = [(value, each.document_id, each.start, each.text, to_json(each.anchor)) for value, each in quoted]
    return [said, matter.kind.value, matter.about, matter.question, matter.confidence, matter.cue]
