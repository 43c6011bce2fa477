from collections.abc import Iterator
from contextlib import closing
from typing import Any, Self

import grpc

from cocite._base import BaseClient
from cocite._channel import blocking_channel
from cocite._methods import bind, method_for
from cocite._operations import Exchange, Items, Steps, T


class Client(BaseClient):
    """A connection to the gateway, or to one service. It is a context manager, and threads may share it."""

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, tls: grpc.ChannelCredentials | None) -> None:
        self._channel = blocking_channel(self.target, tls)

    def _start(self, exchange: Exchange) -> Any:
        return bind(self._channel, exchange.reply)(exchange.request, **self._options(exchange))

    def _run(self, steps: Steps[T]) -> T:
        with closing(steps):
            try:
                exchange = next(steps)
                while True:
                    try:
                        reply = self._carry_out(exchange)
                    except Exception as error:
                        exchange = steps.throw(error)
                    else:
                        exchange = steps.send(reply)
            except StopIteration as finished:
                result: T = finished.value
                return result

    def _iterate(self, items: Items[T]) -> Iterator[T]:
        exchange = Exchange(items.request, items.reply)
        for reply in self._stream(exchange) if method_for(items.reply).streams_replies else self._pages(items):
            yield from items.pick(reply)

    def _pages(self, items: Items[T]) -> Iterator[Any]:
        while True:
            yield (page := self._run(items.next_page()))
            if not page.next_page_token:
                return

    def _carry_out(self, exchange: Exchange) -> Any:
        if exchange.receive:
            for reply in self._stream(exchange):
                exchange.receive(reply)
            return None
        try:
            return self._start(exchange)
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None

    def _stream(self, exchange: Exchange) -> Iterator[Any]:
        call = self._start(exchange)
        try:
            yield from call
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None
        finally:
            call.cancel()  # Stops the server's work if the caller stopped reading.
