"""Runs the HTTP server beside the gRPC one."""

import math
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from cocite_gateway.web.application import create_app
from cocite_gateway.web.settings import WebSettings
from cocite_runtime.errors import FailedPrecondition
from cocite_runtime.process import address

_MOST_CONNECTIONS = 512


@contextmanager
def serving(gateway_target: str, settings: WebSettings) -> Iterator[str]:
    """Yields the server's URL."""
    config = uvicorn.Config(
        create_app(gateway_target, settings),
        log_config=None,
        access_log=False,  # Paths and queries hold users' text; the gateway logs each call.
        server_header=False,
        proxy_headers=False,
        ws="none",
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=math.ceil(settings.drain_seconds),
        ssl_certfile=settings.tls_cert,
        ssl_keyfile=settings.tls_key,
        ssl_ca_certs=settings.tls_client_ca,
        ssl_cert_reqs=ssl.CERT_REQUIRED if settings.tls_client_ca else ssl.CERT_NONE,
    )
    config.load()
    server = uvicorn.Server(config)
    with _listen(settings) as listener:
        url = f"{'https' if settings.tls_cert else 'http'}://{address(settings.host, listener.getsockname()[1])}"
        thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def _listen(settings: WebSettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.http_port), family=family)
    except OSError as error:
        raise FailedPrecondition(
            f"cannot serve HTTP on port {settings.http_port} ({error.strerror}): choose another with --http-port"
        ) from error
    # asyncio does this only for a socket of its own. Without it a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
