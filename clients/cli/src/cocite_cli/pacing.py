"""Keeping to a key's rate limit, so that a long job slows down and does not fail halfway."""

from collections.abc import Callable
from threading import Event, Lock
from typing import ParamSpec, TypeVar

from cocite.errors import RateLimited
from cocite_cli import output

P = ParamSpec("P")
Result = TypeVar("Result")

_FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60.0  # A key's whole allowance has come back by then.


class Pacer:
    def __init__(self) -> None:
        self._stopped = Event()
        self._first_refusal = Lock()

    def run(self, call: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
        """Repeats the call until the rate limit lets it through. A refused call has changed nothing."""
        pause = _FIRST_PAUSE_SECONDS
        while True:
            try:
                return call(*args, **kwargs)
            except RateLimited:
                if self._first_refusal.acquire(blocking=False):
                    output.note("Slowing down to keep to the key's rate limit.")
                if self._stopped.wait(pause):
                    raise
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def stop(self) -> None:
        """Ends the pauses of other threads, which would hold up the exit after Ctrl-C."""
        self._stopped.set()
