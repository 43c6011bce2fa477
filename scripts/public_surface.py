"""Prints every public name but those of the protos, one a line. A test keeps the lines of the last release alive."""

import asyncio
import inspect
import typing
from collections.abc import Iterator
from typing import Any

import typer
from typer.core import TyperArgument

import cocite
import cocite_local
from cocite import errors, files
from cocite_cli import main, mcp_server
from cocite_gateway.web.application import create_app
from cocite_gateway.web.settings import WebSettings
from cocite_local._services import setting_names


def surface() -> set[str]:
    settings = (f"setting COCITE_{name.upper()}" for name in setting_names())
    return {*commands(typer.main.get_command(main.app), "cocite"), *tools(), *routes(), *python(), *settings}


def commands(command: Any, path: str) -> Iterator[str]:
    yield f"command {path}"
    for parameter in command.params:
        for spelling in [parameter.metavar] if isinstance(parameter, TyperArgument) else parameter.opts:
            yield f"command {path} {spelling}"
        if parameter.envvar:
            yield f"setting {parameter.envvar}"
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def tools() -> Iterator[str]:
    with cocite.Client("unix:unused") as client:
        for tool in asyncio.run(mcp_server.build(client).list_tools()):
            yield from (f"tool {tool.name} {name}" for name in tool.input_schema["properties"])


def routes() -> Iterator[str]:
    app: Any = create_app("unused", WebSettings()).app
    description = app.openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield from (f"{route} ?{each['name']}" for each in operation["parameters"] if each["in"] == "query")
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                schema = description["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
                yield from (f"{route} .{field}" for field in schema["properties"])


def python() -> Iterator[str]:
    for module in (cocite, cocite_local, files):
        for name in module.__all__:
            yield from _callable(f"python {module.__name__}.{name}", getattr(module, name))
    for name, method in inspect.getmembers(cocite.Client, inspect.isfunction):
        if not name.startswith("_"):
            yield from _callable(f"python cocite.Client.{name}", method)
    for name, error in inspect.getmembers(errors, inspect.isclass):
        if issubclass(error, errors.CociteError):
            yield f"python cocite.errors.{name} {error.reason}"


def _callable(line: str, function: Any) -> Iterator[str]:
    """A parameter that may be given by position must keep its place as well as its name."""
    yield line
    if inspect.isclass(function) and issubclass(function, Exception):
        return
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind is parameter.VAR_KEYWORD:
            for options in typing.get_args(parameter.annotation):  # Of Unpack[a TypedDict].
                yield from (f"{line} {name}=" for name in options.__annotations__)
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield f"{line} {parameter.name}="
        else:
            yield f"{line} {place}:{'*' if parameter.kind is parameter.VAR_POSITIONAL else parameter.name}"


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
