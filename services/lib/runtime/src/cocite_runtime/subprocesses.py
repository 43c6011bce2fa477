"""A pool of child processes, for work that may hang, crash or exhaust memory, or that needs a core of its own.

`python -m` of this module is the child. It is started by hand, since multiprocessing would import the main module of
whatever program embeds the service.
"""

import math
import os
import resource
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, Pipe
from typing import Any, Generic, TypeVar

_GLANCE_SECONDS = 0.1
_NICENESS = 10

_Request = TypeVar("_Request")
_Reply = TypeVar("_Reply")


class Interrupted(Exception):
    """The work was given up because the service is stopping. The request is not at fault."""


class Crashed(Exception):
    """The child ended before it had replied."""


@dataclass
class _Child:
    process: "subprocess.Popen[bytes]"
    pipe: "Connection[Any, Any]"
    last_used: float = 0.0

    def end(self) -> None:
        """Ends the programs that it started too, which are in its group."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.pipe.close()


@dataclass
class ProcessPool(Generic[_Request, _Reply]):
    """Each thread that asks gets a child of its own, and a child serves many requests."""

    serve: Callable[[_Request], Iterable[_Reply]]
    """Pickled, and called in the child. No reply may be None."""
    environment: Mapping[str, str]
    stopping: threading.Event
    idle_seconds: float
    memory_bytes: int = 0
    """0 sets no cap."""
    is_silenced: bool = False
    _idle: list[_Child] = field(default_factory=list)
    _busy: set[int] = field(default_factory=set)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def has_idle(self) -> bool:
        return bool(self._idle)

    def run(self, request: _Request, seconds: float = math.inf) -> Iterator[_Reply]:
        """`seconds` is for each reply. Raises Interrupted, Crashed, TimeoutError or MemoryError, and ends the child."""
        child = self._take_idle() or self._start()
        self._busy.add(child.process.pid)
        try:
            with suppress(OSError):  # A child that has gone shows in the reply.
                child.pipe.send(request)
            while (reply := self._receive(child, time.monotonic() + seconds)) is not None:
                yield reply
        except BaseException:
            child.end()
            raise
        finally:
            self._busy.remove(child.process.pid)
        child.last_used = time.monotonic()
        with self._lock:
            self._idle.append(child)

    def give_way(self) -> None:
        """Puts the children that are at work behind this process for the cores. It lasts until they are retired."""
        for pid in self._busy.copy():
            with suppress(ProcessLookupError, PermissionError):  # It has ended, or stands further behind already.
                os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)

    def retire(self, idle_seconds: float | None = None) -> None:
        """Ends the children that have had no work for so long."""
        longest = self.idle_seconds if idle_seconds is None else idle_seconds
        with self._lock:
            while self._idle and time.monotonic() - self._idle[0].last_used >= longest:
                self._idle.pop(0).end()

    def close(self) -> None:
        self.retire(idle_seconds=0)

    def _take_idle(self) -> _Child | None:
        with self._lock:
            while self._idle:
                child = self._idle.pop()
                if child.process.poll() is None:
                    return child
                child.end()
        return None

    def _start(self) -> _Child:
        ours, theirs = Pipe()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL if self.is_silenced else None,
                pass_fds=[theirs.fileno()],
                env=self.environment,
                process_group=0,  # Not a session, to which Linux would give an equal share whatever its niceness.
            )
            ours.send((self.serve, self.memory_bytes))
        return _Child(process, ours)

    def _receive(self, child: _Child, deadline: float) -> _Reply | None:
        while not child.pipe.poll(max(0, min(_GLANCE_SECONDS, deadline - time.monotonic()))):
            if self.stopping.is_set():
                raise Interrupted
            if time.monotonic() >= deadline:
                raise TimeoutError
        try:
            reply: _Reply | MemoryError | None = child.pipe.recv()
        except (EOFError, OSError) as error:
            raise Crashed from error
        if isinstance(reply, MemoryError):
            raise reply
        return reply


def _serve(pipe: "Connection[Any, Any]") -> None:
    serve, memory_bytes = pipe.recv()
    if memory_bytes and sys.platform != "darwin":  # macOS has no such cap.
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        cap = memory_bytes if most == resource.RLIM_INFINITY else min(memory_bytes, most)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, most))
    # The last message needs memory too, which the traceback holds until this block ends.
    with suppress(MemoryError):
        while True:
            for reply in serve(pipe.recv()):
                pipe.send(reply)
            pipe.send(None)
    pipe.send(MemoryError())


def _die_with_parent() -> None:
    """The parent holds standard input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    watcher = threading.Thread(target=_die_with_parent, daemon=True)
    watcher.start()
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
    watcher.join()
