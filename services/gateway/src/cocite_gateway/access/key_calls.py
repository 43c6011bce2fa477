"""The calls that manage keys, and show a key its collections."""

import re
import time
from dataclasses import dataclass

import grpc
from google.protobuf.timestamp_pb2 import Timestamp

from cocite.v1 import common_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.access.gate import Gate
from cocite_gateway.grants import EVERY_COLLECTION, Access, Grant
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.store import collections
from cocite_runtime.database import Database
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_runtime.paging import Page
from cocite_runtime.validation import collection_name

_KEY_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._@-]{0,62}")


@dataclass(frozen=True)
class AccessCalls:
    settings: GatewaySettings
    database: Database
    gate: Gate

    def CreateKey(self, request: pb.CreateKeyRequest, context: grpc.ServicerContext) -> pb.CreateKeyResponse:
        grant = self.gate.caller(context).delegate(_grant_from(request.key), self.settings.calls_per_minute)
        return pb.CreateKeyResponse(key=_key_message(grant), secret=self.gate.keys.create(grant))

    def ListKeys(self, request: pb.ListKeysRequest, context: grpc.ServicerContext) -> pb.ListKeysResponse:
        page = Page.of(request, self.settings)
        visible = list(filter(self.gate.caller(context).administers, self.gate.keys.after(page.after)))
        grants, token = page.cut(visible, lambda grant: grant.name)
        return pb.ListKeysResponse(keys=map(_key_message, grants), next_page_token=token)

    def RevokeKey(self, request: pb.RevokeKeyRequest, context: grpc.ServicerContext) -> pb.RevokeKeyResponse:
        grant = self.gate.keys.named(request.name)
        if grant is None or not self.gate.caller(context).administers(grant):
            raise NotFound(f"name: there is no key {request.name!r}")
        self.gate.keys.revoke(grant.name)
        return pb.RevokeKeyResponse()

    def ListCollections(
        self, request: pb.ListCollectionsRequest, context: grpc.ServicerContext
    ) -> pb.ListCollectionsResponse:
        page = Page.of(request, self.settings)
        granted = self.gate.caller(context).rights
        if EVERY_COLLECTION in granted:
            found = collections.names(self.database, page.after, page.size + 1)
        else:
            found = [name for name in sorted(granted) if name > page.after and collections.exists(self.database, name)]
        names, token = page.cut(found, lambda name: name)
        return pb.ListCollectionsResponse(collections=names, next_page_token=token)


def _grant_from(key: pb.Key) -> Grant:
    if not _KEY_NAME.fullmatch(key.name):
        raise InvalidArgument("key.name: use 1 to 63 letters, digits, '.', '_', '@' or '-'")
    if int(key.access) not in map(int, Access):
        raise InvalidArgument("key.access: choose read, write or admin")
    if not key.collections:
        raise InvalidArgument(f"key.collections: name at least one, or {EVERY_COLLECTION!r} for all")
    if key.calls_per_minute < 0:
        raise InvalidArgument("key.calls_per_minute: is negative")
    names = frozenset(name if name == EVERY_COLLECTION else collection_name(name) for name in key.collections)
    return Grant(key.name, Access(key.access), names, key.calls_per_minute, time.time())


def _key_message(grant: Grant) -> pb.Key:
    return pb.Key(
        name=grant.name,
        access=common_pb2.Access.ValueType(grant.access),
        collections=sorted(grant.collections),
        calls_per_minute=grant.calls_per_minute,
        create_time=Timestamp(seconds=int(grant.created_at)),
    )
