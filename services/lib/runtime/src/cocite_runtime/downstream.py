"""Calls to another service, which inherit the current call's deadline, id, trace and cancellation."""

import json
import random
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, TypeVar, cast

import grpc

from cocite._channel import keepalive
from cocite_runtime import calls, tracing
from cocite_runtime.errors import DeadlineExceeded, LimitExceeded, Overloaded, ServiceError, Unavailable, error_for

_Stub = TypeVar("_Stub")
_Start = Callable[..., Any]

_LONGEST_CALL_SECONDS = 3600.0
# A channel gives its calls to the replicas in turn, which falls into step with any regular order of dear and cheap
# calls. So each method has channels of its own, and a call takes one at random. All share one connection to a replica.
_CHANNELS_FOR_A_METHOD = 2


class Peer:
    """A channel whose stubs raise ServiceError. A `timeout` can only shorten the deadline that a call inherits."""

    def __init__(
        self,
        name: str,
        target: str,
        safe_to_retry: Iterable[tuple[str, str]],
        max_message_bytes: int,
        credentials: grpc.ChannelCredentials | None = None,
    ) -> None:
        self.name = name
        options = [
            ("grpc.service_config", _service_config(safe_to_retry)),
            ("grpc.max_receive_message_length", max_message_bytes),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            ("grpc.dns_min_time_between_resolutions_ms", 2000),
            ("grpc.enable_http_proxy", 0),
            ("SingleThreadedUnaryStream", 1),
            *keepalive(target),
        ]
        self._connect = (
            partial(grpc.secure_channel, target, credentials, options)
            if credentials
            else partial(grpc.insecure_channel, target, options)
        )
        self._has_replicas = not target.startswith("unix:")
        self._channels: dict[object, grpc.Channel] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def stub(self, kind: Callable[[grpc.Channel], _Stub]) -> _Stub:
        return kind(cast(grpc.Channel, self))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for channel in self._channels.values():
            channel.close()

    # The rest of the public methods are what a generated stub asks of its channel.

    def unary_unary(self, method: str, **codecs: Any) -> Callable[..., Any]:
        # On the wire it is a stream of one. That can be cancelled, like a future, but needs no thread of its own.
        stream = self.unary_stream(method, **codecs)

        def call(request: Any, timeout: float | None = None) -> Any:
            (response,) = stream(request, timeout)
            return response

        return call

    def stream_unary(self, method: str, **codecs: Any) -> Callable[..., Any]:
        pick = self._picker(method, lambda channel: channel.stream_unary(method, **codecs).future)

        def call(requests: Iterable[Any], timeout: float | None = None) -> Any:
            failures: list[Exception] = []
            try:
                return self._result(self._begin(pick(), _noting_failure(requests, failures), timeout))
            except ServiceError:
                if failures:
                    raise failures[0] from None
                raise

        return call

    def unary_stream(self, method: str, **codecs: Any) -> Callable[..., Any]:
        pick = self._picker(method, lambda channel: channel.unary_stream(method, **codecs))

        def call(request: Any, timeout: float | None = None) -> Iterator[Any]:
            responses = self._begin(pick(), request, timeout)
            try:
                yield from responses
            except grpc.RpcError as error:
                if error.code() is grpc.StatusCode.CANCELLED:
                    calls.checkpoint()  # Our own caller may be the cause.
                raise self._translated(error) from None
            finally:
                responses.cancel()

        return call

    def _picker(self, method: str, bind: Callable[[grpc.Channel], _Start]) -> Callable[[], _Start]:
        @cache
        def bound(number: int) -> _Start:
            key = (method, number) if self._has_replicas else None
            with self._lock:
                if self._is_closed:
                    raise Unavailable("the server is shutting down")
                if key not in self._channels:
                    self._channels[key] = self._connect()
            return bind(self._channels[key])

        return lambda: bound(random.randrange(_CHANNELS_FOR_A_METHOD))

    def _begin(self, start: _Start, request: Any, timeout: float | None) -> Any:
        calls.checkpoint()
        headers = tracing.outgoing_headers()
        if call := calls.current():
            headers[calls.REQUEST_ID_HEADER] = call.request_id
        seconds = calls.seconds_left(_LONGEST_CALL_SECONDS if timeout is None else timeout)
        pending = start(request, timeout=seconds, metadata=tuple(headers.items()))
        if call:
            call.on_end(pending.cancel)
        return pending

    def _result(self, pending: Any) -> Any:
        try:
            return pending.result()
        except grpc.FutureCancelledError:
            raise error_for("CANCELLED", "the caller cancelled the call") from None
        except grpc.RpcError as error:
            raise self._translated(error) from None

    def _translated(self, error: grpc.RpcError) -> ServiceError:
        details = error.details() or ""
        if reason := dict(cast(Any, error.trailing_metadata() or ())).get(calls.REASON_TRAILER):
            return error_for(reason, details)
        match error.code():
            case grpc.StatusCode.DEADLINE_EXCEEDED:
                return DeadlineExceeded(f"the {self.name} service did not answer in time")
            case grpc.StatusCode.RESOURCE_EXHAUSTED if "larger than max" in details:
                return LimitExceeded(f"a message of the {self.name} service is past COCITE_MAX_MESSAGE_BYTES")
            case grpc.StatusCode.RESOURCE_EXHAUSTED:
                return Overloaded(f"the {self.name} service is too busy; try again shortly")
            case code:
                return Unavailable(f"the {self.name} service cannot be reached ({code.name})")


def _noting_failure(requests: Iterable[Any], failures: list[Exception]) -> Iterator[Any]:
    """gRPC draws requests on a thread of its own, and would turn their failure into an anonymous one."""
    try:
        yield from requests
    except Exception as error:
        failures.append(error)
        raise


def _service_config(safe_to_retry: Iterable[tuple[str, str]]) -> str:
    retry = {
        "name": [{"service": service, "method": method} for service, method in safe_to_retry],
        "retryPolicy": {
            "maxAttempts": 4,
            "initialBackoff": "0.05s",
            "maxBackoff": "0.5s",
            "backoffMultiplier": 2,
            "retryableStatusCodes": ["UNAVAILABLE"],
        },
    }
    return json.dumps({"loadBalancingConfig": [{"round_robin": {}}], "methodConfig": [retry]})
