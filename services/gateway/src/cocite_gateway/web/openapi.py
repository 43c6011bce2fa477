"""Describes responses from the protos, so that the two cannot drift apart."""

from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor

from cocite_gateway.web.relay import method_named

_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}}
_SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.CPPTYPE_DOUBLE: {"type": "number"},
    FieldDescriptor.CPPTYPE_INT32: {"type": "integer"},
    FieldDescriptor.CPPTYPE_INT64: {"type": "string", "format": "int64"},  # As proto JSON has it.
    FieldDescriptor.CPPTYPE_STRING: {"type": "string"},
}

_messages: dict[str, dict[str, Any]] = {}


def replies_as(method: str, status: int = 200, *, takes_file: bool = False) -> dict[str, Any]:
    """The options of a route that answers with the response of a gRPC method."""
    content = {"application/json": {"schema": _reference(method_named(method).output_type)}}
    return {
        "status_code": status,
        "responses": {status: {"content": content}},
        "openapi_extra": _FILE if takes_file else None,
    }


def with_messages(description: dict[str, Any]) -> dict[str, Any]:
    description["components"]["schemas"].update(_messages)
    return description


def _reference(message: Descriptor) -> dict[str, Any]:
    if message.full_name == "google.protobuf.Timestamp":
        return {"type": "string", "format": "date-time"}
    if message.full_name == "google.protobuf.Struct":
        return {"type": "object"}
    if message.name not in _messages:
        _messages[message.name] = {"type": "object", "properties": {each.name: _field(each) for each in message.fields}}
    return {"$ref": f"#/components/schemas/{message.name}"}


def _field(field: FieldDescriptor) -> dict[str, Any]:
    if field.message_type and field.message_type.GetOptions().map_entry:
        return {"type": "object", "additionalProperties": _field(field.message_type.fields_by_name["value"])}
    if field.message_type:
        one = _reference(field.message_type)
    elif field.enum_type:
        one = {"type": "string", "enum": [value.name for value in field.enum_type.values]}
    else:
        one = _SCALARS[field.cpp_type]
    return {"type": "array", "items": one} if field.is_repeated else one
