"""A conversation at the terminal."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import typer

from cocite.errors import DeadlineExceeded, InvalidArgument, Overloaded, RateLimited, Unavailable
from cocite_cli import output
from cocite_cli.commands.options import AsOf, Filter, Instructions, K, Language, MinTier, ask_options
from cocite_cli.session import session_of

if TYPE_CHECKING:
    from cocite.v1.gateway_pb2 import AskResponse

_TURNS_REMEMBERED = 20


def chat(
    ctx: typer.Context,
    k: K = 10,
    language: Language = "",
    terms: Filter = "",
    min_tier: MinTier = None,
    as_of: AsOf = "",
    instructions: Instructions = "",
) -> None:
    """Ask one question after another, with follow-ups.

    A question may lean on the last, as in "And where was she born?". /new forgets the conversation; /quit or
    Ctrl-D ends it.
    """
    from cocite_cli.views.answers import show_stream

    session = session_of(ctx)
    client = session.connect()
    options = ask_options(k, language, terms, min_tier, as_of, instructions)
    interactive = sys.stdin.isatty()
    if interactive:
        output.note("Ask a question. /new starts again, and /quit leaves.")
    history: list[AskResponse] = []
    failed = False
    while (question := _next_line(interactive)) not in (None, "/quit", "/exit"):
        if question == "/new":
            history.clear()
        elif question:
            try:
                updates = client.ask_stream(question, history=history[-_TURNS_REMEMBERED:], **options)
                if session.as_json:
                    history.append(list(updates)[-1].response)
                    session.show(history[-1])
                else:
                    history.append(show_stream(question, updates))
            except (InvalidArgument, DeadlineExceeded, Overloaded, RateLimited, Unavailable) as error:
                output.complain(str(error))  # The next question may fare better.
                failed = True
    if failed and not interactive:
        raise typer.Exit(1)


def _next_line(interactive: bool) -> str | None:
    if interactive and sys.platform != "win32":
        import readline  # noqa: F401  # Importing it gives `input` editing and history.
    try:
        return input("> " if interactive and sys.stdout.isatty() else "").strip()
    except EOFError:
        return None
