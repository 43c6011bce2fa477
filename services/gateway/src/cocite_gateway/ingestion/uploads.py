"""Receiving a streamed file. It goes to a temporary file, so its size costs no memory."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Protocol, TypeVar

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.model import TooLarge
from cocite_runtime import calls
from cocite_runtime.errors import InvalidArgument, LimitExceeded, Unavailable
from cocite_runtime.settings import Limits
from cocite_runtime.validation import within
from cocite_text.documents import Unreadable

PIECE_BYTES = 1 << 20


class Piece(Protocol):
    @property
    def content(self) -> bytes: ...
    @property
    def size_bytes(self) -> int: ...


_Piece = TypeVar("_Piece", bound=Piece)


def first_of(requests: Iterator[_Piece]) -> _Piece:
    if (first := next(requests, None)) is None:
        raise InvalidArgument("the stream holds no message")
    return first


@contextmanager
def received(
    name: str, first: Piece, rest: Iterator[Piece], limits: Limits, limit: str = "max_file_bytes"
) -> Iterator[IO[bytes]]:
    """The whole file. Whatever is found wrong with it inside the block is reported under `name`."""
    name = one_line(name)[:200]
    try:
        within("size in bytes", first.size_bytes, limits, limit)
        with tempfile.SpooledTemporaryFile(PIECE_BYTES) as file:
            for piece in chain([first], rest):
                within("size in bytes", file.tell() + len(piece.content), limits, limit)
                file.write(piece.content)
            calls.checkpoint()
            if first.size_bytes not in (0, file.tell()):
                raise InvalidArgument(f"{file.tell():,} bytes arrived, but size_bytes is {first.size_bytes:,}")
            file.seek(0)
            yield file
    except (TooLarge, LimitExceeded) as error:
        raise LimitExceeded(f"{name}: {error}") from error
    except (Unreadable, InvalidArgument) as error:
        raise InvalidArgument(f"{name}: {error}") from error
    except OSError as error:
        raise Unavailable(f"{name}: the server cannot use its temporary folder: {error.strerror}") from error


def pieces_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while piece := file.read(PIECE_BYTES):
        yield piece
