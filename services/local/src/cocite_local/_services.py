"""The four services by name, each imported only when it is wanted."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from cocite import errors
from cocite._failures import BY_REASON
from cocite_runtime.errors import ServiceError
from cocite_runtime.serving import Service
from cocite_runtime.settings import ServerSettings, load

# The gateway comes last, as it calls the others.
NAMES = ("resolver", "knowledge", "synthesis", "gateway")


def settings_class(name: str) -> type[ServerSettings]:
    if name not in NAMES:
        raise errors.InvalidArgument(f"there is no service {name!r}: choose one of {', '.join(NAMES)}")
    kind: type[ServerSettings] = getattr(import_module(f"cocite_{name}.settings"), f"{name.title()}Settings")
    return kind


def setting_names() -> set[str]:
    return {field for name in NAMES for field in settings_class(name).model_fields}


def build(name: str, **overrides: Any) -> Service:
    settings = load(settings_class(name), **overrides)
    service: Service = import_module(f"cocite_{name}.app").build(settings)
    return service


@contextmanager
def public_errors() -> Iterator[None]:
    """A service that cannot start fails as its calls would, with an exception of `cocite.errors`."""
    try:
        yield
    except ServiceError as error:
        raise BY_REASON[error.reason](str(error)) from error
