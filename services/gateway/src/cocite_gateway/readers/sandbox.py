"""Reading in child processes, so that a file which hangs, crashes or exhausts a parser fails alone."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Pipe

from cocite_gateway.readers.model import Reading, ReadingOptions, TooLarge, Unreadable

_IDLE_SECONDS = 30
_GLANCE_SECONDS = 0.1


class Interrupted(Exception):
    """The reading was given up because the process is stopping. The file is not at fault."""


@dataclass(frozen=True, slots=True)
class Caps:
    seconds: float
    memory_bytes: int


class _Child:
    def __init__(self, memory_bytes: int) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "cocite_gateway.readers.child", str(theirs.fileno()), str(memory_bytes)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                # Parsers quote the file in their complaints, and logs hold no document text.
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={name: value for name, value in os.environ.items() if not name.startswith("COCITE_")},
                start_new_session=True,
            )
        self.last_used = time.monotonic()

    def end(self) -> None:
        """Ends Tesseract too, which is in the child's group."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.pipe.close()


@dataclass
class Sandbox:
    """Each thread that reads gets a child of its own, and a child serves many files."""

    caps: Caps
    options: ReadingOptions
    stopping: threading.Event = field(default_factory=threading.Event)
    _idle: list[_Child] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def read(self, name: str, content: bytes, *, is_records: bool = False) -> Reading:
        child = self._take()
        try:
            result = self._ask(child, (name, content, self.options, is_records))
        except BaseException:
            child.end()
            raise
        child.last_used = time.monotonic()
        with self._lock:
            self._idle.append(child)
        if isinstance(result, Unreadable):
            raise result
        return result

    def retire(self, idle_seconds: float = _IDLE_SECONDS) -> None:
        """Ends the children that have had no work for so long."""
        with self._lock:
            while self._idle and time.monotonic() - self._idle[0].last_used >= idle_seconds:
                self._idle.pop(0).end()

    def close(self) -> None:
        self.retire(idle_seconds=0)

    def _take(self) -> _Child:
        with self._lock:
            while self._idle:
                child = self._idle.pop()
                if child.process.poll() is None:
                    return child
                child.end()
        return _Child(self.caps.memory_bytes)

    def _ask(self, child: _Child, request: tuple[str, bytes, ReadingOptions, bool]) -> Reading | Unreadable:
        deadline = time.monotonic() + self.caps.seconds
        memory = f"the limit of {self.caps.memory_bytes:,} bytes of memory (COCITE_MAX_PARSE_MEMORY_BYTES)"
        try:
            child.pipe.send(request)
            while not child.pipe.poll(min(_GLANCE_SECONDS, self.caps.seconds)):
                if self.stopping.is_set():
                    raise Interrupted
                if time.monotonic() > deadline:
                    limit = f"the limit of {self.caps.seconds:g} s (COCITE_MAX_PARSE_SECONDS)"
                    raise TooLarge(f"reading it took longer than {limit}; split it, or raise the limit and retry")
            result: Reading | Unreadable | MemoryError = child.pipe.recv()
        except (EOFError, OSError) as error:
            raise Unreadable(f"its reader crashed: it is damaged, or needs more than {memory}; save it anew") from error
        if isinstance(result, MemoryError):
            raise TooLarge(f"reading it needs more than {memory}; split it, or raise the limit and retry")
        return result
