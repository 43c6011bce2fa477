"""Choose where to extract: a little text is read here, and much of it on every core."""

import threading
import time
from collections.abc import Iterator

from cocite_knowledge.extraction.settings import make_extractor
from cocite_knowledge.jobs.extractor_process import Assignment, Progress, ReaderProcess, read_here
from cocite_knowledge.settings import KnowledgeSettings
from cocite_models import local_models

_WORTH_A_PROCESS = 300_000  # characters: starting one costs about as much as reading these
_IDLE_SECONDS = 10


class Readers:
    def __init__(self, settings: KnowledgeSettings) -> None:
        self._settings = settings
        self._extractor = make_extractor(settings, local_models(settings))
        self.version = self._extractor.version
        self._reading_here = threading.Lock()  # A spaCy pipeline is not safe to share between threads.
        self._guard = threading.Lock()
        self._idle: list[tuple[float, ReaderProcess]] = []
        self._busy: set[ReaderProcess] = set()

    def read(self, assignment: Assignment, backlog: int) -> Iterator[Progress]:
        """`backlog` is the number of characters waiting, this assignment's included."""
        with self._guard:
            process = self._idle.pop()[1] if self._idle else None
            if process is None and backlog >= _WORTH_A_PROCESS:
                process = ReaderProcess(self._settings)
            if process:
                self._busy.add(process)
        if process is None:
            with self._reading_here:
                yield from read_here(self._extractor, assignment)
            return
        is_done = False
        try:
            yield from process.read(assignment)
            is_done = process.is_alive
        finally:
            with self._guard:
                self._busy.discard(process)
                if is_done:
                    self._idle.append((time.monotonic(), process))
            if not is_done:
                process.close()

    def release_idle(self, after_seconds: float = _IDLE_SECONDS) -> None:
        with self._guard:
            while self._idle and time.monotonic() - self._idle[0][0] >= after_seconds:
                self._idle.pop(0)[1].close()

    def close(self) -> None:
        self.release_idle(after_seconds=0)
        with self._guard:
            for process in self._busy:
                process.kill()
