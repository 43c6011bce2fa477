"""Serves the public methods of the other three services on the gateway's port."""

from collections.abc import Callable, Iterator
from typing import Any

from google.protobuf.descriptor import MethodDescriptor

from cocite_gateway.access.gate import access_needed, peek
from cocite_gateway.grants import Access
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import KNOWLEDGE, RESOLVER, SYNTHESIS, Peers
from cocite_gateway.store import collections
from cocite_runtime.database import Database
from cocite_runtime.handlers import Handler


def forwarded(peers: Peers, database: Database, ingestion: Ingestion) -> Iterator[tuple[MethodDescriptor, Handler]]:
    for service, stub in ((RESOLVER, peers.resolver), (KNOWLEDGE, peers.knowledge), (SYNTHESIS, peers.synthesis)):
        for method in service.methods:
            if access := access_needed(method):
                send = getattr(stub, method.name)
                yield method, _read(send) if access is Access.READ else _write(method, send, database, ingestion)


def _read(send: Callable[[Any], Any]) -> Handler:
    return lambda request, _context: send(request)


def _write(method: MethodDescriptor, send: Callable[[Any], Any], database: Database, ingestion: Ingestion) -> Handler:
    def handle(request: Any, _context: object) -> Any:
        first, request = peek(method, request)
        if "quota" in method.input_type.fields_by_name:  # It adds claims.
            ingestion.finish_removals(first.collection)
            first.quota.CopyFrom(ingestion.imported.quota(first.collection))
        response = send(request)
        if method.name == "UpdateSource" and (request.HasField("date") or request.HasField("origin")):
            ingestion.deliver_again(request.collection, request.id)
        # Afterwards, so that a refused write leaves no collection behind.
        collections.create(database, first.collection)
        return response

    return handle
