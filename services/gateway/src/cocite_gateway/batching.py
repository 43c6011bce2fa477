"""Cutting a long stream of items into the messages of one call."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from cocite_runtime import calls

_MESSAGE_CHARS = 200_000

_Item = TypeVar("_Item")


def message_loads(items: Iterable[_Item], size_of: Callable[[_Item], int]) -> Iterator[tuple[list[_Item], bool]]:
    """The items of each message, and whether another follows. No items make one empty message."""
    load: list[_Item] = []
    room = _MESSAGE_CHARS
    for item in items:
        size = size_of(item)
        if load and size > room:
            calls.checkpoint()
            yield load, True
            load, room = [], _MESSAGE_CHARS
        load.append(item)
        room -= size
    yield load, False
