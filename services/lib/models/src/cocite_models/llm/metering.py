"""Counting the tokens that a reply or a job uses, over all the requests that it makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from cocite_models.llm.messages import Usage
from cocite_runtime import metrics


@dataclass(slots=True)
class Meter:
    usage: Usage = field(default_factory=Usage)


_running: ContextVar[tuple[Meter, ...]] = ContextVar("meters", default=())


@contextmanager
def metered() -> Iterator[Meter]:
    """Counts this thread's requests, those that fail included."""
    meter, outer = Meter(), _running.get()
    _running.set((*outer, meter))
    try:
        yield meter
    finally:
        _running.set(outer)


def record(model: str, usage: Usage) -> None:
    metrics.count("model_tokens", usage.input_tokens, model=model, direction="input")
    metrics.count("model_tokens", usage.output_tokens, model=model, direction="output")
    for meter in _running.get():
        meter.usage += usage
