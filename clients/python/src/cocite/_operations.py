"""Operations that are written once, and run by both clients.

An operation does no networking. It describes the exchanges that it needs; `Client` carries them out at once and
`AsyncClient` when awaited. The decorators below tell type checkers what each client then returns.
"""

from __future__ import annotations

import functools
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from google.protobuf.message import Message

from cocite.errors import LimitExceeded

if TYPE_CHECKING:
    from cocite._asynchronous import AsyncClient
    from cocite._blocking import Client

P = ParamSpec("P")
T = TypeVar("T")
Reply = TypeVar("Reply", bound=Message)


class Upload(Iterator[Message]):
    """A stream of requests. gRPC only logs an error in making one, so this keeps it for the caller."""

    def __init__(self, requests: Iterable[Message]) -> None:
        self._requests = iter(requests)
        self.error: Exception | None = None

    def __next__(self) -> Message:
        try:
            return next(self._requests)
        except StopIteration:
            raise
        except Exception as error:
            self.error = error
            raise


@dataclass(frozen=True)
class Exchange:
    """One call of the method that answers with `reply`."""

    request: Message | Upload
    reply: type[Message]
    receive: Callable[[Any], object] | None = None
    """Takes each reply, if the method streams them."""


Steps = Generator[Exchange, Any, T]


def exchange(request: Message | Upload, reply: type[Reply]) -> Steps[Reply]:
    response: Reply = yield Exchange(request, reply)
    return response


@dataclass(frozen=True)
class Items(Generic[T]):
    """What `pick` finds in each page of a list, or in each reply of a stream."""

    request: Any
    reply: type[Message]
    pick: Callable[[Any], Iterable[T]]
    on_page: Callable[[Any], object] = lambda _page: None

    def next_page(self) -> Steps[Any]:
        """Fetches a page, and moves on to the one after it."""
        try:
            page: Any = yield Exchange(self.request, self.reply)
        except LimitExceeded:
            # The server has a lower limit on pages, or so many items do not fit in a message: let it choose.
            self.request.page_size = 0
            page = yield Exchange(self.request, self.reply)
        self.request.page_token = page.next_page_token
        self.on_page(page)
        return page

    def gather(self) -> Steps[list[T]]:
        """All the pages at once, for an operation that needs a list."""
        found = list(self.pick((yield from self.next_page())))
        while self.request.page_token:
            found += self.pick((yield from self.next_page()))
        return found


def _bound(describe: Callable[..., Any], client: Any, runner: str) -> Callable[..., Any]:
    if client is None:
        return describe  # So that `help(Client.ask)` has the signature and the docstring.

    @functools.wraps(describe.__get__(client))
    def method(*args: Any, **kwargs: Any) -> Any:
        return getattr(client, runner)(describe(client, *args, **kwargs))

    return method


class Operation(Generic[P, T]):
    """A method with one result."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    @overload
    def __get__(self, client: None, owner: type) -> Callable[Concatenate[Any, P], Steps[T]]: ...
    def __get__(self, client: object, owner: type) -> Callable[..., Any]:
        return _bound(self._describe, client, "_run")


class Listing(Generic[P, T]):
    """A method whose results arrive as they are iterated."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Items[T]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, Iterator[T]]: ...
    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, AsyncIterator[T]]: ...
    @overload
    def __get__(self, client: None, owner: type) -> Callable[Concatenate[Any, P], Items[T]]: ...
    def __get__(self, client: object, owner: type) -> Callable[..., Any]:
        return _bound(self._describe, client, "_iterate")
