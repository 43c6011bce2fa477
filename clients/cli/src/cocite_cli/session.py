"""One run of the command: where it works, and how it prints."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import typer

import cocite
from cocite_cli import output
from cocite_cli.output import Failure

if TYPE_CHECKING:
    from google.protobuf.message import Message

    from cocite_cli.batches import Row


@dataclass
class Session:
    data: Path | None
    server: str | None
    collection: str
    as_json: bool
    api_key: str | None
    tls: bool
    ca: Path | None
    timeout: float
    _noted: set[str] = field(default_factory=set)
    _resources: ExitStack = field(default_factory=ExitStack)

    def connect(self, *, create: bool = False, needs_data: bool = True) -> cocite.Client:
        """A client of the server, or of services started in this process. Only a write may `create` the folder."""
        if self.server:
            tls = cocite.Tls(ca=self.ca) if self.ca else self.tls
            client = cocite.Client(
                self.server, collection=self.collection, api_key=self.api_key, tls=tls, timeout=self.timeout
            )
        else:
            import cocite_local

            stack = self._resources.enter_context(cocite_local.Stack(self._folder(create, needs_data)))
            client = cocite.Client(stack.target, collection=self.collection, timeout=self.timeout)
        return self._resources.enter_context(client)

    def close(self) -> None:
        self._resources.close()

    def show(self, message: Message, *, row_id: object = None) -> None:
        """Prints one result. `row_id` is that of its input in a batch."""
        if self.as_json:
            self.emit(({} if row_id is None else {"id": row_id}) | output.as_dict(message))
        else:
            from cocite_cli import views

            views.show(message, heading=None if row_id is None else str(row_id))

    def show_batch(self, results: Iterable[tuple[Row, Message]]) -> None:
        for row, message in results:
            self.show(message, row_id=row.id)

    def show_all(self, messages: Iterable[Message], *, if_empty: str) -> None:
        if self.as_json:
            for message in messages:
                print(output.as_json(output.as_dict(message)))
        else:
            from cocite_cli import views

            if not views.show_all(messages):
                output.note(if_empty)

    def report(self, message: Message, sentence: str) -> None:
        """Prints the result of a write, for which people need only a sentence."""
        if self.as_json:
            self.show(message)
        else:
            print(output.one_line(sentence))

    def note_once(self, note: str) -> None:
        """For what every page of a list, or sentence of a draft, repeats."""
        if note not in self._noted:
            self._noted.add(note)
            output.note(note)

    def emit(self, fields: dict[str, Any]) -> None:
        print(output.as_json(fields), flush=True)

    def _folder(self, create: bool, needs_data: bool) -> Path | None:
        if self.data is None or os.environ.get("COCITE_DATABASE_URL"):
            return self.data
        if self.data.exists() and not self.data.is_dir():
            raise Failure(f"{self.data}: is a file, not a data folder")
        if create or self.data.exists():
            return self.data
        from cocite_runtime.settings import SearchStoreSettings

        # A store that others fill needs nothing on this disk.
        if needs_data and self.collection != SearchStoreSettings().external_collection:
            raise Failure(
                f'unknown collection "{self.collection}": there is no data folder {self.data}. '
                "Start one with `cocite add`, or name another with --data"
            )
        return Path(self._resources.enter_context(TemporaryDirectory(prefix="cocite-")))


def session_of(ctx: typer.Context) -> Session:
    session: Session = ctx.obj
    return session
