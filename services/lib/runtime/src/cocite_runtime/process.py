"""The life of a server process: listen, report, and drain on SIGTERM."""

import gc
import logging
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from typing import TypeVar

from cocite_runtime import logs, metrics, tls, tracing
from cocite_runtime.errors import FailedPrecondition, ServiceError
from cocite_runtime.serving import Server, Service
from cocite_runtime.settings import ServerSettings, load

DEFAULT_PORTS = {"gateway": 50051, "resolver": 50052, "knowledge": 50053, "synthesis": 50054}

# A thread waits this long for a busy one to give up the interpreter, after each SQL statement and each message. At
# Python's 5 ms, a question beside an import would spend nearly all of its time so.
_SWITCH_SECONDS = 0.0002

_log = logging.getLogger(__name__)

_S = TypeVar("_S", bound=ServerSettings)


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listen_publicly(server: Server) -> str:
    """Opens the ports that the service's settings name, and returns its address."""
    settings = server.service.settings
    tls.require_authentication(settings, checks_keys=server.service.authenticate is not None)
    wanted = DEFAULT_PORTS[server.service.name] if settings.port is None else settings.port
    port = server.listen(address(settings.host, wanted), tls.server_credentials(settings))
    if settings.health_port:
        server.listen_for_probes(address(settings.host, settings.health_port))
    return address(settings.host, port)


@contextmanager
def telemetry(name: str, settings: ServerSettings) -> Iterator[None]:
    logs.configure(settings.log_level)
    if settings.metrics_port:
        try:
            metrics.serve(settings.host, settings.metrics_port)
        except OSError as error:
            raise FailedPrecondition(
                f"cannot serve metrics on port {settings.metrics_port} ({error.strerror}): change COCITE_METRICS_PORT"
            ) from error
    with ExitStack() as stack:
        if settings.otlp_endpoint:
            stack.callback(tracing.export_to(settings.otlp_endpoint, name))
        yield


def run(servers: Sequence[Server], listening: str, private_target: str) -> None:
    """Keeps started servers at work until a signal has come and callers have had time to turn elsewhere.

    The last server is the public one, at `listening`.
    """
    service = servers[-1].service
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # A full collection stops every call, and need not walk the modules.
    told_to_stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: told_to_stop.set())
    http = service.serve_http(private_target) if service.serve_http else nullcontext("")
    with telemetry(service.name, service.settings), http as url:
        servers[-1].start_background_work(servers[:-1])
        _announce(service.name, listening, url)
        # A signal that lands on another thread is handled only when this one wakes.
        while not told_to_stop.wait(0.2):
            pass
        _log.info("draining")
        for server in servers:
            server.become_unready()
        time.sleep(service.settings.drain_delay_seconds)


def _announce(name: str, listening: str, url: str) -> None:
    line = f"{name}: gRPC on {listening}" + (f", console at {url}/ and HTTP API at {url}/docs" if url else "")
    if sys.stderr.isatty():
        print(line, file=sys.stderr)
    else:
        _log.info(line)


def serve(service: Service) -> None:
    """Serves one service until SIGTERM."""
    with ExitStack() as stack:
        server = Server(service)
        listening = listen_publicly(server)
        private_target = ""
        if service.serve_http:
            private_target = f"unix:{stack.enter_context(tempfile.TemporaryDirectory(prefix='cocite-'))}/grpc"
            server.listen(private_target)
        server.start(is_ready=False)
        stack.callback(server.stop)
        run([server], listening, private_target)


def main(kind: type[_S], build: Callable[[_S], Service]) -> None:
    """The command `python -m SERVICE [migrate]`."""
    try:
        match sys.argv[1:]:
            case []:
                serve(build(load(kind)))
            case ["migrate"]:
                build(load(kind, migrate=True)).close()
            case _:
                sys.exit("the only argument is `migrate`; settings are COCITE_* variables")
    except ServiceError as error:
        sys.exit(f"error: {error}")
