"""Keeps Python's cycle collector out of work that it cannot help."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and keeps them, which the collector would only walk again and again."""
    if not gc.isenabled():
        yield  # Whoever paused it may resume it at any moment, so disabling it again could leave it off for good.
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
