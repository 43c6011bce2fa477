"""`cocite serve`: everything in one process, or one service."""

import os

from cocite_local import _services
from cocite_local._stack import Stack
from cocite_runtime import process
from cocite_runtime.serving import Server


class _PublicStack(Stack):
    address: str

    def _before_start(self, server: Server) -> None:
        if server.service.name == "gateway":
            self.address = process.listen_publicly(server)


def serve(
    name: str | None = None,
    *,
    data: str | os.PathLike[str] | None = None,
    host: str | None = None,
    port: int | None = None,
    http_port: int | None = None,
) -> None:
    """Serves until SIGTERM. Without a name all four services run, and only the gateway has a port."""
    if name is not None:
        process.serve(_services.build(name, data=data, host=host, port=port, http_port=http_port))
        return
    # None leaves a setting to the environment, where embedded mode would fix it.
    stack = _PublicStack(data, host=host, port=port, http_port=http_port, require_keys=None, graph_seconds=None)
    with stack:
        process.run(stack._servers, stack.address, stack.target)
