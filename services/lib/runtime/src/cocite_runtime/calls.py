"""The call that this thread is serving: its deadline, its id, and whether anyone still waits for it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from cocite_runtime.errors import Cancelled, DeadlineExceeded
from cocite_runtime.precedence import note_question

REQUEST_ID_HEADER = "x-request-id"
REASON_TRAILER = "cocite-reason"


@dataclass(frozen=True)
class Call:
    request_id: str
    deadline: float  # On the monotonic clock.
    is_active: Callable[[], bool]
    on_end: Callable[[Callable[[], None]], object]
    collection: str = ""
    is_question: bool = False


_current: ContextVar[Call | None] = ContextVar("call", default=None)


def current() -> Call | None:
    """None in background work."""
    return _current.get()


@contextmanager
def serving(call: Call | None) -> Iterator[None]:
    """Makes `call` the current one. With None, the work inside goes on even if the caller leaves."""
    outer = _current.get()
    _current.set(call)
    try:
        yield
    finally:
        _current.set(outer)


def seconds_left(at_most: float) -> float:
    call = current()
    return max(0.0, min(at_most, call.deadline - time.monotonic())) if call else at_most


def checkpoint() -> None:
    """Stops work that nobody waits for any more, and has bulk work give way to a question. Call it between steps."""
    if call := current():
        if time.monotonic() >= call.deadline:
            raise DeadlineExceeded("the call ran past its deadline")
        if not call.is_active():
            raise Cancelled("the caller cancelled the call")
        if call.is_question:
            note_question(call.collection)
