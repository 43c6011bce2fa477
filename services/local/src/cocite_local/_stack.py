"""The four services, joined by channels that only this user can reach."""

import os
import tempfile
from contextlib import ExitStack
from typing import Any, Self

from cocite_local import _services
from cocite_runtime.serving import Server

# One process has no outages to ride out, and a busy laptop must not change which route answers.
_EMBEDDED = {"require_keys": False, "graph_seconds": 600}


class Stack:
    """Runs the services on the data folder while it is open. Give `target` to a client.

    Keyword arguments are settings, in lower case and without their prefix. They win over the environment.
    """

    target: str

    def __init__(self, data: str | os.PathLike[str] | None = None, **settings: Any) -> None:
        self._settings = {**_EMBEDDED, "data": data, **settings}
        self._cleanup = ExitStack()
        self._servers: list[Server] = []

    def __enter__(self) -> Self:
        with ExitStack() as cleanup:
            sockets = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="cocite-"))  # Its mode is 0700.
            targets = {f"{name}_target": f"unix:{sockets}/{name}" for name in _services.NAMES}
            for name in _services.NAMES:
                server = Server(_services.build(name, **self._settings | targets))
                cleanup.callback(server.stop)
                server.listen(targets[f"{name}_target"])
                self._before_start(server)
                server.start()
                self._servers.append(server)
            self.target = targets["gateway_target"]
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._cleanup.close()
        self._servers.clear()

    def _before_start(self, server: Server) -> None:
        """The last moment at which a server can be given another address."""
