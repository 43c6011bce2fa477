"""Background work gives way while documents are arriving, so that they can be searched by words the sooner."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 2.0
_LONGEST_WAIT_SECONDS = 60.0


class Debounce:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._writers = 0
        self._busy_since = self._busy_until = float("-inf")
        self._caught_up_at: dict[int, float] = {}

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._lock:
            if self._is_quiet():
                self._busy_since = self._clock()
            self._writers += 1
        try:
            yield
        finally:
            with self._lock:
                self._writers -= 1
                self._busy_until = self._clock() + _QUIET_SECONDS

    def flush(self) -> None:
        """Someone is waiting for the work, so it starts now, whoever else is writing."""
        self._busy_since = self._busy_until = float("-inf")

    def run(self, step: Callable[[], bool]) -> bool:
        """Takes a step of the work if it is due, and says whether that found any.

        A thread that has caught up with a stream of writes lets some gather, or each would be a batch of its own.
        """
        thread = threading.get_ident()
        is_gathering = self._clock() < self._caught_up_at.get(thread, float("-inf")) + _QUIET_SECONDS
        is_awaited = self._busy_since == float("-inf")
        if not self.is_due() or (is_gathering and not is_awaited and not self._is_quiet()):
            return False
        if not (worked := step()):
            self._caught_up_at[thread] = self._clock()
        return worked

    def is_due(self) -> bool:
        """Also true once writes have gone on for long, or a steady stream would hold the work back for ever."""
        return self._is_quiet() or self._clock() >= self._busy_since + _LONGEST_WAIT_SECONDS

    def _is_quiet(self) -> bool:
        return not self._writers and self._clock() >= self._busy_until
