from collections.abc import Callable

Check = Callable[[], str]
"""Returns what it found, or raises."""


class Doubt(Exception):
    """cocite works, but perhaps not as its user means it to."""
