"""Collections, their archives, quotas and audit logs, and keys."""

import os
import tempfile
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from cocite._api import transfers, values
from cocite._api.transfers import File
from cocite._api.values import PAGE_SIZE, Choice
from cocite._operations import Exchange, Items, Listing, Operation, Steps, exchange
from cocite.errors import InvalidArgument
from cocite.files import StrPath
from cocite.v1 import gateway_pb2 as gateway
from cocite.v1.common_pb2 import Access


class AdministrationCalls:
    collection: str
    timeout: float

    @Listing
    def collections(self) -> Items[str]:
        """The names of the collections that this client may read."""
        request = gateway.ListCollectionsRequest(page_size=PAGE_SIZE)
        return Items(request, gateway.ListCollectionsResponse, lambda page: page.collections)

    @Operation
    def export(self, path: StrPath) -> Steps[int]:
        """Writes an archive of the collection's inputs, and returns its size. A failure leaves `path` as it was."""
        target = Path(path)
        if not target.parent.is_dir():
            raise InvalidArgument(f"{target.parent}: no such folder")
        if target.exists() and not target.is_file():
            raise InvalidArgument(f"{target}: is not a regular file")
        request = gateway.ExportCollectionRequest(collection=self.collection)
        descriptor, partial = tempfile.mkstemp(prefix=f".{target.name}.", dir=target.parent)
        try:
            with os.fdopen(descriptor, "wb") as archive:
                yield Exchange(request, gateway.ExportCollectionResponse, lambda piece: archive.write(piece.content))
                archive.flush()
                os.fsync(archive.fileno())
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
        return target.stat().st_size

    @Operation
    def restore(self, archive: File, *, wait: bool = True) -> Steps[gateway.RestoreCollectionResponse]:
        """Rebuilds this client's collection from an archive that `export` wrote."""
        first = gateway.RestoreCollectionRequest(collection=self.collection)
        with transfers.opened(archive) as stream:
            response = yield from exchange(transfers.upload(first, stream), gateway.RestoreCollectionResponse)
        if wait:
            yield from transfers.finish_write(self.collection, self.timeout)
        return response

    @Operation
    def create_collection(self, name: str) -> Steps[gateway.CreateCollectionResponse]:
        """Makes an empty collection, unless it is there. Any other write makes it too."""
        return exchange(gateway.CreateCollectionRequest(collection=name), gateway.CreateCollectionResponse)

    @Operation
    def delete_collection(self, name: str) -> Steps[gateway.DeleteCollectionResponse]:
        """Deletes a collection for good. If it fails part way, calling it again finishes it."""
        if not name:  # Elsewhere that means "default", which is too much to lose by an unset variable.
            raise InvalidArgument("name: is empty")
        return exchange(gateway.DeleteCollectionRequest(collection=name), gateway.DeleteCollectionResponse)

    @Operation
    def quota(self) -> Steps[gateway.Quota]:
        """The collection's limits, and how much it holds."""
        return (
            yield from exchange(gateway.GetQuotaRequest(collection=self.collection), gateway.GetQuotaResponse)
        ).quota

    @Operation
    def set_quota(
        self, *, documents: int | None = None, bytes: int | None = None, calls_per_minute: int | None = None
    ) -> Steps[gateway.Quota]:
        """Changes the limits that are given; 0 lifts one. It needs an admin key on "*"."""
        limits = {"max_documents": documents, "max_bytes": bytes, "calls_per_minute": calls_per_minute}
        request = values.message(gateway.SetQuotaRequest, {"collection": self.collection, **limits})
        return (yield from exchange(request, gateway.SetQuotaResponse)).quota

    @Listing
    def audit(self, *, whole_server: bool = False, since: datetime | None = None) -> Items[gateway.AuditEntry]:
        """Who changed this collection and when, oldest first. `whole_server` adds the others, and changes of keys."""
        request = gateway.ListAuditEntriesRequest(collection=self.collection, whole_server=whole_server, page_size=100)
        if since:
            request.since.FromDatetime(since)
        return Items(request, gateway.ListAuditEntriesResponse, lambda page: page.entries)

    @Operation
    def create_key(
        self, name: str, access: Choice = "read", *, collections: str | Iterable[str] = (), calls_per_minute: int = 0
    ) -> Steps[gateway.CreateKeyResponse]:
        """Makes a key to "read", "write" or "admin" these collections: this client's by default, "*" for all.

        The response is the only place where its secret is ever shown.
        """
        key = gateway.Key(
            name=name,
            access=values.choice(Access, access, "access"),
            collections=values.strings(collections) or [self.collection],
            calls_per_minute=calls_per_minute,
        )
        return exchange(gateway.CreateKeyRequest(key=key), gateway.CreateKeyResponse)

    @Listing
    def keys(self) -> Items[gateway.Key]:
        """The keys whose collections this client administers, without their secrets."""
        return Items(gateway.ListKeysRequest(page_size=PAGE_SIZE), gateway.ListKeysResponse, lambda page: page.keys)

    @Operation
    def revoke_key(self, name: str) -> Steps[gateway.RevokeKeyResponse]:
        """Ends a key for good."""
        return exchange(gateway.RevokeKeyRequest(name=name), gateway.RevokeKeyResponse)
