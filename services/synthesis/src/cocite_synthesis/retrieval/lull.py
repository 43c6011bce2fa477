"""Background work gives way while documents are arriving, so that they can be searched by words the sooner."""

import time
from collections.abc import Callable

_QUIET_SECONDS = 1.5
_LONGEST_WAIT_SECONDS = 60.0


class Lull:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._busy_since = self._busy_until = float("-inf")

    def disturb(self) -> None:
        now = self._clock()
        if now > self._busy_until:
            self._busy_since = now
        self._busy_until = now + _QUIET_SECONDS

    def declare(self) -> None:
        """Someone is waiting for the work."""
        self._busy_until = float("-inf")

    def has_come(self) -> bool:
        """Also true once writes have gone on for long, or a steady stream would hold the work back for ever."""
        return self._clock() >= min(self._busy_until, self._busy_since + _LONGEST_WAIT_SECONDS)
