"""Load shedding: a few calls run, a few wait, and the rest are refused at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cocite_runtime import calls
from cocite_runtime.errors import Overloaded

_CANCELLATION_POLL_SECONDS = 0.1


class Admission:
    def __init__(self, running: int, queued: int) -> None:
        self._places = threading.Semaphore(running + queued)
        self._turns = threading.Semaphore(running)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Overloaded("the server is too busy; try again shortly")
        try:
            while not self._turns.acquire(timeout=_CANCELLATION_POLL_SECONDS):
                calls.checkpoint()
            try:
                yield
            finally:
                self._turns.release()
        finally:
            self._places.release()
