"""Share background work among collections, so that a large backlog holds up no other."""

import itertools
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager


class Turns:
    """The next turn goes to the waiting collection that has gone longest without one."""

    def __init__(self, is_locked: Callable[[str], bool], most_at_once: int = 1) -> None:
        self._is_locked = is_locked
        self._most_at_once = most_at_once
        self._guard = threading.Lock()
        self._clock = itertools.count(1)
        self._last_turns: Counter[str] = Counter()
        self._running: Counter[str] = Counter()

    @contextmanager
    def take(self, waiting: Iterable[str]) -> Iterator[str | None]:
        """None if each of them has its share of the threads, or is in the middle of a long write."""
        with self._guard:
            in_order = sorted(waiting, key=self._last_turns.__getitem__)
            free = (name for name in in_order if self._running[name] < self._most_at_once and not self._is_locked(name))
            if (name := next(free, None)) is not None:
                self._last_turns[name] = next(self._clock)
                self._running[name] += 1
        try:
            yield name
        finally:
            if name is not None:
                with self._guard:
                    self._running[name] -= 1
