"""Prometheus metrics. They cost nothing until a setting opens their port."""

import logging
import math
from collections.abc import Callable
from typing import Any

from cocite_runtime.errors import ServiceError

_log = logging.getLogger(__name__)

_instruments: dict[str, Any] = {}
_gauges: dict[str, Callable[[], float]] = {}


def count(name: str, amount: float = 1, **labels: str) -> None:
    if _instruments:
        _instruments[name].labels(**labels).inc(amount)


def observe(name: str, value: float, **labels: str) -> None:
    if _instruments:
        _instruments[name].labels(**labels).observe(value)


def watch_queue(queue: str, depth: Callable[[], float]) -> None:
    """Reports `depth()` at each scrape. Call it while building a service."""
    _gauges[queue] = depth


def serve(host: str, port: int) -> None:
    from prometheus_client import Counter, Gauge, Histogram, start_http_server

    _instruments.update(
        calls=Counter("cocite_calls", "Calls, by how they ended.", ["method", "reason"]),
        call_seconds=Histogram("cocite_call_seconds", "How long calls take.", ["method"]),
        answers=Counter("cocite_answers", "Answers.", ["route", "outcome", "degraded"]),
        model_tokens=Counter("cocite_model_tokens", "Tokens of language models.", ["model", "direction"]),
    )
    depths = Gauge("cocite_queue_depth", "Background work that is waiting.", ["queue"])
    for queue, depth in _gauges.items():
        depths.labels(queue=queue).set_function(_or_unknown(depth))
    start_http_server(port, host)


def _or_unknown(depth: Callable[[], float]) -> Callable[[], float]:
    """A database that is down must not take the other metrics with it."""

    def read() -> float:
        try:
            return depth()
        except ServiceError as error:
            _log.warning("cannot measure a queue: %s", error)
            return math.nan

    return read
