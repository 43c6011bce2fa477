"""Streams of requests that are stored whole or not at all."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from cocite.v1 import knowledge_pb2
from cocite_runtime.errors import InvalidArgument

_Request = TypeVar("_Request", knowledge_pb2.AddTripletsRequest, knowledge_pb2.LoadInputsRequest)


def opened(requests: Iterator[_Request]) -> tuple[_Request, Iterator[_Request]]:
    """The first message, and all the messages."""
    first = next(requests)
    return first, _to_its_end(chain([first], requests))


def _to_its_end(requests: Iterator[_Request]) -> Iterator[_Request]:
    promises_more = False
    for request in requests:
        promises_more = request.more
        yield request
    if promises_more:
        raise InvalidArgument("more: the stream ended before its last message")
