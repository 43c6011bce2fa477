"""Which ids a file's documents get, so that no file replaces the document of another."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import sqlalchemy as sa
from more_itertools import chunked

from cocite_gateway.store.incoming import LONGEST_ID_BYTES, NewDocument, State
from cocite_gateway.store.tables import documents

_IDS_IN_A_STATEMENT = 500
_HELD = sa.select(*(documents.c[name] for name in ("id", "location", "version", "given_metadata", "is_records"))).where(
    documents.c.collection == sa.bindparam("collection"), documents.c.state != State.REMOVING
)
_AT_LOCATION = _HELD.where(documents.c.location == sa.bindparam("location"))
_WITH_IDS = _HELD.where(documents.c.id.in_(sa.bindparam("ids", expanding=True)))

_Row = sa.Row[Any]


@dataclass(frozen=True, slots=True)
class Arrival:
    """What the caller says of a file. The fields are those of AddDocumentRequest."""

    document_id: str = ""
    location: str = ""
    moved_from: str = ""
    replace: bool = False
    keep_metadata: bool = False


@dataclass(frozen=True, slots=True)
class Naming:
    documents: list[NewDocument]
    kept_beside: dict[str, str]
    """The id that a new document would have had, by the one that it got."""
    heirs: dict[str, str]
    """The new id of a renamed document, by its old one."""


def named(connection: sa.Connection, collection: str, new: Sequence[NewDocument], arrival: Arrival) -> Naming:
    if not arrival.location:
        return Naming(list(new), {}, {})

    def rows_at(location: str) -> dict[str, _Row]:
        found = connection.execute(_AT_LOCATION, {"collection": collection, "location": location}) if location else ()
        return {row.id: row for row in found}

    own, moved = rows_at(arrival.location), rows_at(arrival.moved_from)
    ids = {each.id: each.id if arrival.replace else _former_id(each, arrival, own, moved) for each in new}
    free = _free_ids(connection, collection, [each for each in new if not ids[each.id]], arrival, {*ids.values()})
    ids |= free
    forerunners = {(row.given_metadata, row.version): row for row in moved.values()}
    descriptions = {given for given, _ in forerunners}
    placed, heirs = [], {}
    for document in new:
        before = moved.get(name := ids[document.id]) or own.get(name)
        if name not in moved:
            keys = ((given, replace(document, given_metadata=given).version) for given in descriptions)
            if forerunner := next((forerunners.pop(key) for key in keys if key in forerunners), None):
                before, heirs[forerunner.id] = forerunner, name
        keeps = before is not None and document.given_metadata == "{}" and (arrival.keep_metadata or moved)
        given = before.given_metadata if keeps and before else document.given_metadata
        is_as_given = (name, given) == (document.id, document.given_metadata)  # Then it is not hashed again.
        placed.append(document if is_as_given else replace(document, id=name, given_metadata=given))
    return Naming(placed, {given: wanted for wanted, given in free.items() if given != wanted}, heirs)


def _former_id(document: NewDocument, arrival: Arrival, own: dict[str, _Row], moved: dict[str, _Row]) -> str:
    """The id that it had when its file was last added, which may have been as part of another folder."""
    if not (own or moved):
        return ""
    names = _longer_ids(document, arrival)
    if _is_named_by_its_path(document, arrival):
        # What is left of the id without the folders above the file.
        shorter = (document.id.split("/", depth)[-1] for depth in range(1, arrival.document_id.count("/") + 1))
        names += filter(own.__contains__, shorter)
        if document.id == arrival.document_id:  # A file that is one document is that document, whatever its id.
            names += (name for name, row in own.items() if len(own) == 1 and not row.is_records)
    return next((name for name in names if name in own or name in moved), "")


def _free_ids(
    connection: sa.Connection, collection: str, new: Sequence[NewDocument], arrival: Arrival, taken: set[str]
) -> dict[str, str]:
    """For each document, the shortest id that no other file has."""
    waiting = [(document, _choices(document, arrival)) for document in new]
    found: dict[str, str] = {}
    while waiting:
        tried = [next(choices) for _, choices in waiting]
        holders = {
            row.id: row
            for ids in chunked(tried, _IDS_IN_A_STATEMENT)
            for row in connection.execute(_WITH_IDS, {"collection": collection, "ids": ids})
        }
        for (document, _), name in zip(waiting, tried, strict=True):
            if name not in taken and (name not in holders or _is_the_same(document, holders[name])):
                found[document.id] = name
                taken.add(name)
        waiting = [each for each in waiting if each[0].id not in found]
    return found


def _is_the_same(document: NewDocument, row: _Row) -> bool:
    """Where nobody said which file a document came from, only its bytes can tell."""
    return not row.location and replace(document, given_metadata=row.given_metadata).version == row.version


def _is_named_by_its_path(document: NewDocument, arrival: Arrival) -> bool:
    return not document.is_records and arrival.location.endswith(f"/{arrival.document_id}")


def _longer_ids(document: NewDocument, arrival: Arrival) -> list[str]:
    """Its id, and that with more and more of the file's location before it."""
    above = arrival.location
    if _is_named_by_its_path(document, arrival):
        above = above.removesuffix(arrival.document_id)
    parts = [part for part in above.split("/") if part]
    names = ("/".join([*parts[start:], document.id]) for start in range(len(parts), -1, -1))
    return [name for name in names if len(name.encode()) <= LONGEST_ID_BYTES]


def _choices(document: NewDocument, arrival: Arrival) -> Iterator[str]:
    yield from _longer_ids(document, arrival)
    digest = hashlib.sha256(f"{arrival.location}\0{document.id}".encode()).hexdigest()[:8]
    yield from (f"{digest}-{number}/{document.id[-200:]}" for number in count(1))
