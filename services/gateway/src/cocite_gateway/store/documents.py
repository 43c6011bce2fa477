"""What callers do to documents. Each write is one transaction, and leaves jobs for the workers."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa
from more_itertools import chunked
from sqlalchemy.sql.dml import ReturningUpdate

from cocite_gateway.readers.model import READERS_VERSION
from cocite_gateway.store import earlier
from cocite_gateway.store.collections import begin_write
from cocite_gateway.store.incoming import Job, NewDocument, State
from cocite_gateway.store.naming import Arrival, Naming, named
from cocite_gateway.store.quotas import require_room
from cocite_gateway.store.tables import collections, contents, documents, earlier_versions
from cocite_runtime.database import Database

_IDS_IN_A_STATEMENT = 500
_BYTES_IN_A_STATEMENT = 4 << 20
_ATTEMPTS_WORTH_WAITING_FOR = 5

DocumentRow = sa.Row[Any]
_Statement = TypeVar("_Statement", sa.Select[Any], ReturningUpdate[str])


@dataclass(frozen=True)
class DocumentStore:
    database: Database
    imported_bytes: Callable[[str], int] = lambda _collection: 0
    """What a collection's imported claims take of its quota."""

    def add(
        self,
        collection: str,
        new: Sequence[NewDocument],
        arrival: Arrival | None = None,
        bequeath: Callable[[dict[str, str]], object] | None = None,
    ) -> Naming:
        """Queues the documents that differ from what is stored. Their ids must be distinct.

        `bequeath` hears the new ids of renamed documents first, so that a crash cannot lose what they inherit.
        """
        arrival = arrival or Arrival()
        # Looking first keeps an unchanged folder from writing at all.
        with self.database.read() as connection:
            naming = named(connection, collection, new, arrival)
            if not any(_differences(connection, collection, naming.documents)):
                return naming
        if naming.heirs and bequeath:
            bequeath(naming.heirs)
        imported = self.imported_bytes(collection)
        with self.database.write() as connection:
            sequence = begin_write(self.database, connection, collection)
            naming = named(connection, collection, new, arrival)
            require_room(connection, collection, {each.id: each.size_bytes for each in naming.documents}, imported)
            changed, moved = _differences(connection, collection, naming.documents)
            for batch in chunked(changed, _IDS_IN_A_STATEMENT):
                rows = [_fresh_row(collection, document.id, sequence) | _description(document) for document in batch]
                earlier.keep(connection, collection, [document.id for document in batch])
                self._put(connection, collection, rows)
                _write_contents(connection, collection, batch)
            if moved:
                keys = ({"in_collection": collection, "with_id": each.id} | _provenance(each) for each in moved)
                connection.execute(_RELOCATE, list(keys))
        return naming

    def begin_removal(self, collection: str, ids: Sequence[str], lease_seconds: float) -> list[Job]:
        """Drops the contents at once, and leases the rest of the removal to the caller.

        A source of imported claims gets a row too, so that its removal also outlives a crash.
        """
        with self.database.write() as connection:
            sequence = begin_write(self.database, connection, collection)
            leased = {"state": State.REMOVING, "attempts": 1, "due_at": time.time() + lease_seconds}
            for batch in chunked(ids, _IDS_IN_A_STATEMENT):
                self._put(connection, collection, [_fresh_row(collection, each, sequence) | leased for each in batch])
                earlier.drop(connection, collection, batch)
        return [Job(collection, each, sequence, is_removal=True) for each in ids]

    def retry(self, collection: str, ids: Sequence[str], states: Sequence[State] = (State.FAILED,)) -> list[str]:
        """Queues those of the documents that are in these states, or all with no ids. A ready one stays ready."""
        with self.database.write() as connection:
            sequence, now = begin_write(self.database, connection, collection), time.time()
            requeue = (
                sa.update(documents)
                .where(documents.c.collection == collection, documents.c.state.in_(states))
                .values(state=sa.case((documents.c.state == State.READY, State.READY), else_=State.QUEUED))
                .values(replaces=documents.c.replaces | (documents.c.state != State.FAILED))
                .values(sequence=sequence, error="", attempts=0, strikes=0, due_at=now, updated_at=now)
                .returning(documents.c.id)
            )
            statements = _narrowed(requeue, ids)
            return sorted(each for statement in statements for each in connection.scalars(statement).all())

    def revert(self, collection: str, ids: Sequence[str]) -> list[str]:
        """Puts the version in service back in place of each failed one. No ids mean all.

        It is ready at once, and is read again for its metadata, which the failed one took the place of.
        """
        failed = _WITH_EARLIER.where(*_matching(collection, State.FAILED), earlier_versions.c.id.is_not(None))
        with self.database.write() as connection:
            sequence = begin_write(self.database, connection, collection)
            rows = [row for query in _narrowed(failed, ids) for row in connection.execute(query).all()]
            for document in (_earlier(connection, row) for row in rows):
                row = _fresh_row(collection, document.id, sequence) | _description(document) | {"state": State.READY}
                self._put(connection, collection, [row])
                _write_contents(connection, collection, [document])
                earlier.drop(connection, collection, [document.id])
        return sorted(row.id for row in rows)

    def missing(self, collection: str, ids: Sequence[str]) -> list[str]:
        with self.database.read() as connection:
            known = {row.id for row in _rows(connection, collection, ids)}
        return [each for each in ids if each not in known]

    def page(
        self,
        collection: str,
        after: str,
        limit: int,
        state: State | None,
        ids: Sequence[str],
        location: str = "",
        fingerprints: Sequence[str] = (),
    ) -> list[DocumentRow]:
        query, of_files = _WITH_EARLIER.where(*_matching(collection, state)), _of_files(location, fingerprints)
        if after:
            query = query.where(documents.c.id > after, *of_files)
        elif of_files:
            # Or SQLite would walk the whole collection, for the sake of its order, to find one file.
            query = query.where(documents.c.id.in_(sa.select(documents.c.id).where(*_matching(collection), *of_files)))
        query = query.order_by(documents.c.id).limit(limit)
        queries = _narrowed(query, ids)
        with self.database.read() as connection:
            return list(islice((row for each in queries for row in connection.execute(each).all()), limit))

    def total(
        self, collection: str, state: State | None, ids: Sequence[str], location: str, fingerprints: Sequence[str]
    ) -> int:
        """How many documents `page` would give in all."""
        query = sa.select(sa.func.count()).where(*_matching(collection, state), *_of_files(location, fingerprints))
        with self.database.read() as connection:
            return sum(connection.execute(each).scalar_one() for each in _narrowed(query, ids))

    def outlines(
        self, collection: str, state: State | None, ids: Sequence[str], location: str, fingerprints: Sequence[str]
    ) -> list[DocumentRow]:
        """Of each of those documents, what it can be searched and sorted by."""
        columns = sa.select(documents.c.id, documents.c.metadata, documents.c.size_bytes, documents.c.updated_at)
        query = columns.where(*_matching(collection, state), *_of_files(location, fingerprints))
        with self.database.read() as connection:
            return [row for each in _narrowed(query, ids) for row in connection.execute(each)]

    def count(self, collection: str, states: Sequence[State]) -> int:
        query = sa.select(sa.func.count()).where(documents.c.collection == collection, documents.c.state.in_(states))
        with self.database.read() as connection:
            return connection.execute(query).scalar_one()

    def pending(self, collection: str) -> int:
        """The documents that a worker has yet to read, to read again, or to remove."""
        return self.pending_and_last_write(collection)[0]

    def pending_and_last_write(self, collection: str) -> tuple[int, int]:
        """Every question needs both, so it is one query."""
        with self.database.read() as connection:
            pending, sequence = connection.execute(_PENDING_AND_LAST_WRITE, {"name": collection}).one()
        return pending, sequence or 0

    def seconds_to_transcribe(self, collection: str) -> int:
        left = sa.select(sa.func.sum(documents.c.seconds_left)).where(documents.c.collection == collection)
        with self.database.read() as connection:
            return int(connection.scalar(left.where(documents.c.due_at.is_not(None))) or 0)

    def standing_error(self, collection: str, since: float) -> str:
        """Why a document keeps being put back, if one has been again since that time."""
        query = sa.select(documents.c.error).where(
            documents.c.collection == collection,
            documents.c.state.in_([State.QUEUED, State.REMOVING, State.READY]),
            documents.c.error != "",
            documents.c.attempts > _ATTEMPTS_WORTH_WAITING_FOR,
            documents.c.updated_at >= since,
        )
        with self.database.read() as connection:
            return connection.scalar(query.limit(1)) or ""

    def content(self, job: Job) -> bytes | None:
        """None if the document has been replaced, removed or taken over since it was leased."""
        with self.database.read() as connection:
            key = {"collection": job.collection, "id": job.id}
            if connection.scalar(_SEQUENCE, key) != job.sequence:
                return None
            return b"".join(connection.scalars(_PIECES, key))

    def earlier_version(self, job: Job) -> tuple[Job, bytes] | None:
        """The version that stays in service if the job fails, as a job that outranks it."""
        query = _WITH_EARLIER.where(documents.c.collection == job.collection, documents.c.id == job.id)
        with self.database.read() as connection:
            row = connection.execute(query).first()
            if row is None or row.sequence != job.sequence or row.earlier_version is None:
                return None
            kept = _earlier(connection, row)
            same = {
                "version": row.earlier_version,
                "is_records": kept.is_records,
                "given_metadata": kept.given_metadata,
            }
            return replace(job, sequence=job.sequence + 1, **same), b"".join(kept.pieces())

    @contextmanager
    def in_service(self, collection: str, document_id: str) -> Iterator[tuple[str, NewDocument] | None]:
        """The version that answers cite, or else the latest. Its pieces can be read until the block ends."""
        query = _WITH_EARLIER.where(documents.c.collection == collection, documents.c.id == document_id)
        with self.database.read() as connection:
            row = connection.execute(query.where(documents.c.state != State.REMOVING)).first()
            if row is None:
                yield None
            else:
                yield (
                    row.earlier_version or row.version,
                    (_earlier if row.earlier_version else _latest)(connection, row),
                )

    def versions(self, collection: str) -> dict[str, str]:
        query = sa.select(documents.c.id, documents.c.version).where(documents.c.collection == collection)
        with self.database.read() as connection:
            return {row.id: row.version for row in connection.execute(query)}

    def everything(self, snapshot: sa.Connection, collection: str) -> Iterator[NewDocument]:
        """The documents as they were added. Read each one's pieces before taking the next."""
        query = _WITH_EARLIER.where(documents.c.collection == collection, documents.c.state != State.REMOVING)
        for row in snapshot.execute(query.order_by(documents.c.id)).all():
            yield (_earlier if row.earlier_version and row.state == State.FAILED else _latest)(snapshot, row)

    def _put(self, connection: sa.Connection, collection: str, rows: list[dict[str, Any]]) -> None:
        insert = self.database.insert(documents)
        replacement = {name: insert.excluded[name] for name in rows[0]} | {"replaces": sa.true()}
        connection.execute(insert.on_conflict_do_update(index_elements=["collection", "id"], set_=replacement), rows)
        ids = [row["id"] for row in rows]
        connection.execute(
            sa.delete(contents).where(contents.c.collection == collection, contents.c.document_id.in_(ids))
        )


# A JSON Lines record is text already, which no change of the readers touches.
IS_OUTDATED = sa.and_(
    documents.c.readers_version < READERS_VERSION, documents.c.due_at.is_(None), documents.c.is_records == sa.false()
)
_NAME, _COUNT = sa.bindparam("name", type_=sa.Text), sa.select(sa.func.count())
_PENDING_AND_LAST_WRITE = sa.select(
    _COUNT.where(documents.c.collection == _NAME, documents.c.due_at.is_not(None)).scalar_subquery()
    # The concatenation keeps the planner from choosing an index that lists the whole collection.
    + _COUNT.where(documents.c.collection.concat("") == _NAME, IS_OUTDATED).scalar_subquery(),
    sa.select(collections.c.sequence).where(collections.c.name == _NAME).scalar_subquery(),
)
_WITH_EARLIER = sa.select(
    documents, *(column.label(f"earlier_{column.name}") for column in earlier_versions.c)
).outerjoin(earlier_versions, earlier.IS_OF_THE_DOCUMENT)
_SEQUENCE = sa.select(documents.c.sequence).where(
    documents.c.collection == sa.bindparam("collection"), documents.c.id == sa.bindparam("id")
)
_RELOCATE = sa.update(documents).where(
    documents.c.collection == sa.bindparam("in_collection"), documents.c.id == sa.bindparam("with_id")
)
_PIECES = (
    sa.select(contents.c.piece)
    .where(contents.c.collection == sa.bindparam("collection"), contents.c.document_id == sa.bindparam("id"))
    .order_by(contents.c.position)
)


def _latest(connection: sa.Connection, row: DocumentRow) -> NewDocument:
    pieces = partial(connection.scalars, _PIECES, {"collection": row.collection, "id": row.id})
    return NewDocument(
        row.id, pieces, row.size_bytes, row.is_records, row.given_metadata, row.location, row.fingerprint
    )


def _earlier(connection: sa.Connection, row: DocumentRow) -> NewDocument:
    pieces = partial(connection.scalars, earlier.PIECES, {"collection": row.collection, "id": row.id})
    return NewDocument(
        row.id, pieces, row.earlier_size_bytes, row.earlier_is_records, row.earlier_given_metadata, row.location
    )


def _matching(collection: str, state: State | None = None) -> list[sa.ColumnElement[bool]]:
    return [documents.c.collection == collection, *[documents.c.state == state] * bool(state)]


def _of_files(location: str, fingerprints: Sequence[str]) -> list[sa.ColumnElement[bool]]:
    of_place = [_is_at_or_under(location)] * bool(location)
    return of_place + [documents.c.fingerprint.in_(fingerprints)] * bool(fingerprints)


def _is_at_or_under(location: str) -> sa.ColumnElement[bool]:
    folder, column = location.rstrip("/"), documents.c.location
    is_near = (column >= folder) & (column < f"{folder}0")  # One range of the index: "0" follows "/".
    return is_near & ((column == location) | (column > f"{folder}/"))


def _rows(connection: sa.Connection, collection: str, ids: Iterable[str]) -> Iterator[DocumentRow]:
    query = _WITH_EARLIER.where(documents.c.collection == collection)
    for batch in chunked(ids, _IDS_IN_A_STATEMENT):
        yield from connection.execute(query.where(documents.c.id.in_(batch))).all()


def _differences(
    connection: sa.Connection, collection: str, new: Sequence[NewDocument]
) -> tuple[list[NewDocument], list[NewDocument]]:
    """The documents that have changed, and those of which only the file has.

    A failed document counts as changed: whoever adds it again has probably mended the cause.
    """
    rows = {row.id: row for row in _rows(connection, collection, (document.id for document in new))}
    described = [_with_stored_metadata(document, rows.get(document.id)) for document in new]
    stored = {row.id: row.version for row in rows.values() if row.state != State.FAILED}
    same = (document for document in described if stored.get(document.id) == document.version)
    return (
        [document for document in described if stored.get(document.id) != document.version],
        [each for each in same if each.location and _provenance(each) != _provenance(rows[each.id])],
    )


def _provenance(document: NewDocument | DocumentRow) -> dict[str, str]:
    return {"location": document.location, "fingerprint": document.fingerprint}


def _with_stored_metadata(document: NewDocument, row: DocumentRow | None) -> NewDocument:
    """The same bytes with no metadata keep what the user gave with them before."""
    if row is not None and document.given_metadata == "{}":
        for version, given in ((row.version, row.given_metadata), (row.earlier_version, row.earlier_given_metadata)):
            if given and given != "{}" and (same := replace(document, given_metadata=given)).version == version:
                return same
    return document


def _fresh_row(collection: str, document_id: str, sequence: int) -> dict[str, Any]:
    now = time.time()
    return {
        "collection": collection,
        "id": document_id,
        "sequence": sequence,
        "state": State.QUEUED,
        "version": "",
        "size_bytes": 0,
        "is_records": False,
        "replaces": False,
        "given_metadata": "{}",
        "metadata": "{}",
        "passage_count": 0,
        "readers_version": READERS_VERSION,
        "error": "",
        "warning": "",
        "attempts": 0,
        "strikes": 0,
        "due_at": now,
        "updated_at": now,
        "location": "",
        "fingerprint": "",
        "seconds_left": 0,
    }


def _description(document: NewDocument) -> dict[str, Any]:
    return {
        "version": document.version,
        "size_bytes": document.size_bytes,
        "is_records": document.is_records,
        "given_metadata": document.given_metadata,
        "metadata": document.given_metadata,
        **_provenance(document),
    }


def _write_contents(connection: sa.Connection, collection: str, new: Sequence[NewDocument]) -> None:
    rows, size = [], 0
    for document in new:
        for position, piece in enumerate(document.pieces()):
            rows.append({"collection": collection, "document_id": document.id, "position": position, "piece": piece})
            size += len(piece)
            if size >= _BYTES_IN_A_STATEMENT:
                connection.execute(sa.insert(contents), rows)
                rows, size = [], 0
    if rows:
        connection.execute(sa.insert(contents), rows)


def _narrowed(statement: _Statement, ids: Sequence[str]) -> list[_Statement]:
    """The statement for a few of the ids at a time, in order. No ids mean every document."""
    groups = chunked(sorted(set(ids)), _IDS_IN_A_STATEMENT)
    return [statement.where(documents.c.id.in_(group)) for group in groups] or [statement]
