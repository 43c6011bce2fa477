"""Sending files in pieces, and waiting for what they set off."""

import io
import os
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from google.protobuf.message import Message

from cocite._api.values import PAGE_SIZE, batches
from cocite._operations import Items, Steps, Upload, exchange
from cocite.errors import DeadlineExceeded, DocumentsFailed
from cocite.files import StrPath
from cocite.v1.gateway_pb2 import (
    DOCUMENT_STATE_FAILED,
    Document,
    ListDocumentsRequest,
    ListDocumentsResponse,
    SettleRequest,
    SettleResponse,
)

File = StrPath | bytes | BinaryIO
"""A path, the content itself, or an open binary file."""

_PIECE_BYTES = 1024 * 1024
_POLL_SECONDS = 1.0


def opened(file: File) -> AbstractContextManager[BinaryIO]:
    if isinstance(file, str | os.PathLike):
        return Path(file).open("rb")
    return nullcontext(io.BytesIO(file) if isinstance(file, bytes) else file)


def upload(first: Any, stream: BinaryIO) -> Upload:
    """`first`, then the stream as `content`. The size goes ahead, so that too large a file is refused unsent."""
    if stream.seekable():
        start = stream.tell()
        first.size_bytes = stream.seek(0, os.SEEK_END) - start
        stream.seek(start)

    def requests() -> Iterator[Message]:
        first.content = stream.read(_PIECE_BYTES)
        yield first
        while piece := stream.read(_PIECE_BYTES):
            yield type(first)(content=piece)

    return Upload(requests())


def settle(
    collection: str,
    call_timeout: float,
    timeout: float | None = None,
    progress: Callable[[SettleResponse], object] | None = None,
) -> Steps[SettleResponse]:
    started = time.monotonic()
    request = SettleRequest(collection=collection, wait_seconds=min(_POLL_SECONDS, call_timeout / 2))
    while True:
        left = yield from exchange(request, SettleResponse)
        if progress:
            progress(left)
        if left.settled:
            return left
        if timeout is not None and time.monotonic() - started >= timeout:
            late = f'collection "{collection}" has not settled within {timeout:g} s; the work goes on'
            raise DeadlineExceeded("; ".join([late, *left.problems]))


def finish_write(collection: str, call_timeout: float) -> Steps[None]:
    """Waits for a write's effects. The write itself has succeeded, so work that must be put off is only a warning."""
    for problem in (yield from settle(collection, call_timeout)).problems:
        warnings.warn(problem, RuntimeWarning, stacklevel=1)


def await_ready(collection: str, call_timeout: float, ids: list[str]) -> Steps[list[str]]:
    yield from finish_write(collection, call_timeout)
    failed: list[Document] = []
    for batch in batches(ids, PAGE_SIZE):
        request = ListDocumentsRequest(
            collection=collection, page_size=PAGE_SIZE, ids=batch, state=DOCUMENT_STATE_FAILED
        )
        failed += yield from Items(request, ListDocumentsResponse, lambda page: page.documents).gather()
    if failed:
        raise DocumentsFailed(failed)
    return ids


def warn_of(kept_beside: Mapping[str, str]) -> None:
    for given, wanted in kept_beside.items():
        warnings.warn(f'another file has the id "{wanted}", so this one got "{given}"', stacklevel=1)
