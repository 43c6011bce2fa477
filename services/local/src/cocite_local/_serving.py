"""`cocite serve`: everything in one process, or one service."""

import os

from cocite_local import _services
from cocite_local._stack import running
from cocite_runtime import process


def serve(
    service: str | None = None,
    *,
    data: str | os.PathLike[str] | None = None,
    host: str | None = None,
    port: int | None = None,
    http_port: int | None = None,
) -> None:
    """Serves until SIGTERM or SIGINT, from the main thread. Unless one is named, all four run behind the gateway."""
    settings = {"data": data, "host": host, "port": port, "http_port": http_port}
    with _services.public_errors():
        if service is not None:
            process.serve(_services.build(service, **settings))
            return
        addresses: list[str] = []
        with running(settings, lambda gateway: addresses.append(process.listen_publicly(gateway))) as (target, servers):
            process.run(servers, addresses[0], target)
