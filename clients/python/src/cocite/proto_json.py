"""Messages as proto JSON, under the protos' own field names.

It gives what `MessageToDict` gives, which works out each field's type anew for each value. For a page of a list, that
took twice as long as the call that fetched it.
"""

import math
from base64 import b64encode
from collections.abc import Callable, Container
from functools import cache, partial
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

_Convert = Callable[[Any], Any]


def as_dict(message: Message, *, defaults: bool = True, only: Container[str] | None = None) -> dict[str, Any]:
    """With `defaults`, a field that has no presence is given even if it is not set."""
    converters, blanks = _plan(message.DESCRIPTOR, defaults)
    fields = {}
    for field, value in message.ListFields():
        name, convert = converters[field]
        if only is None or name in only:
            fields[name] = convert(value) if convert else value
    for name, blank in blanks:
        if name not in fields and (only is None or name in only):
            fields[name] = blank.copy() if type(blank) in (list, dict) else blank
    return fields


@cache
def _plan(kind: Any, defaults: bool) -> tuple[dict[Any, tuple[str, _Convert | None]], list[tuple[str, Any]]]:
    blanks = MessageToDict(
        GetMessageClass(kind)(), always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    converters = {field: (field.name, _of_field(field, blanks.get(field.name), defaults)) for field in kind.fields}
    return converters, list(blanks.items()) if defaults else []


def _of_field(field: Any, blank: object, defaults: bool) -> _Convert | None:
    if blank == {}:
        of_value = _of_value(field.message_type.fields_by_name["value"], defaults) or (lambda value: value)
        return lambda entries: {str(key): of_value(entries[key]) for key in entries}
    convert = _of_value(field, defaults)
    if blank == []:
        return (lambda values: list(map(convert, values))) if convert else list
    return convert


def _of_value(field: Any, defaults: bool) -> _Convert | None:
    """None for a value that stands for itself."""
    if field.message_type:
        is_well_known = field.message_type.file.package == "google.protobuf"
        return MessageToDict if is_well_known else partial(as_dict, defaults=defaults)
    if field.enum_type:
        names = {value.number: value.name for value in field.enum_type.values}
        return lambda number: names.get(number, number)
    if field.type == FieldDescriptor.TYPE_BYTES:
        return lambda content: b64encode(content).decode()
    if field.cpp_type in (FieldDescriptor.CPPTYPE_INT64, FieldDescriptor.CPPTYPE_UINT64):
        return str
    return _number if field.cpp_type == FieldDescriptor.CPPTYPE_DOUBLE else None


def _number(value: float) -> float | str:
    return value if math.isfinite(value) else "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
