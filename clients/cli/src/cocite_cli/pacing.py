"""Keeping to a key's rate limit, so that a long job slows down and does not fail halfway."""

import threading
import time
from collections.abc import Callable
from functools import cache
from typing import ParamSpec, TypeVar

from cocite.errors import Cancelled, RateLimited
from cocite_cli import output

P = ParamSpec("P")
Result = TypeVar("Result")

_FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60.0  # A key's whole allowance has come back by then.


def paced(call: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
    """Repeats the call until the rate limit lets it through. A refused call has changed nothing."""
    pause = _FIRST_PAUSE_SECONDS
    while True:
        try:
            return call(*args, **kwargs)
        except RateLimited:
            _say_so_once()
            _sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


def _sleep(seconds: float) -> None:
    """Python waits for a pool's threads as it exits, so one that slept on would make Ctrl-C seem to hang."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        if not threading.main_thread().is_alive():
            raise Cancelled("the command was stopped")
        time.sleep(0.1)


@cache
def _say_so_once() -> None:
    output.note("Slowing down to keep to the key's rate limit.")
