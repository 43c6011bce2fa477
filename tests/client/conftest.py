import asyncio
import inspect

import pytest

import cocite


class Awaited:
    """An AsyncClient behind a blocking face, so that one test drives either client."""

    def __init__(self, target, **options):
        async def connect():
            return cocite.AsyncClient(target, **options)

        self._runner = asyncio.Runner()
        try:
            self._client = self._runner.run(connect())
        except Exception:
            self._runner.close()
            raise

    @property
    def collection(self):
        return self._client.collection

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self._client, name)(*args, **kwargs)
            return self._iterate(result) if inspect.isasyncgen(result) else self._runner.run(result)

        return call

    def _iterate(self, items):
        async def step(awaitable):
            return await awaitable

        try:
            while (item := self._runner.run(step(anext(items, None)))) is not None:
                yield item
        finally:
            self._runner.run(step(items.aclose()))

    def close(self):
        self._runner.run(self._client.close())
        self._runner.close()


@pytest.fixture
def connect_as():
    """Opens a "blocking" or an "async" client, and closes it after the test."""
    opened = []

    def connect(target, kind, **options):
        opened.append({"blocking": cocite.Client, "async": Awaited}[kind](target, **options))
        return opened[-1]

    yield connect
    for client in opened:
        client.close()


@pytest.fixture(params=["blocking", "async"])
def connect(request, connect_as):
    return lambda target, **options: connect_as(target, request.param, **options)
