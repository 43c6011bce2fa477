"""Rate limits, as a token bucket for each key or collection."""

import math
import threading

from cocite_runtime.errors import RateLimited


class RateLimiter:
    """A bucket holds one minute's calls, and refills evenly."""

    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._lock = threading.Lock()
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, key: str, per_minute: int, now: float) -> None:
        with self._lock:
            tokens, then = self._buckets.get(key, (per_minute, now))
            tokens = min(per_minute, tokens + max(0.0, now - then) * per_minute / 60)
            if tokens < 1:
                wait = math.ceil((1 - tokens) * 60 / per_minute)
                raise RateLimited(
                    f"the {self._subject} is past its limit of {per_minute:,} calls a minute; wait {wait} s"
                )
            self._buckets[key] = (tokens - 1, now)
