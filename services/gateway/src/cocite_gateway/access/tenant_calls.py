"""The calls that make or delete a collection, limit it, and show what was done to it."""

from dataclasses import dataclass

import grpc
from google.protobuf.timestamp_pb2 import Timestamp
from more_itertools import chunked

from cocite.v1 import gateway_pb2 as pb
from cocite.v1 import knowledge_pb2
from cocite_gateway.access.gate import Gate
from cocite_gateway.grants import EVERY_COLLECTION, Access
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.store import collections
from cocite_gateway.store.audit_log import AuditLog
from cocite_gateway.store.quotas import change_quota, quota_of, used_by
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition, InvalidArgument, PermissionDenied
from cocite_runtime.paging import Page

_REMOVALS_IN_A_STEP = 2000
_LIMITS = {"max_documents": "documents", "max_bytes": "bytes", "calls_per_minute": "calls_per_minute"}


@dataclass(frozen=True)
class TenantCalls:
    settings: GatewaySettings
    database: Database
    gate: Gate
    peers: Peers
    ingestion: Ingestion

    def CreateCollection(self, request: pb.CreateCollectionRequest, _context: object) -> pb.CreateCollectionResponse:
        existed = collections.exists(self.database, request.collection)
        collections.create(self.database, request.collection)
        return pb.CreateCollectionResponse(existed=existed)

    def DeleteCollection(self, request: pb.DeleteCollectionRequest, _context: object) -> pb.DeleteCollectionResponse:
        """Documents leave by the ordinary removal, which outranks any delivery that is still on its way.

        The last round finds none, and shows that no write has ended since it emptied KnowledgeTier.
        """
        name = request.collection
        if name == self.settings.external_collection:
            raise FailedPrecondition(f"the collection {name!r} is a Vertex AI Search store that others fill")
        existed = False
        while (sequence := collections.begin_deletion(self.database, name)) is not None:
            existed = True
            self.peers.knowledge.ClearCollection(knowledge_pb2.ClearCollectionRequest(collection=name))
            for ids in chunked(self.ingestion.store.versions(name), _REMOVALS_IN_A_STEP):
                self.ingestion.remove(name, ids)
            if collections.end_deletion(self.database, name, sequence):
                break
        return pb.DeleteCollectionResponse(existed=existed)

    def GetQuota(self, request: pb.GetQuotaRequest, _context: object) -> pb.GetQuotaResponse:
        return pb.GetQuotaResponse(quota=self._quota(request.collection))

    def SetQuota(self, request: pb.SetQuotaRequest, context: grpc.ServicerContext) -> pb.SetQuotaResponse:
        self._require_the_servers_administrator(context, "set a quota")
        changes = {}
        for field, value in request.ListFields():
            if field.name in _LIMITS:
                if value < 0:
                    raise InvalidArgument(f"{field.name}: is negative")
                changes[_LIMITS[field.name]] = value
        if changes:
            change_quota(self.database, request.collection, changes)
        return pb.SetQuotaResponse(quota=self._quota(request.collection))

    def ListAuditEntries(
        self, request: pb.ListAuditEntriesRequest, context: grpc.ServicerContext
    ) -> pb.ListAuditEntriesResponse:
        if request.whole_server:
            self._require_the_servers_administrator(context, "read the whole server's log")
        page = Page.of(request, self.settings)
        if page.after and not (page.after.isdecimal() and len(page.after) < 19):
            raise InvalidArgument("page_token: is not one that this server gave")
        collection = None if request.whole_server else request.collection
        found = AuditLog(self.database).page(collection, request.since.seconds, int(page.after or 0), page.size + 1)
        rows, token = page.cut(found, lambda row: str(row.id))
        response = pb.ListAuditEntriesResponse(next_page_token=token)
        for row in rows:
            seconds, fraction = divmod(row.time, 1)
            moment = Timestamp(seconds=int(seconds), nanos=int(fraction * 1000) * 1_000_000)
            response.entries.add(**row._asdict() | {"time": moment})
        return response

    def _quota(self, collection: str) -> pb.Quota:
        with self.database.read() as connection:
            quota, (documents, size) = quota_of(connection, collection), used_by(connection, collection)
        size += self.ingestion.imported.held(collection)
        return pb.Quota(**dict(zip(_LIMITS, quota, strict=True)), documents=documents, bytes=size)

    def _require_the_servers_administrator(self, context: grpc.ServicerContext, deed: str) -> None:
        if not self.gate.caller(context).may(Access.ADMIN, EVERY_COLLECTION):
            raise PermissionDenied(f"only the server's administrator, who has admin access to '*', may {deed}")
