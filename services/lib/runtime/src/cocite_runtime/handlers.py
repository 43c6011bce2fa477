"""What happens around every call: its context, admission, telemetry, and the one mapping of errors to statuses."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor

from cocite_runtime import calls, metrics, tracing
from cocite_runtime.errors import Cancelled, InvalidArgument, ServiceError
from cocite_runtime.settings import ServerSettings
from cocite_runtime.turns import Turns
from cocite_runtime.validation import collection_name

Handler = Callable[[Any, grpc.ServicerContext], Any]

LANES = 2  # Of admission: one for calls that work, and one for calls that mostly wait.

_log = logging.getLogger(__name__)

_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_QUESTION_FIELDS = ("question", "query", "statement")
_LONGEST_MESSAGE = 900  # A status travels in a header, percent-encoded, and gRPC drops headers past 8 kB.


def handlers_of(service: ServiceDescriptor, *groups: object) -> dict[MethodDescriptor, Handler]:
    """Each group serves the methods that it has under their own names."""
    return {m: getattr(group, m.name) for group in groups for m in service.methods if hasattr(group, m.name)}


def collection_holder(request: Any) -> Any | None:
    """The message that holds a request's `collection`, if it has one."""
    fields = request.DESCRIPTOR.fields_by_name
    if "collection" in fields:
        return request
    return collection_holder(request.request) if "request" in fields else None


class Guard:
    """Wraps one server's handlers. A handler then gets a valid `collection`, and raises ServiceError to fail."""

    def __init__(
        self, settings: ServerSettings, authenticate: Callable[[grpc.ServicerContext], object] | None = None
    ) -> None:
        self._authenticate = authenticate
        self._default_deadline = settings.default_deadline_seconds
        # Uploads and long polls mostly wait. In a lane of their own, they cannot keep questions from running.
        self._working, self._waiting = (
            Turns(settings.max_running_calls, settings.max_queued_calls) for _ in range(LANES)
        )

    def wrap(self, method: MethodDescriptor, handler: Handler) -> Handler:
        """The result takes a single request as it is, or as a stream of one that has yet to be read."""

        def reply(requests: Any, context: grpc.ServicerContext) -> Any:
            with self._serving(method, context), self._admitted(method, requests, context) as request:
                return handler(request, context)

        def stream(requests: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._serving(method, context), self._admitted(method, requests, context) as request:
                yield from handler(request, context)

        return stream if method.server_streaming else reply

    @contextmanager
    def _admitted(self, method: MethodDescriptor, requests: Any, context: grpc.ServicerContext) -> Iterator[Any]:
        if self._authenticate:
            self._authenticate(context)
        stream = _prepared_stream(requests if isinstance(requests, Iterator) else iter([requests]))
        first = next(stream)
        request = chain([first], stream) if method.client_streaming else first
        holder = collection_holder(first)
        collection = getattr(holder, "collection", "")
        is_question = any(hasattr(holder, field) for field in _QUESTION_FIELDS)
        mostly_waits = method.client_streaming or "wait_seconds" in method.input_type.fields_by_name
        call = calls.current()
        with (
            (self._waiting if mostly_waits else self._working).turn(collection),
            calls.serving(call and replace(call, collection=collection, is_question=is_question)),
        ):
            yield request

    @contextmanager
    def _serving(self, method: MethodDescriptor, context: grpc.ServicerContext) -> Iterator[None]:
        started = time.monotonic()
        headers = {key: value for key, value in context.invocation_metadata() or () if isinstance(value, str)}
        request_id = headers.get(calls.REQUEST_ID_HEADER, "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = secrets.token_hex(8)
        remaining = context.time_remaining()
        # Without a deadline, gRPC reports one that is centuries away.
        seconds = self._default_deadline if remaining is None or remaining > 1e9 else remaining
        call = calls.Call(request_id, started + seconds, context.is_active, context.add_callback)
        failure: ServiceError | None = None
        with calls.serving(call):
            try:
                with tracing.server_span(method.full_name, headers):
                    yield
            except ServiceError as error:
                failure = error
            except grpc.RpcError:
                failure = Cancelled("the caller broke off its stream")
            except GeneratorExit:
                _record(method, Cancelled(), time.monotonic() - started)
                raise
            except Exception:
                _log.exception("%s failed", method.name)
                failure = ServiceError(f"internal error; the server's log has the cause under request {request_id}")
            _record(method, failure, time.monotonic() - started)
        if failure:
            context.set_trailing_metadata(((calls.REASON_TRAILER, failure.reason),))
            context.abort(grpc.StatusCode[failure.status], " ".join(str(failure).split())[:_LONGEST_MESSAGE])


def _prepared(request: Any) -> Any:
    if (holder := collection_holder(request)) is not None:
        holder.collection = collection_name(holder.collection)
    return request


def _prepared_stream(requests: Iterator[Any]) -> Iterator[Any]:
    first = next(requests, None)
    if first is None:
        raise InvalidArgument("the request stream is empty")
    yield _prepared(first)
    yield from requests
    calls.checkpoint()  # A cancelled stream can look like one that ended.


def _record(method: MethodDescriptor, failure: ServiceError | None, seconds: float) -> None:
    reason = failure.reason if failure else "OK"
    metrics.count("calls", method=method.full_name, reason=reason)
    metrics.observe("call_seconds", seconds, method=method.full_name)
    # The reason only: a message may quote the caller's text.
    _log.info("call", extra={"fields": {"method": method.full_name, "reason": reason, "seconds": round(seconds, 4)}})
