"""A collection's quota of bytes is shared by its documents, which are here, and its imported claims, which are not."""

from dataclasses import dataclass

from cocite.v1 import knowledge_pb2
from cocite_gateway.peers import Peers
from cocite_gateway.store.quotas import quota_of, used_by
from cocite_runtime.database import Database


@dataclass(frozen=True)
class ImportedBytes:
    database: Database
    peers: Peers

    def held(self, collection: str) -> int:
        return self.peers.knowledge.MeasureImports(knowledge_pb2.MeasureImportsRequest(collection=collection)).bytes

    def counted(self, collection: str) -> int:
        """Without a quota nothing is counted, so that documents can be added while KnowledgeTier is down."""
        with self.database.read() as connection:
            is_limited = quota_of(connection, collection).bytes > 0
        return self.held(collection) if is_limited else 0

    def quota(self, collection: str) -> knowledge_pb2.ByteQuota:
        """For KnowledgeTier to hold an import to."""
        with self.database.read() as connection:
            limit = quota_of(connection, collection).bytes
            document_bytes = used_by(connection, collection)[1] if limit else 0
        return knowledge_pb2.ByteQuota(max_bytes=limit, document_bytes=document_bytes)
