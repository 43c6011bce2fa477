import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, closing
from typing import Any, Self

import grpc

from cocite._base import BaseClient
from cocite._channel import asynchronous_channel, blocking_channel
from cocite._methods import bind, method_for
from cocite._operations import Exchange, Items, Steps, T, Upload


class AsyncClient(BaseClient):
    """`Client` for asyncio: await each call, and use `async for` on lists and streams. Make it inside its loop."""

    async def close(self) -> None:
        self._upload_channel.close()
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _open(self, tls: grpc.ChannelCredentials | None) -> None:
        self._channel = asynchronous_channel(self.target, tls)
        # When a server refuses a stream early, grpc.aio can report its own failed write in place of the reason. A
        # blocking channel does not, and it reads files on a thread of its own rather than on the loop.
        self._upload_channel = blocking_channel(self.target, tls)

    def _start(self, exchange: Exchange) -> Any:
        return bind(self._channel, exchange.reply)(exchange.request, **self._options(exchange))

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
            yield (page := await self._run(items.next_page()))
            if not page.next_page_token:
                return

    async def _carry_out(self, exchange: Exchange) -> Any:
        if exchange.receive:
            async with aclosing(self._stream(exchange)) as replies:
                async for reply in replies:
                    await asyncio.to_thread(exchange.receive, reply)
            return None
        try:
            return await (self._upload(exchange) if isinstance(exchange.request, Upload) else self._start(exchange))
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None

    async def _upload(self, exchange: Exchange) -> Any:
        loop, finished = asyncio.get_running_loop(), asyncio.Event()
        call = bind(self._upload_channel, exchange.reply).future(exchange.request, **self._options(exchange))
        call.add_done_callback(lambda _: loop.call_soon_threadsafe(finished.set))
        try:
            await finished.wait()
        finally:
            call.cancel()
        return call.result()

    async def _stream(self, exchange: Exchange) -> AsyncGenerator[Any, None]:
        call = self._start(exchange)
        try:
            async for reply in call:
                yield reply
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None
        finally:
            call.cancel()  # Stops the server's work if the caller stopped reading.
