"""Work that replicas share through the database: how long it is held, and when it is tried again after a failure.

A lease is a time in a row, before which nobody else takes the row. Each service's store writes that time.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cocite_runtime.errors import ServiceError

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Backoff:
    """A pause that doubles with each failed attempt, up to a cap."""

    first_seconds: float
    longest_seconds: float

    def after(self, attempts: int) -> float:
        return min(self.first_seconds * 2.0 ** min(attempts - 1, 30), self.longest_seconds)


@contextmanager
def holding(seconds: float, renew: Callable[[], object], release: Callable[[], object] | None = None) -> Iterator[None]:
    """Keeps a lease of `seconds` alive while the work inside goes on. It outlasts one failed renewal.

    No renewal comes after `release`.
    """
    done = threading.Event()

    def keep_alive() -> None:
        while not done.wait(seconds / 3):
            try:
                renew()
            except ServiceError as error:
                _log.warning("could not renew a lease: %s", error)

    renewer = threading.Thread(target=keep_alive, name="lease", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        if release:
            renewer.join()
            release()
