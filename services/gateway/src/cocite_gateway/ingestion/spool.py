"""A stream of messages that is made whole before any of it is sent."""

import struct
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TypeVar

from google.protobuf.message import Message

_LENGTH = struct.Struct("<I")
_BYTES_IN_MEMORY = 8 << 20

_Message = TypeVar("_Message", bound=Message)


@contextmanager
def spooled(messages: Iterable[_Message]) -> Iterator[Iterator[_Message]]:
    """An error in making the messages is raised on entry, so the receiver neither waits for them nor sees a part."""
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY) as file:
        kinds = []
        for message in messages:
            encoded = message.SerializeToString()
            file.write(_LENGTH.pack(len(encoded)) + encoded)
            kinds.append(type(message))
        file.seek(0)
        yield (kind.FromString(_next_encoded(file)) for kind in kinds)


def _next_encoded(file: IO[bytes]) -> bytes:
    (length,) = _LENGTH.unpack(file.read(_LENGTH.size))
    return file.read(length)
