"""A few places, shared among collections by turns: for calls, and for the cores that run models."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cocite_runtime import calls
from cocite_runtime.errors import Overloaded

_CANCELLATION_POLL_SECONDS = 0.1
# After this, background work takes its turn like a call, so that a steady stream of questions cannot stop it.
_LONGEST_DEFERENCE_SECONDS = 1.0
# For this long after a call's turn, background work keeps to half of the places. A call takes many turns, and would
# otherwise find its place gone after each.
_RESERVED_SECONDS = 2.0


@dataclass(eq=False)
class _Ticket:
    collection: str
    is_background: bool
    defers_until: float
    is_admitted: bool = False
    decided: threading.Event = field(default_factory=threading.Event)


class Turns:
    """A free place goes to the waiting collection that holds the fewest, and then to the one served longest ago.

    With `most_waiting`, load is shed: when the queue is full, the collection with the most in it loses its newest.
    """

    def __init__(self, places: int, most_waiting: int | None = None) -> None:
        self._places = places
        self._most_waiting = most_waiting
        self._lock = threading.Lock()
        self._running: Counter[str] = Counter()
        self._waiting: list[_Ticket] = []
        self._served_at: dict[str, float] = {}
        self._in_background = 0
        self._reserved_until = 0.0

    @contextmanager
    def turn(self, collection: str, *, is_background: bool = False) -> Iterator[None]:
        defers_until = time.monotonic() + _LONGEST_DEFERENCE_SECONDS if is_background else 0
        ticket = _Ticket(collection, is_background, defers_until)
        try:
            with self._lock:
                self._waiting.append(ticket)
                self._admit()
                self._shed()
            while not ticket.decided.wait(_CANCELLATION_POLL_SECONDS):
                calls.checkpoint()
            if not ticket.is_admitted:
                raise Overloaded("the server is too busy; try again shortly")
            yield
        finally:
            with self._lock:
                if ticket.is_admitted:
                    self._running -= Counter([collection])
                    self._in_background -= is_background
                elif ticket in self._waiting:
                    self._waiting.remove(ticket)
                self._admit()

    def _admit(self) -> None:
        now = time.monotonic()

        def precedence(ticket: _Ticket) -> tuple[bool, int, float]:
            return (
                ticket.defers_until > now,
                self._running[ticket.collection],
                self._served_at.get(ticket.collection, 0),
            )

        while self._waiting and self._running.total() < self._places:
            has_its_half = now < self._reserved_until and 2 * self._in_background >= self._places
            eligible = (each for each in self._waiting if not (each.is_background and has_its_half))
            if (ticket := min(eligible, key=precedence, default=None)) is None:
                break
            if ticket.is_background:
                self._in_background += 1
            else:
                self._reserved_until = now + _RESERVED_SECONDS
            self._waiting.remove(ticket)
            self._running[ticket.collection] += 1
            self._served_at[ticket.collection] = now
            ticket.is_admitted = True
            ticket.decided.set()
        if not self._waiting:
            self._served_at.clear()

    def _shed(self) -> None:
        if self._most_waiting is not None and len(self._waiting) > self._most_waiting:
            counts = Counter(ticket.collection for ticket in self._waiting)
            ticket = max(reversed(self._waiting), key=lambda each: counts[each.collection])
            self._waiting.remove(ticket)
            ticket.decided.set()
