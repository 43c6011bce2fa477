"""Bulk work rests while another collection's questions are being worked on in this process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

# Long enough to span a question's visit to another service, and short beside its wait for a language model.
_LINGER_SECONDS = 0.2
# So bulk work keeps a quarter of its speed, however many questions come.
_REST_FOR_EACH_SECOND = 3
_LONGEST_REST_SECONDS = 1.0

_latest = "", float("-inf")


def note_question(collection: str) -> None:
    global _latest
    _latest = collection, time.monotonic() + _LINGER_SECONDS


@contextmanager
def giving_way(collection: str = "") -> Iterator[None]:
    """Around a small piece of work, done with no lock held. With no collection, it gives way to every question."""
    started = time.monotonic()
    yield
    now = time.monotonic()
    until = now + min(_REST_FOR_EACH_SECOND * (now - started), _LONGEST_REST_SECONDS)
    while _latest[0] != collection and (left := min(until, _latest[1]) - time.monotonic()) > 0:
        time.sleep(left)
