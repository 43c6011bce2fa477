from collections.abc import Iterator
from contextlib import closing
from typing import Any, Self

import grpc

from cocite._base import BaseClient
from cocite._channel import OPTIONS
from cocite._methods import method_for
from cocite._operations import Exchange, Items, Steps, T


class Client(BaseClient):
    """A connection to the gateway, or to one service. It is a context manager, and threads may share it."""

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, tls: grpc.ChannelCredentials | None) -> grpc.Channel:
        return grpc.secure_channel(self.target, tls, OPTIONS) if tls else grpc.insecure_channel(self.target, OPTIONS)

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
            yield (page := self._carry_out(Exchange(items.request, items.reply)))
            if not page.next_page_token:
                return
            items.request.page_token = page.next_page_token

    def _carry_out(self, exchange: Exchange) -> Any:
        if exchange.receive:
            for reply in self._stream(exchange):
                exchange.receive(reply)
            return None
        try:
            return self._start(exchange, exchange.request)
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None

    def _stream(self, exchange: Exchange) -> Iterator[Any]:
        call = self._start(exchange, exchange.request)
        try:
            yield from call
        except grpc.RpcError as failure:
            raise self._cause(failure, exchange) from None
        finally:
            call.cancel()  # Stops the server's work if the caller stopped reading.
