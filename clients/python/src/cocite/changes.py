"""How the files at a path differ from the documents that came from there."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from cocite.files import Folder, FoundFile, cause_of, is_in_a_bucket, local_file
from cocite.v1.gateway_pb2 import DOCUMENT_STATE_REMOVING, Document

__all__ = ["Change"]

Action = Literal["renamed", "new", "changed", "unchanged", "gone", "failed"]


@dataclass(frozen=True)
class Change:
    action: Action
    location: str
    file: FoundFile | None = None
    before: Sequence[Document] = ()
    """The file's documents as they were. Those of a renamed file have its former location."""
    ids: Sequence[str] = ()
    """Its documents once it has been sent."""
    kept_beside: Mapping[str, str] = field(default_factory=dict)
    """The id that another file had, by the one that a document got instead."""
    error: str = ""

    @property
    def moved_from(self) -> str:
        return self.before[0].location if self.action == "renamed" else ""


def compare(folder: Folder, stored: Iterable[Document], *, force: bool = False) -> list[Change]:
    """What is unreadable has not gone, unless `force` says so."""
    held = _by_location(stored)
    files = {file.location: file for file in folder.files}
    for location in held.keys() - files.keys():
        # A hidden file that was added by name.
        if not is_in_a_bucket(location) and os.path.isfile(location):  # noqa: PTH113 - It raises no error.
            files[location] = local_file(location.removeprefix(f"{folder.location}/"), location, Path(location))
    changes = [_change(file, held.get(location, [])) for location, file in files.items()]
    if not force:
        changes += (Change("failed", location, error=cause) for location, cause in folder.unreadable.items())
    unseen = () if force else tuple(f"{location}/" for location in folder.unreadable)
    gone = (location for location in held if location not in files and not f"{location}/".startswith(unseen))
    return [*changes, *(Change("gone", location, before=held[location]) for location in gone)]


def with_renames(changes: Sequence[Change], twins: Iterable[Document]) -> list[Change]:
    """Pairs new files with documents of the same bytes whose own file has them no more, and puts those first.

    `twins` are the documents, from anywhere, that have the fingerprint of a new file.
    """
    known = {change.location: change.action for change in changes}
    left: dict[str, list[list[Document]]] = defaultdict(list)
    for location, documents in _by_location(twins).items():
        if known[location] in ("gone", "changed") if location in known else _has_vanished(location):
            left[documents[0].fingerprint].append(documents)
    paired = []
    for change in changes:
        if change.action == "new" and change.file:
            candidates, path = left[change.file.fingerprint], f"/{change.file.id}"
            # From elsewhere, only the same file of a folder that has moved as a whole.
            fitting = (each for each in candidates if each[0].location in known or each[0].location.endswith(path))
            if before := max(fitting, key=lambda each: _shared_ending(each[0].location, path), default=None):
                candidates.remove(before)
                change = replace(change, action="renamed", before=before)
        paired.append(change)
    moved = {change.moved_from for change in paired}
    kept = (change for change in paired if change.action != "gone" or change.location not in moved)
    return sorted(kept, key=lambda change: change.action != "renamed")


def _change(file: FoundFile, before: Sequence[Document]) -> Change:
    try:
        fingerprint = file.fingerprint
    except OSError as error:
        return Change("failed", file.location, file, before, error=cause_of(error))
    is_same = all(document.fingerprint == fingerprint for document in before)
    return Change("new" if not before else "unchanged" if is_same else "changed", file.location, file, before)


def _by_location(documents: Iterable[Document]) -> dict[str, list[Document]]:
    held = defaultdict(list)
    for document in documents:
        if document.location and document.state != DOCUMENT_STATE_REMOVING:
            held[document.location].append(document)
    return dict(held)


def _shared_ending(one: str, other: str) -> int:
    return len(os.path.commonprefix([one[::-1], other[::-1]]))  # noqa: RUF071 - Letters are meant, not folders.


def _has_vanished(location: str) -> bool:
    return not is_in_a_bucket(location) and not os.path.lexists(location)
