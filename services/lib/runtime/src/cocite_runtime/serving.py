"""A service as a gRPC server, with health and reflection."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from cocite_runtime.background import Loop
from cocite_runtime.errors import FailedPrecondition, ServiceError
from cocite_runtime.handlers import LANES, Guard, Handler
from cocite_runtime.settings import ServerSettings

_log = logging.getLogger(__name__)

# Healthy for as long as the process answers; the empty name and each service's own tell readiness.
LIVENESS = "liveness"

_SPARE_THREADS = 8  # To answer health checks and refuse calls while every place is taken.
_READINESS_SECONDS = 2.0


@dataclass(frozen=True)
class Service:
    """What a service's `build` gives to be served."""

    name: str
    settings: ServerSettings
    handlers: Mapping[MethodDescriptor, Handler]
    loops: Sequence[Loop] = ()
    # Raises ServiceError while the service cannot do its job.
    check_ready: Callable[[], None] = lambda: None
    # Loads what a first call would otherwise wait for, or raises ServiceError. Embedded mode never calls it.
    warm_up: Callable[[], None] = lambda: None
    # Runs after the last call and the last step of a loop.
    close: Callable[[], None] = lambda: None
    # Serves HTTP by calling this service at a private target, and gives the URL.
    serve_http: Callable[[str], AbstractContextManager[str]] | None = None
    # Raises ServiceError for a caller without a valid key. It runs before anything of the request is read.
    authenticate: Callable[[grpc.ServicerContext], object] | None = None


class Server:
    def __init__(self, service: Service) -> None:
        settings = service.settings
        self.service = service
        self._names = sorted({method.containing_service.full_name for method in service.handlers})
        self._health = health.HealthServicer()
        self._is_ready = False
        self._problem = ""
        self._companions: Sequence[Server] = ()
        self._draining = False
        self._readiness_lock = threading.Lock()
        self._readiness = Loop("readiness", self._check_readiness, poll_seconds=_READINESS_SECONDS)
        self._probe_server: grpc.Server | None = None
        threads = LANES * (settings.max_running_calls + settings.max_queued_calls) + _SPARE_THREADS
        self._server = grpc.server(
            ThreadPoolExecutor(threads, service.name),
            list(_rpc_handlers(service)),
            options=[
                ("grpc.so_reuseport", 0),  # Or a second server would silently share the port.
                ("grpc.max_receive_message_length", settings.max_message_bytes),
                ("grpc.max_metadata_size", 64 * 1024),  # A token that lists many groups is past the usual 8 kB.
                ("grpc.max_connection_age_ms", settings.max_connection_age_seconds * 1000),
                ("grpc.http2.min_ping_interval_without_data_ms", 5000),  # Callers ping every 10 s during a call.
                ("grpc.keepalive_permit_without_calls", 1),
            ],
            maximum_concurrent_rpcs=threads * 32,  # Bounds memory should refusals themselves fall behind.
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection([*self._names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server)

    def listen(self, address: str, credentials: grpc.ServerCredentials | None = None) -> int:
        return _listen(self._server, address, credentials)

    def listen_for_probes(self, address: str) -> None:
        self._probe_server = grpc.server(ThreadPoolExecutor(2, "probes"), options=[("grpc.so_reuseport", 0)])
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._probe_server)
        _listen(self._probe_server, address, None)

    def start(self, *, is_ready: bool = True) -> None:
        """Unless `is_ready`, readiness waits for `start_background_work`."""
        self._health.set(LIVENESS, health_pb2.HealthCheckResponse.SERVING)
        self._report(is_ready=is_ready)
        self._server.start()
        if self._probe_server:
            self._probe_server.start()

    def start_background_work(self, companions: Sequence["Server"] = ()) -> None:
        """`companions` are the other servers of this process. Their work starts too, and readiness is that of all."""
        self._companions = companions
        for loop in (*(loop for each in (*companions, self) for loop in each.service.loops), self._readiness):
            loop.wake()

    def become_unready(self) -> None:
        self._draining = True
        self._report(is_ready=False)

    def stop(self) -> None:
        """Lets calls in flight and steps in progress finish, then releases everything."""
        self.become_unready()
        grace = self.service.settings.drain_seconds
        loops = (*self.service.loops, self._readiness)
        for loop in loops:
            loop.stop(0)
        self._server.stop(grace).wait()
        for loop in loops:
            loop.stop(grace)
        if self._probe_server:
            self._probe_server.stop(None).wait()
        self.service.close()

    def _check_readiness(self) -> bool:
        try:
            for server in (*self._companions, self):
                server.service.warm_up()
                server.service.check_ready()
        except ServiceError as error:
            if str(error) != self._problem:
                _log.error("not ready: %s", error)
            self._problem = str(error)
        else:
            self._problem = ""
        self._report(is_ready=not self._problem)
        return False

    def _report(self, *, is_ready: bool) -> None:
        with self._readiness_lock:
            self._is_ready = is_ready and not self._draining
            statuses = health_pb2.HealthCheckResponse
            for name in ("", *self._names):
                self._health.set(name, statuses.SERVING if self._is_ready else statuses.NOT_SERVING)


def _listen(server: grpc.Server, address: str, credentials: grpc.ServerCredentials | None) -> int:
    try:
        return server.add_secure_port(address, credentials) if credentials else server.add_insecure_port(address)
    except RuntimeError as error:
        if address.startswith("unix:"):
            hint = "set TMPDIR to a shorter path, on a local disk"
        else:
            hint = "if the port is in use, choose another with --port or COCITE_PORT"
            hint += "; else check that the certificate and its key match" if credentials else ""
        raise FailedPrecondition(f"cannot listen on {address}: {hint}") from error


def streaming_kind(method: MethodDescriptor) -> str:
    """gRPC's name for the shape of a call, such as "stream_unary"."""
    return "_".join("stream" if streams else "unary" for streams in (method.client_streaming, method.server_streaming))


def _rpc_handlers(service: Service) -> Iterator[grpc.GenericRpcHandler]:
    guard = Guard(service.settings, service.authenticate)
    by_service: dict[str, dict[str, Any]] = defaultdict(dict)
    for method, handler in service.handlers.items():
        # On the wire one request is a stream of one. Served as such, it is not read until the handler asks for it.
        make = (
            grpc.stream_stream_rpc_method_handler if method.server_streaming else grpc.stream_unary_rpc_method_handler
        )
        by_service[method.containing_service.full_name][method.name] = make(
            guard.wrap(method, handler),
            request_deserializer=GetMessageClass(method.input_type).FromString,
            response_serializer=GetMessageClass(method.output_type).SerializeToString,
        )
    for name, methods in by_service.items():
        yield grpc.method_handlers_generic_handler(name, methods)
