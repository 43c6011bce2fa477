"""Adding files from where they lie, and keeping a collection in step with a folder."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from cocite._api import transfers, values
from cocite._api.values import PAGE_SIZE, Fields
from cocite._operations import Items, Operation, Steps, exchange
from cocite.changes import Change, compare, with_renames
from cocite.errors import FailedPrecondition, InvalidArgument, NotFound, UnknownCollection
from cocite.files import Folder, StrPath, cause_of, look_at
from cocite.v1 import gateway_pb2 as gateway
from cocite.v1.common_pb2 import Metadata

_FINGERPRINTS_IN_A_CALL = 100


class FolderCalls:
    collection: str
    timeout: float

    @Operation
    def add(
        self,
        *paths: StrPath,
        metadata: Metadata | Fields | None = None,
        replace: bool = False,
        storage_options: Mapping[str, Any] | None = None,
        wait: bool = True,
    ) -> Steps[list[str]]:
        """Adds files and folders, and returns the documents' ids. A file replaces what it was before.

        An id is the file's path below the folder given, else its name; a JSON Lines file holds its own ids. Where
        another file has the id, this one is kept beside it, with a warning, unless `replace` is set. With `wait`, it
        returns once the collection has settled, and raises DocumentsFailed for files that cannot be read.
        """
        folders = [look_at(path, storage_options=storage_options) for path in paths]
        for path, folder in zip(paths, folders, strict=True):
            folder.require_files(path)
        ids: list[str] = []
        for change in (yield from self._changes(folders)):
            if change.file:
                sent = yield from self._send(change, metadata, replace=replace)
                ids += sent.ids
                transfers.warn_of(sent.kept_beside)
            elif change.error:
                raise OSError(f"{change.location}: {change.error}")
        ids = list(dict.fromkeys(ids))
        return (yield from transfers.await_ready(self.collection, self.timeout, ids)) if wait else ids

    @Operation
    def sync(
        self,
        folder: StrPath | Folder,
        *,
        metadata: Metadata | Fields | None = None,
        dry_run: bool = False,
        force: bool = False,
        storage_options: Mapping[str, Any] | None = None,
        progress: Callable[[Change, int, int], object] | None = None,
        wait: bool = True,
    ) -> Steps[list[Change]]:
        """Makes the documents that came from a folder equal to it, and says what became of each file.

        A folder that is missing, unreadable or empty raises FailedPrecondition, unless `force` lets its documents go.
        A file that cannot be sent is a "failed" change, and keeps its documents. `metadata` is for the files that are
        sent; without it they keep what they had. `progress` hears each change, its number, and how many there are.
        """
        found = folder if isinstance(folder, Folder) else look_at(folder, storage_options=storage_options)
        changes = yield from self._changes([found], force=force)
        if not (found.files or force) and changes:
            cause = found.unreadable.get(found.location, "the folder holds no files")
            raise FailedPrecondition(f"{found.location}: {cause}. Nothing was removed; force it if that is meant")
        done = []
        for change in changes:
            if change.action in ("renamed", "new", "changed") and not dry_run:
                change = yield from self._attempt(change, metadata)
            done.append(change)
            if progress:
                progress(change, len(done), len(changes))
        if dry_run or all(change.action in ("unchanged", "failed") for change in done):
            return done
        # Last, so that a sync which is cut short has lost nothing.
        held = {each for change in done for each in change.ids}
        former = (each for change in done if change.ids or change.action == "gone" for each in change.before)
        own = (each.id for each in former if f"{each.location}/".startswith(f"{found.location.rstrip('/')}/"))
        yield from self._remove(each for each in dict.fromkeys(own) if each not in held)
        if wait:
            yield from transfers.finish_write(self.collection, self.timeout)
        return done

    @Operation
    def folder_changes(self, *folders: Folder) -> Steps[list[Change]]:
        """How the files that `cocite.files.look_at` found differ from their documents. It changes nothing."""
        return self._changes(folders)

    @Operation
    def send(
        self, change: Change, *, metadata: Metadata | Fields | None = None, replace: bool = False
    ) -> Steps[Change]:
        """Stores the file of one of `folder_changes`, as `add` does, without waiting."""
        return self._send(change, metadata, replace=replace)

    def _changes(self, folders: Sequence[Folder], *, force: bool = False) -> Steps[list[Change]]:
        changes: dict[object, Change] = {}
        for folder in folders:
            stored = yield from self._listed(location=folder.location)
            for change in compare(folder, stored, force=force):
                changes.setdefault(change.location or id(change), change)
        new = {change.file.fingerprint for change in changes.values() if change.action == "new" and change.file}
        twins: list[gateway.Document] = []
        for batch in values.batches(sorted(new - {""}), _FINGERPRINTS_IN_A_CALL):
            twins += yield from self._listed(fingerprints=batch)
        return with_renames(list(changes.values()), twins)

    def _listed(self, **wanted: Any) -> Steps[list[gateway.Document]]:
        request = gateway.ListDocumentsRequest(collection=self.collection, page_size=PAGE_SIZE, **wanted)
        try:
            return (yield from Items(request, gateway.ListDocumentsResponse, lambda page: page.documents).gather())
        except UnknownCollection:
            return []

    def _attempt(self, change: Change, metadata: Metadata | Fields | None) -> Steps[Change]:
        try:
            return (yield from self._send(change, metadata, keep_metadata=True))
        except (InvalidArgument, OSError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else str(error)
            return dataclasses.replace(change, action="failed", error=cause)

    def _send(
        self, change: Change, metadata: Metadata | Fields | None, *, replace: bool = False, keep_metadata: bool = False
    ) -> Steps[Change]:
        if (file := change.file) is None:
            raise InvalidArgument(f"{change.location}: {change.error or 'it has gone'}")
        first = gateway.AddDocumentRequest(
            collection=self.collection,
            document_id=file.id,
            metadata=values.metadata(metadata),
            location=file.location,
            fingerprint=file.fingerprint,
            moved_from=change.moved_from,
            replace=replace,
            keep_metadata=keep_metadata,
        )
        with file.open() as stream:
            response = yield from exchange(transfers.upload(first, stream), gateway.AddDocumentResponse)
        if replace and not change.moved_from:  # What was kept beside has now taken the other's place.
            ids = set(response.document_ids)
            yield from self._remove(each.id for each in change.before if each.id not in ids and _ends_in(each.id, ids))
        return dataclasses.replace(change, ids=list(response.document_ids), kept_beside=dict(response.kept_beside))

    def _remove(self, ids: Iterable[str]) -> Steps[None]:
        for batch in values.batches(ids, PAGE_SIZE):
            request = gateway.RemoveDocumentsRequest(collection=self.collection, ids=batch)
            try:
                yield from exchange(request, gateway.RemoveDocumentsResponse)
            except NotFound:  # Someone else has removed one meanwhile.
                request.ids[:] = [each.id for each in (yield from self._listed(ids=batch))]
                if request.ids:
                    yield from exchange(request, gateway.RemoveDocumentsResponse)


def _ends_in(name: str, ids: set[str]) -> bool:
    return any(name.split("/", depth)[-1] in ids for depth in range(1, name.count("/") + 1))
