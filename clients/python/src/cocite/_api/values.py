"""From plain Python values to the messages of the API."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message

from cocite.errors import InvalidArgument
from cocite.v1.common_pb2 import Metadata, Triplet

T = TypeVar("T")
M = TypeVar("M", bound=Message)

Fields = Mapping[str, Any]
TripletLike = Triplet | Sequence[str] | Fields
Choice = str | int | None
"""A value of an enum: its number, or its name in any case and without the prefix, as in "silver"."""

PAGE_SIZE = 1000


def message(kind: type[M], value: M | Fields) -> M:
    if isinstance(value, kind):
        return value
    try:
        return json_format.ParseDict(value, kind())  # type: ignore[arg-type]
    except json_format.ParseError as error:
        raise InvalidArgument(" ".join(str(error).split())) from None


def triplet(value: TripletLike) -> Triplet:
    if isinstance(value, Triplet | Mapping):
        return message(Triplet, value)
    if isinstance(value, str) or len(value) not in (3, 4):
        raise InvalidArgument("triplet: needs a subject, a predicate, an object and perhaps a time")
    return message(Triplet, dict(zip(("subject", "predicate", "object", "time"), value, strict=False)))


def metadata(value: Metadata | Fields | None) -> Metadata:
    """Keys that Metadata has no field for become its `extra`."""
    if isinstance(value, Metadata):
        return value
    fields: dict[str, Any] = {"extra": {}}
    for name, item in (value or {}).items():
        if item is None:
            continue
        if name == "extra":
            fields["extra"].update(item)
        elif name == "tags":
            fields["tags"] = strings(item)
        else:
            (fields if name in Metadata.DESCRIPTOR.fields_by_name else fields["extra"])[name] = str(item)
    return message(Metadata, fields)


def choice(enum: Any, value: Choice, field: str) -> Any:
    if not isinstance(value, str):
        return value
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    names = {name.removeprefix(prefix).lower(): number for name, number in enum.items() if number}
    try:
        return names[value.upper().removeprefix(prefix).lower()]
    except KeyError:
        raise InvalidArgument(f'{field}: "{value}" is not one of {", ".join(names)}') from None


def strings(values: str | Iterable[str]) -> list[str]:
    """One string stands for a list of one, not for its letters."""
    return [values] if isinstance(values, str) else list(values)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
