"""Results go to standard output and all else to standard error. Users' text reaches neither as terminal controls."""

from __future__ import annotations

import codecs
import json
import sys
from typing import TYPE_CHECKING, Any

import typer

from cocite.errors import CociteError, Unauthenticated
from cocite.printing import UNSAFE
from cocite.printing import harmless as harmless

if TYPE_CHECKING:
    from google.protobuf.message import Message


class Failure(typer.TyperException):
    """Ends the command with this message."""


def one_line(text: str) -> str:
    return harmless(" ".join(text.split()))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def as_dict(message: Message) -> dict[str, Any]:
    from cocite import proto_json  # Help need not wait for protobuf.

    return proto_json.as_dict(message)


def as_json(fields: dict[str, Any]) -> str:
    # JSON is read as UTF-8, so on any other stream it must keep to ASCII.
    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(fields, ensure_ascii=not is_utf8))


def note(text: str) -> None:
    print(one_line(text), file=sys.stderr)


def complain(text: str) -> None:
    note(f"cocite: {text}")


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror.lower()}" if error.filename else error.strerror
    if isinstance(error, UnicodeEncodeError):
        return "an argument is not valid text: check the terminal's encoding"
    if isinstance(error, ModuleNotFoundError) and (error.name or "").startswith("cocite_"):
        return f"{error.name} is not installed here: install the whole of cocite, or name a server with --server"
    if isinstance(error, Unauthenticated):
        return f"{error}; give it in COCITE_API_KEY"
    # The services' own errors reach the command directly while they start, and are already worded for people.
    if isinstance(error, CociteError | Failure) or type(error).__module__.startswith("cocite_"):
        return str(error)
    return f"{type(error).__name__}: {error} (set COCITE_DEBUG=1 for the traceback)"
