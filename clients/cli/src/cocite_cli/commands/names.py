"""Joining and parting entities by hand."""

from typing import Annotated

import typer

from cocite_cli import output
from cocite_cli.commands.options import NoWait, Replaces
from cocite_cli.progress import settle
from cocite_cli.session import session_of

Name = Annotated[str, typer.Argument(metavar="NAME")]
Other = Annotated[str, typer.Argument(metavar="OTHER")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take back the decision on these two names.")]


def join(
    ctx: typer.Context,
    name: Name,
    other: Other,
    reason: Reason = "",
    replaces: Replaces = None,
    undo: Undo = False,
    no_wait: NoWait = False,
) -> None:
    """Make two entities one, under the second name."""
    _decide(ctx, name, other, reason, replaces, joined=None if undo else True, no_wait=no_wait)


def part(
    ctx: typer.Context,
    name: Name,
    other: Other,
    reason: Reason = "",
    replaces: Replaces = None,
    undo: Undo = False,
    no_wait: NoWait = False,
) -> None:
    """Keep two names apart that were taken for one."""
    _decide(ctx, name, other, reason, replaces, joined=None if undo else False, no_wait=no_wait)


def names(ctx: typer.Context) -> None:
    """List the names that people have joined or parted."""
    session = session_of(ctx)
    session.show_all(session.connect().name_decisions(), if_empty="Nobody has joined or parted any names.")


def _decide(
    ctx: typer.Context, name: str, other: str, reason: str, replaces: str | None, *, joined: bool | None, no_wait: bool
) -> None:
    session = session_of(ctx)
    client = session.connect()
    if joined is None:
        undone = client.undo_names(name, other, replaces=replaces)
        if undone.reasoning:
            output.note(f"Its reason was: {output.one_line(undone.reasoning)}")
    else:
        (client.join_names if joined else client.part_names)(name, other, reasoning=reason, replaces=replaces)
    if not no_wait:
        settle(client)
    own = (each for each in client.name_decisions() if {each.name, each.other} == {name, other})
    session.show_all(own, if_empty="The decision is taken back.")
