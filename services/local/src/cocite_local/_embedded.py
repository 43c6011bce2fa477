"""The ordinary clients, on a stack of their own."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import Any

import cocite
from cocite_local._stack import Stack


@contextmanager
def open(
    data: str | os.PathLike[str] | None = None, *, collection: str = "default", **settings: Any
) -> Iterator["cocite.Client"]:
    """A client on the data folder, which defaults to COCITE_DATA and then to the user's data directory.

    Other keyword arguments are settings, in lower case and without their prefix. They win over the environment.
    """
    with Stack(data, **settings) as stack, cocite.Client(stack.target, collection=collection) as client:
        yield client


@asynccontextmanager
async def open_async(
    data: str | os.PathLike[str] | None = None, *, collection: str = "default", **settings: Any
) -> AsyncIterator["cocite.AsyncClient"]:
    """The same as `open`, for asyncio."""
    import asyncio

    cleanup = ExitStack()
    stack = await asyncio.to_thread(cleanup.enter_context, Stack(data, **settings))
    try:
        async with cocite.AsyncClient(stack.target, collection=collection) as client:
            yield client
    finally:
        await asyncio.to_thread(cleanup.close)
