"""Protobuf's own JSON is the reference, for every reply of the API."""

import json
import math
from itertools import cycle

import pytest
from google.protobuf import descriptor_pool
from google.protobuf.json_format import MessageToDict
from google.protobuf.message_factory import GetMessageClass

from cocite._methods import METHODS
from cocite.proto_json import as_dict
from cocite.v1.common_pb2 import Triplet


def fill(message, numbers, depth=4):
    """Sets each field, to values that JSON words in its own way."""

    def value_for(field):
        if field.enum_type:
            return 1 if depth % 2 else 99
        plain = {field.TYPE_STRING: "é", field.TYPE_BYTES: b"\xff", field.TYPE_BOOL: True, field.TYPE_FLOAT: 0.1}
        return next(numbers) if field.type == field.TYPE_DOUBLE else plain.get(field.type, 7)

    for field in message.DESCRIPTOR.fields if depth else ():
        held, inner = getattr(message, field.name), field.message_type
        if inner and inner.GetOptions().map_entry:
            entry = inner.fields_by_name["value"]
            fill(held["key"], numbers, depth - 1) if entry.message_type else held.update(key=value_for(entry))
        elif inner and inner.name == "Struct":
            held.update({"a": [1, None]})
        elif inner:
            fill(held.add() if field.is_repeated else held, numbers, depth - 1)
        elif field.is_repeated:
            held.append(value_for(field))
        else:
            setattr(message, field.name, value_for(field))
    return message


@pytest.mark.parametrize("defaults", [True, False])
def test_every_reply_is_as_protobuf_would_give_it(defaults):
    numbers = cycle([0.1, math.inf, 0.0, -math.inf, math.nan])
    for name in METHODS:
        kind = GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))
        for message in (kind(), fill(kind(), numbers)):
            given = MessageToDict(
                message, always_print_fields_with_no_presence=defaults, preserving_proto_field_name=True
            )
            assert json.dumps(as_dict(message, defaults=defaults)) == json.dumps(given)


def test_only_the_fields_that_are_named_are_given():
    triplet = Triplet(subject="Tern", predicate="sails")
    assert as_dict(triplet, only=("subject", "object")) == {"subject": "Tern", "object": ""}
    assert as_dict(triplet, only=("subject", "object"), defaults=False) == {"subject": "Tern"}
