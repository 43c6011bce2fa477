"""Loading on first need, once, however many threads ask."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from cocite_models.errors import ModelUnavailable
from cocite_models.sources import ModelSource

if TYPE_CHECKING:
    from cocite_models.network import Network

T = TypeVar("T")

_RETRY_SECONDS = 30.0


class Lazy(Generic[T]):
    """A failure is remembered for a while, so that a missing network costs one wait and not one for each request."""

    def __init__(self, load: Callable[[], T]) -> None:
        self._load = load
        self._lock = threading.Lock()
        self._value: T | None = None
        self._failure = ""
        self._retry_at = 0.0

    def get(self) -> T:
        with self._lock:
            if self._value is None:
                if self._failure and time.monotonic() < self._retry_at:
                    raise ModelUnavailable(self._failure)
                try:
                    self._value = self._load()
                except ModelUnavailable as error:
                    self._failure, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
                    raise
            return self._value


class LocalModel:
    """What the four ONNX models share. Making one loads nothing."""

    def __init__(self, source: ModelSource, threads: int) -> None:
        def load() -> "Network":
            from cocite_models.network import Network

            return Network(source, threads)

        self.source = source
        self._network = Lazy(load)

    @property
    def name(self) -> str:
        return self.source.name

    def covers(self, language: str) -> bool:
        """Whether the model knows a language, given as an ISO code with or without a region."""
        return language.lower().partition("-")[0] in self.source.languages

    def is_common_word(self, word: str) -> bool:
        """Whether the word, in lower case, is one token of the model's. Everyday words are; most names are not."""
        return len(self._network.get().tokenizer.encode(word.lower(), add_special_tokens=False)) == 1

    def load(self) -> None:
        """Pay for loading now instead of at first use."""
        self._network.get()
