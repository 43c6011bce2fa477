import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, closing
from typing import Any, Self

import grpc
from google.protobuf.message import Message

from cocite._base import BaseClient
from cocite._channel import OPTIONS
from cocite._methods import method_for
from cocite._operations import Exchange, Items, Steps, T, Upload


class AsyncClient(BaseClient):
    """`Client` for asyncio: await each call, and use `async for` on lists and streams. Make it inside its loop."""

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _open(self, tls: grpc.ChannelCredentials | None) -> grpc.aio.Channel:
        if tls:
            return grpc.aio.secure_channel(self.target, tls, OPTIONS)
        return grpc.aio.insecure_channel(self.target, OPTIONS)

    async def _run(self, steps: Steps[T]) -> T:
        with closing(steps):
            try:
                exchange = next(steps)
                while True:
                    try:
                        reply = await self._carry_out(exchange)
                    except Exception as error:
                        exchange = steps.throw(error)
                    else:
                        exchange = steps.send(reply)
            except StopIteration as finished:
                result: T = finished.value
                return result

    async def _iterate(self, items: Items[T]) -> AsyncIterator[T]:
        exchange = Exchange(items.request, items.reply)
        replies = self._stream(exchange) if method_for(items.reply).streams_replies else self._pages(items)
        async with aclosing(replies):
            async for reply in replies:
                for item in items.pick(reply):
                    yield item

    async def _pages(self, items: Items[T]) -> AsyncGenerator[Any, None]:
        while True:
            yield (page := await self._carry_out(Exchange(items.request, items.reply)))
            if not page.next_page_token:
                return
            items.request.page_token = page.next_page_token

    async def _carry_out(self, exchange: Exchange) -> Any:
        if exchange.receive:
            async with aclosing(self._stream(exchange)) as replies:
                async for reply in replies:
                    await asyncio.to_thread(exchange.receive, reply)
            return None
        request = exchange.request
        try:
            return await self._start(exchange, _off_the_loop(request) if isinstance(request, Upload) else request)
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None
        except asyncio.CancelledError:
            if isinstance(request, Upload) and request.error:  # gRPC cancels a call whose requests fail.
                raise request.error from None
            raise

    async def _stream(self, exchange: Exchange) -> AsyncGenerator[Any, None]:
        call = self._start(exchange, exchange.request)
        try:
            async for reply in call:
                yield reply
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None
        finally:
            call.cancel()  # Stops the server's work if the caller stopped reading.


async def _off_the_loop(upload: Upload) -> AsyncIterator[Message]:
    """Making a request may read a file."""
    while (request := await asyncio.to_thread(next, upload, None)) is not None:
        yield request
