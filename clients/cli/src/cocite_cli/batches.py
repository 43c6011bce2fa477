"""Files of JSON Lines, each line the input of a call."""

import json
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cocite.errors import InvalidArgument
from cocite_cli import output
from cocite_cli.output import Failure
from cocite_cli.pacing import Pacer
from cocite_cli.progress import progress

T = TypeVar("T")
Result = TypeVar("Result")

# Enough to hide each call's latency, and too few to crowd out a server's other users.
CALLS_AT_ONCE = 2
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    place: str
    """The file and line, for messages."""
    id: Any
    fields: dict[str, Any]
    fault: str = ""
    """Why the line could not be read. It is raised when the row is used, so that the other rows are not lost."""

    def filter_within(self, shared: str) -> str:
        """The row's own filter, which narrows the command's."""
        own = "" if self.fields.get("filter") is None else self.text("filter").strip()
        return f"({shared}) AND ({own})" if shared.strip() and own else own or shared

    def text(self, *names: str) -> str:
        """The first of these fields that the row has."""
        name = next((name for name in names if name in self.fields), names[0])
        return self._scalar(name, self.fields.get(name))

    def texts(self, *names: str) -> list[str] | None:
        """The same for a list, where one value stands for a list of one. None if the row has none of the fields."""
        name = next((name for name in names if name in self.fields), None)
        if name is None:
            return None
        value = self.fields[name]
        return [
            self._scalar(name, item) for item in (value if isinstance(value, list) else [value]) if item is not None
        ]

    def triplet(self, name: str = "") -> dict[str, Any]:
        """The statement in the field `name`, or in the row itself."""
        fields = self.fields.get(name) if name else self.fields
        if not isinstance(fields, dict):
            raise Failure(f'{self.place}: "{name}" must be an object with a subject, a predicate and an object')
        parts = ["subject", "predicate", "object", *(["time"] if fields.get("time") else [])]
        statement = {part: self._scalar(f"{name}.{part}".lstrip("."), fields.get(part)) for part in parts}
        return {**statement, "negated": fields.get("negated") is True}

    def _scalar(self, name: str, value: object) -> str:
        if self.fault:
            raise Failure(f"{self.place}: {self.fault}")
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise Failure(f'{self.place}: "{name}" {"is missing" if value is None else "must be text"}')
        return _LONE_SURROGATE.sub("\ufffd", str(value))


def read_text(path: Path) -> str:
    """Of a file, or of standard input for "-"."""
    from cocite_text.encoding import NotText, decode  # Most commands read no file, and need not wait for the import.

    try:
        return decode(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes())
    except NotText as error:
        raise Failure(f"{_name_of(path)}: {error}") from None


def _name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_rows(path: Path) -> list[Row]:
    """A row without an id gets the number of its line."""
    name, text = _name_of(path), read_text(path)
    # Not `splitlines`, which also splits at characters that a JSON string may hold.
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    rows = [_row(f"{name}, line {number}", number, line) for number, line in lines if line.strip()]
    if not rows:
        raise Failure(f"{name}: is empty")
    if all(row.fault for row in rows):
        raise Failure(f"{rows[0].place}: {rows[0].fault}")
    return rows


def _row(place: str, number: int, line: str) -> Row:
    try:
        fields = json.loads(line.lstrip("\ufeff"))  # Saving twice, or joining files, leaves further byte-order marks.
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        return Row(place, number, {}, "is not a JSON object; the file needs one on each line")
    return Row(place, number if fields.get("id") is None else fields["id"], fields)


@contextmanager
def in_order(
    call: Callable[[T], Result], inputs: Iterable[T], at_once: int = CALLS_AT_ONCE
) -> Iterator[Iterator[Future[Result]]]:
    """Runs a few calls at a time, and gives each in the order of its input. Leaving it drops the rest."""
    pool, pacer = ThreadPoolExecutor(at_once), Pacer()

    def calls() -> Iterator[Future[Result]]:
        running: deque[Future[Result]] = deque()
        for item in inputs:
            running.append(pool.submit(pacer.run, call, item))
            if len(running) > 2 * at_once:
                yield running.popleft()
        yield from running

    try:
        yield calls()
    finally:
        pacer.stop()
        pool.shutdown(wait=False, cancel_futures=True)  # Closing the client ends the calls in flight.


def run_rows(
    rows: Sequence[Row],
    read: Callable[[Row], T],
    call: Callable[[T], Result],
    *,
    at_once: int = CALLS_AT_ONCE,
    prints_results: bool = True,
) -> Iterator[tuple[Row, Result]]:
    """Each row with its result. A bad row is reported, the others go on, and the command fails."""
    refused: list[tuple[Row, str]] = []
    # Results on a terminal are their own sign of progress.
    is_hidden = prints_results and sys.stdout.isatty()
    with progress(hidden=is_hidden) as bars, in_order(lambda row: call(read(row)), rows, at_once) as calls:
        for done, (row, future) in enumerate(zip(rows, calls, strict=True), 1):
            try:
                result = future.result()
            except (InvalidArgument, Failure) as error:
                refused.append((row, row.fault or str(error).removeprefix(f"{row.place}: ")))
            else:
                yield row, result
            bars.show("Rows", done, len(rows))
    if len(refused) == len(rows) > 1 and len({cause for _, cause in refused}) == 1:
        raise Failure(refused[0][1])  # The fault is in an option, not in the rows.
    if refused:
        *earlier, last = (f"{row.place}: {cause}" for row, cause in refused)
        for complaint in earlier:
            output.complain(complaint)
        raise Failure(last)
