"""Reading in child processes, so that a file which hangs, crashes or exhausts a parser fails alone."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from typing import TypeVar, cast

from cocite_gateway.readers.kinds import is_a_recording
from cocite_gateway.readers.model import DrawnPage, Progress, Quote, Reading, ReadingOptions, TooLarge, unheeded
from cocite_runtime.subprocesses import Crashed, ProcessPool
from cocite_text.documents import Unreadable

_IDLE_SECONDS = 30
# They may hold secrets. Those of the models' cache are needed for recordings.
_SETTING_OF_OURS = re.compile("COCITE_(?!MODEL_|OFFLINE$)")

_File = tuple[str, bytes, ReadingOptions, bool]  # Its name, its content, the options, and whether it holds records.
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Caps:
    seconds: float
    memory_bytes: int


class Sandbox:
    def __init__(self, caps: Caps, options: ReadingOptions, stopping: threading.Event | None = None) -> None:
        self._caps = caps
        self._options = options
        self.stopping = stopping or threading.Event()
        environment = {name: value for name, value in os.environ.items() if not _SETTING_OF_OURS.match(name)}
        # Parsers quote the file in their complaints, and logs hold no document text.
        pool = ProcessPool(_serve, environment, self.stopping, _IDLE_SECONDS, caps.memory_bytes, is_silenced=True)
        self._run, self.retire, self.close = pool.run, pool.retire, pool.close

    def read(self, name: str, content: bytes, *, is_records: bool = False, progress: Progress = unheeded) -> Reading:
        """`progress` hears how many seconds of a recording are left. Each report starts the cap on time anew."""
        return self._result(partial(_read, (name, content, self._options, is_records)), progress)

    def draw(self, content: bytes, number: int, quote: Quote) -> DrawnPage:
        """One page of a PDF."""
        return self._result(partial(_draw, content, number, quote, self._options), unheeded)

    def _result(self, task: Callable[[], Iterator[int | _Result]], progress: Progress) -> _Result:
        memory = f"the limit of {self._caps.memory_bytes:,} bytes of memory (COCITE_MAX_PARSE_MEMORY_BYTES)"
        try:
            for reply in self._run(task, self._caps.seconds):
                if isinstance(reply, int):
                    progress(reply)
                else:
                    result = reply
        except Crashed as error:
            raise Unreadable(f"its reader crashed: it is damaged, or needs more than {memory}; save it anew") from error
        except MemoryError:
            raise TooLarge(f"reading it needs more than {memory}; split it, or raise the limit and retry") from None
        except TimeoutError:
            limit = f"the limit of {self._caps.seconds:g} s (COCITE_MAX_PARSE_SECONDS)"
            raise TooLarge(f"reading it took longer than {limit}; split it, or raise the limit and retry") from None
        if isinstance(result, Unreadable):
            raise result
        return cast(_Result, result)


def _serve(task: Callable[[], Iterator[object]]) -> Iterator[object]:
    try:
        yield from task()
    except Unreadable as error:
        yield error
    except MemoryError:
        raise
    except ImportError as error:
        yield Unreadable(f"its reader cannot be loaded ({error}); repair the installation and retry the document")
    except Exception as error:  # The libraries meet a damaged file with errors of every kind.
        yield Unreadable(f"it is damaged ({type(error).__name__}); open it, save it anew and add it again")


def _read(file: _File) -> Iterator[int | Reading]:
    from cocite_gateway.readers.dispatch import read_document  # Only the child loads the parsers.

    name, content, options, is_records = file
    read = partial(read_document, name, content, options, is_records=is_records)
    if not is_a_recording(content):
        yield read()
        return
    reports: SimpleQueue[int | None] = SimpleQueue()
    with ThreadPoolExecutor(1) as helper:
        reading = helper.submit(read, progress=reports.put)
        reading.add_done_callback(lambda _: reports.put(None))
        while (seconds := reports.get()) is not None:
            yield seconds
    yield reading.result()


def _draw(content: bytes, number: int, quote: Quote, options: ReadingOptions) -> Iterator[DrawnPage]:
    from cocite_gateway.readers.pdf.drawing import draw_page

    yield draw_page(content, number, quote, options)
