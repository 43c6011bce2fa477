"""The checks before every call of the gateway: the key, its rate, its grant, and that the collection exists."""

import hmac
import itertools
import time
from typing import Any, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions

from cocite.v1 import common_pb2
from cocite_gateway.access.rates import RateLimiter
from cocite_gateway.grants import OWNER, Access, Grant
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.store import collections
from cocite_gateway.store.keys import Keys, secret_hash
from cocite_runtime.database import Database
from cocite_runtime.errors import Unauthenticated, UnknownCollection
from cocite_runtime.handlers import Handler, collection_holder


def access_needed(method: MethodDescriptor) -> Access | None:
    """None for a method that only the gateway itself may call."""
    level = method.GetOptions().Extensions[cast(Any, common_pb2.access)]
    return Access(level) if level else None


def peek(method: MethodDescriptor, request: Any) -> tuple[Any, Any]:
    """The first message of a call, and the request as if it had not been looked at."""
    if not method.client_streaming:
        return request, request
    first = next(request)
    return first, itertools.chain([first], request)


class Gate:
    def __init__(self, settings: GatewaySettings, database: Database) -> None:
        self.keys = Keys(database)
        self._settings = settings
        self._database = database
        self._rates = RateLimiter()
        # A collection is never deleted, so one that was seen needs no second look.
        self._known = {settings.external_collection}

    def guard(self, method: MethodDescriptor, handler: Handler) -> Handler:
        access = access_needed(method)
        if access is None:
            raise ValueError(f"{method.full_name} does not declare the access that it needs")
        only_reads = method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS

        def guarded(request: Any, context: grpc.ServicerContext) -> Any:
            caller = self.caller(context)
            if per_minute := caller.rate_limit(self._settings.calls_per_minute):
                self._rates.spend(caller.name, per_minute, time.monotonic())
            first, request = peek(method, request)
            holder = collection_holder(first)
            caller.require(access, None if holder is None else holder.collection)
            if holder is not None and only_reads and _reads_stored_data(holder):
                self._require_collection(holder.collection)
            return handler(request, context)

        return guarded

    def caller(self, context: grpc.ServicerContext) -> Grant:
        if not self._settings.require_keys:
            return OWNER
        header = next((value for key, value in context.invocation_metadata() if key == "authorization"), "")
        scheme, _, secret = str(header).partition(" ")
        if scheme.lower() != "bearer" or not secret:
            raise Unauthenticated(
                "this server needs an API key, which an administrator makes with `cocite keys create`"
            )
        admin_key = self._settings.admin_key
        if admin_key and hmac.compare_digest(secret_hash(secret), secret_hash(admin_key.get_secret_value())):
            return OWNER
        if grant := self.keys.with_secret(secret):
            return grant
        raise Unauthenticated("the API key is unknown or revoked; ask an administrator for a new one")

    def _require_collection(self, name: str) -> None:
        if name not in self._known:
            if not collections.exists(self._database, name):
                raise UnknownCollection(
                    f"there is no collection {name!r}: add a document or import claims to create it"
                )
            self._known.add(name)


def _reads_stored_data(request: Any) -> bool:
    match request.DESCRIPTOR.name:
        case "CompareTripletsRequest":
            return False
        case "SynthesizeRequest":
            return request.WhichOneof("material") is None
        case _:
            return True
