"""The four services, joined by channels that only this user can reach."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, Self

from cocite.errors import InvalidArgument
from cocite_local import _services
from cocite_runtime.serving import Server

# One process has no outages to ride out, and a busy laptop must not change which route answers.
_EMBEDDED = {"require_keys": False, "oidc_issuers": (), "graph_seconds": 600}


class Stack:
    """Runs the services on the data folder while it is open. Give `target` to a client.

    Keyword arguments are settings, in lower case and without their prefix. They win over the environment.
    """

    target: str

    def __init__(self, data: str | os.PathLike[str] | None = None, **settings: Any) -> None:
        self._settings = {**_EMBEDDED, "data": data, **settings}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        _refuse_unknown(self._settings)
        with _services.public_errors():
            self.target, _ = self._cleanup.enter_context(running(self._settings))
        return self

    def __exit__(self, *_exception: object) -> None:
        self._cleanup.close()


@contextmanager
def running(
    settings: Mapping[str, Any], prepare_gateway: Callable[[Server], object] | None = None
) -> Iterator[tuple[str, list[Server]]]:
    """Gives the gateway's target and the servers.

    `prepare_gateway` gives it public addresses before it starts. It is then unready until its background work begins.
    """
    with ExitStack() as cleanup:
        sockets = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="cocite-"))  # Its mode is 0700.
        targets = {f"{name}_target": f"unix:{sockets}/{name}" for name in _services.NAMES}
        servers = []
        for name in _services.NAMES:
            server = Server(_services.build(name, **{**settings, **targets}))
            cleanup.callback(server.stop)
            server.listen(targets[f"{name}_target"])
            if name == "gateway" and prepare_gateway:
                prepare_gateway(server)
            server.start(is_ready=prepare_gateway is None)
            servers.append(server)
        yield targets["gateway_target"], servers


def _refuse_unknown(names: Iterable[str]) -> None:
    """Each service ignores the settings of the others, and so would ignore a misspelt one too."""
    known = _services.setting_names()
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            guesses = get_close_matches(name, known, n=1)
            raise InvalidArgument(f"{name} is not a setting" + (f"; is {guesses[0]} meant?" if guesses else ""))
