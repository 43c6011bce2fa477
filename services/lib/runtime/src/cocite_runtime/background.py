"""Work that goes on between calls. What is left to do lives in the database, so it resumes after a crash."""

import logging
import threading
import time
from collections.abc import Callable

from cocite_runtime import calls
from cocite_runtime.errors import ServiceError, Unavailable
from cocite_runtime.leases import Backoff

_log = logging.getLogger(__name__)

_BACKOFF = Backoff(0.2, 30)
_LONGEST_SETTLE_SECONDS = 30.0
_FAILURES_TO_REPORT = 3


class Loop:
    """Calls `step`, which does a bounded piece of work and says whether it found any.

    The threads start on the first `wake`: a server wakes its loops at once, embedded mode only on a write.
    """

    def __init__(self, name: str, step: Callable[[], bool], *, threads: int = 1, poll_seconds: float = 1.0) -> None:
        self.name = name
        self.stopping = threading.Event()  # A long step should watch this.
        self._step = step
        self._poll_seconds = poll_seconds
        self._threads = [threading.Thread(target=self._run, name=name, daemon=True) for _ in range(threads)]
        self._changed = threading.Condition()
        self._wakes = 0
        self._failures = 0
        self._error: Exception | None = None

    def wake(self) -> None:
        with self._changed:
            if self._wakes == 0 and not self.stopping.is_set():
                for thread in self._threads:
                    thread.start()
            self._wakes += 1
            self._changed.notify_all()

    def settle(self, pending: Callable[[], int], seconds: float) -> int:
        """Waits until nothing is pending or the time is up, and returns what is left.

        Raises the loop's error if it keeps failing, since waiting would not help.
        """
        until = time.monotonic() + calls.seconds_left(min(seconds, _LONGEST_SETTLE_SECONDS))
        pause = 0.005
        if left := pending():
            self.wake()
        while left and time.monotonic() < until:
            if self.stopping.wait(pause):
                break
            pause = min(pause * 1.5, 0.25)
            left = pending()
        if left and self._failures >= _FAILURES_TO_REPORT and (error := self._error):
            if isinstance(error, ServiceError):
                raise error
            # Its message may quote another collection's text.
            raise Unavailable(f"{self.name} keeps failing with {type(error).__name__}; see the server's log")
        return left

    def stop(self, seconds: float) -> None:
        """Lets the steps in progress finish, for at most `seconds`."""
        with self._changed:
            self.stopping.set()
            self._changed.notify_all()
        until = time.monotonic() + seconds
        for thread in self._threads:
            if thread.is_alive():
                thread.join(max(0.0, until - time.monotonic()))

    def _run(self) -> None:
        while not self.stopping.is_set():
            wakes = self._wakes
            try:
                worked = self._step()
            except Exception as error:
                self._error, self._failures = error, self._failures + 1
                _log.error("%s failed: %s", self.name, error, exc_info=not isinstance(error, ServiceError))
                self._sleep(wakes, _BACKOFF.after(self._failures))
            else:
                self._failures = 0
                if not worked:
                    self._sleep(wakes, self._poll_seconds)

    def _sleep(self, wakes: int, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._wakes != wakes or self.stopping.is_set(), seconds)
