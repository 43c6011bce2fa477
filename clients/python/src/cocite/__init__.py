"""The Python client of cocite.

    with cocite.Client("localhost:50051") as client:
        client.add("reports/")
        print(client.ask("Who founded Tarn Works?").answer)

Results are the messages of `cocite.v1`, whose protos document every field.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cocite.errors import CociteError

if TYPE_CHECKING:
    from cocite._asynchronous import AsyncClient
    from cocite._blocking import Client
    from cocite._channel import Tls

__all__ = ["AsyncClient", "Client", "CociteError", "Tls"]
# The release of the whole product: every package's pyproject.toml reads it from here.
__version__ = "0.3.0"

if not TYPE_CHECKING:
    # The services import `cocite.v1`, and the command's help imports `cocite.errors`. Neither should pay for gRPC.
    _HOMES = {"AsyncClient": "_asynchronous", "Client": "_blocking", "Tls": "_channel"}

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'cocite' has no attribute {name!r}")
        return getattr(import_module(f"cocite.{_HOMES[name]}"), name)
