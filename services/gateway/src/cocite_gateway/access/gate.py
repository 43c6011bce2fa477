"""The checks before every call: the caller, their rate and rights, and the collection's state and rate."""

import hmac
import itertools
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions

from cocite.v1 import common_pb2
from cocite_gateway.access.auditing import Auditor
from cocite_gateway.access.rates import RateLimiter
from cocite_gateway.grants import OWNER, Access, Caller
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.store.audit_log import AuditLog
from cocite_gateway.store.collections import Life, life_and_rate
from cocite_gateway.store.keys import Keys, secret_hash
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition, Unauthenticated, UnknownCollection
from cocite_runtime.handlers import Handler, collection_holder

if TYPE_CHECKING:
    from cocite_gateway.access.tokens import Tokens

# These work whether the collection exists, does not, or is being deleted.
_ABOUT_THE_NAME = ("DeleteCollection", "GetQuota", "SetQuota", "ListAuditEntries")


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
        self._key_rates, self._collection_rates = RateLimiter("key"), RateLimiter("collection")
        self._tokens = _tokens_for(settings)
        keeps_log = settings.require_keys if settings.audit is None else settings.audit
        self._auditor = Auditor(AuditLog(database)) if keeps_log else None

    def guard(self, method: MethodDescriptor, handler: Handler) -> Handler:
        access = access_needed(method)
        if access is None:
            raise ValueError(f"{method.full_name} does not declare the access that it needs")
        only_reads = method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS
        is_audited = (access > Access.READ and not only_reads) or method.name == "ExportCollection"
        auditor = self._auditor if is_audited else None

        @contextmanager
        def admitted(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            caller = self.caller(context)
            if per_minute := caller.rate_limit(self._settings.calls_per_minute):
                self._key_rates.spend(caller.name, per_minute, time.monotonic())
            first, request = peek(method, request)
            holder = collection_holder(first)
            collection = None if holder is None else holder.collection
            with auditor.recording(method, caller, collection or "", first) if auditor else nullcontext():
                caller.require(access, collection)
                if collection is not None and method.name not in _ABOUT_THE_NAME:
                    self._check_collection(collection, caller, must_exist=only_reads and _reads_stored_data(holder))
                yield request

        def reply(request: Any, context: grpc.ServicerContext) -> Any:
            with admitted(request, context) as request:
                return handler(request, context)

        def stream(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with admitted(request, context) as request:
                yield from handler(request, context)

        return stream if method.server_streaming else reply

    def caller(self, context: grpc.ServicerContext) -> Caller:
        if not self._settings.require_keys:
            return OWNER
        header = next((value for key, value in context.invocation_metadata() if key == "authorization"), "")
        scheme, _, secret = str(header).partition(" ")
        if scheme.lower() != "bearer" or not secret:
            wanted = "a sign-on token or an API key" if self._tokens else "an API key"
            raise Unauthenticated(f"this server needs {wanted}, which an administrator makes with `cocite keys create`")
        admin_key = self._settings.admin_key
        if admin_key and hmac.compare_digest(secret_hash(secret), secret_hash(admin_key.get_secret_value())):
            return OWNER
        if self._tokens and secret.count(".") == 2:  # A stored key has no dot.
            return self._tokens.caller(secret)
        if grant := self.keys.with_secret(secret):
            return Caller.holding(grant)
        raise Unauthenticated("the API key is unknown or revoked; ask an administrator for a new one")

    def _check_collection(self, name: str, caller: Caller, *, must_exist: bool) -> None:
        life, per_minute = life_and_rate(self._database, name)
        if per_minute and caller is not OWNER:
            self._collection_rates.spend(name, per_minute, time.monotonic())
        if life is Life.BEING_DELETED:
            raise FailedPrecondition(
                f"the collection {name!r} is being deleted; if that was cut short, delete it again"
            )
        if life is Life.ABSENT and must_exist and name != self._settings.external_collection:
            raise UnknownCollection(f"there is no collection {name!r}: add a document or import claims to create it")


def _tokens_for(settings: GatewaySettings) -> "Tokens | None":
    if not settings.oidc_issuers:
        return None
    from cocite_gateway.access.tokens import Tokens  # Embedded mode never pays for cryptography.

    return Tokens(settings.oidc_issuers)


def _reads_stored_data(request: Any) -> bool:
    match request.DESCRIPTOR.name:
        case "CompareTripletsRequest":
            return False
        case "SynthesizeRequest":
            return request.WhichOneof("material") is None
        case "FindAnswersRequest":
            return not request.HasField("search_results")
        case "WeighRequest":
            return any(candidate.fact_id for candidate in request.candidates)
        case _:
            return True
