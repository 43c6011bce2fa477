"""Progress bars, on standard error and only on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cocite_cli import output
from cocite_cli.pacing import Pacer

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from cocite import Client
    from cocite.v1.gateway_pb2 import SettleResponse


class Bars:
    def __init__(self, display: Progress | None) -> None:
        self._display = display
        self._tasks: dict[str, TaskID] = {}
        self._most_left: dict[str, int] = {}

    def show(self, title: str, done: int, total: int | None) -> None:
        if self._display is None:
            return
        if title not in self._tasks:
            self._tasks[title] = self._display.add_task(title, total=total)
        self._display.update(self._tasks[title], completed=done, total=total)

    def show_left(self, title: str, left: int) -> None:
        """For work whose total is not known: the most that was ever left stands in for it."""
        most = self._most_left[title] = max(left, self._most_left.get(title, 0))
        if most:
            self.show(title, most - left, most)


@contextmanager
def progress(title: str = "", *, hidden: bool = False) -> Iterator[Bars]:
    """With a `title`, it starts with a bar for work of unknown length."""
    if hidden or not sys.stderr.isatty():
        yield Bars(None)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    counts = TaskProgressColumn("{task.completed:,.0f}/{task.total:,.0f}")
    columns = ("{task.description}", BarColumn(), counts, TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        bars = Bars(display)
        if title:
            bars.show(title, 0, None)
        yield bars


def settle(client: Client) -> None:
    """Waits until the collection's writes have taken their full effect."""
    with progress("Settling") as bars:

        def update(left: SettleResponse) -> None:
            bars.show_left("Reading documents", left.pending_documents)
            bars.show_left("Transcribing seconds", left.pending_recording_seconds)
            bars.show_left("Embedding passages", left.pending_vectors)
            bars.show_left("Weighing facts", left.pending_knowledge)

        settled = Pacer().run(client.wait, progress=update)
    for spent in settled.usage:
        output.note(f"Tokens spent on {spent.job} so far: {spent.input_tokens:,} in, {spent.output_tokens:,} out.")
    for problem in settled.problems:
        output.note(f"Warning: {problem}")
