"""The four services by name, each imported only when it is wanted."""

from importlib import import_module
from typing import Any

from cocite_runtime.errors import InvalidArgument
from cocite_runtime.serving import Service
from cocite_runtime.settings import load

# The gateway comes last, as it calls the others.
NAMES = ("resolver", "knowledge", "synthesis", "gateway")


def build(name: str, **settings: Any) -> Service:
    if name not in NAMES:
        raise InvalidArgument(f"there is no service {name!r}: choose one of {', '.join(NAMES)}")
    kind = getattr(import_module(f"cocite_{name}.settings"), f"{name.title()}Settings")
    service: Service = import_module(f"cocite_{name}.app").build(load(kind, **settings))
    return service
