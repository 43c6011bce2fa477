"""Collections, their archives, and keys."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cocite_cli import output
from cocite_cli.commands.options import InputFile, NoWait, choices, number, require_file
from cocite_cli.grammar import Command
from cocite_cli.output import Failure, count
from cocite_cli.progress import progress, settle
from cocite_cli.session import session_of

keys = typer.Typer(name="keys", rich_markup_mode=None)

KeyName = Annotated[str, typer.Argument(metavar="NAME")]


def collections(ctx: typer.Context) -> None:
    """List the collections that you may read."""
    session = session_of(ctx)
    names = list(session.connect(needs_data=False).collections())
    for name in names:
        print(output.as_json({"name": name}) if session.as_json else output.one_line(name))
    if not names and not session.as_json:
        output.note("No collections.")


def export(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write all that was put into a collection to one archive."""
    if file.is_file() and not force:
        raise Failure(f"{file}: exists; give --force to replace it")
    session = session_of(ctx)
    client = session.connect()
    with progress("Exporting"):
        size = client.export(file)
    if session.as_json:
        session.emit({"file": str(file), "size_bytes": size})
    else:
        print(output.one_line(f'Wrote collection "{session.collection}" to {file} ({count(size, "byte")}).'))


def restore(ctx: typer.Context, file: InputFile, no_wait: NoWait = False) -> None:
    """Rebuild a collection from an archive."""
    require_file(file)
    session = session_of(ctx)
    client = session.connect(create=True)
    with progress("Restoring"):
        response = client.restore(file, wait=False)
    if not no_wait:
        settle(client)
    session.report(response, f'Restored collection "{session.collection}": {count(response.documents, "document")}.')


@keys.callback(invoke_without_command=True)
def _list_by_default(ctx: typer.Context) -> None:
    """Create, list and revoke API keys."""
    if not ctx.invoked_subcommand:
        list_keys(ctx)


@keys.command(cls=Command)
def create(
    ctx: typer.Context,
    name: KeyName,
    access: Annotated[
        Literal["read", "write", "admin"], choices(metavar="LEVEL", help_text="read, write or admin.")
    ] = "read",
    on: Annotated[
        list[str] | None,
        typer.Option(metavar="COLLECTION", help="Where it works; '*' for all. May be repeated. Default: --collection."),
    ] = None,
    calls_per_minute: Annotated[
        int | None, number("Its rate limit, if not the server's default. At most your own key's.")
    ] = None,
) -> None:
    """Make a key, and print its secret this once."""
    session = session_of(ctx)
    client = session.connect(create=True)
    response = client.create_key(name, access, collections=on or (), calls_per_minute=calls_per_minute or 0)
    session.report(response, response.secret)
    if not session.as_json:
        output.note(f'Key "{name}" has {access} access to {", ".join(response.key.collections)}. It is shown only now.')


@keys.command("list", cls=Command)
def list_keys(ctx: typer.Context) -> None:
    """List keys, without their secrets."""
    session = session_of(ctx)
    session.show_all(session.connect(needs_data=False).keys(), if_empty="No keys.")


@keys.command(cls=Command)
def revoke(ctx: typer.Context, name: KeyName) -> None:
    """End a key for good."""
    session = session_of(ctx)
    session.report(session.connect(needs_data=False).revoke_key(name), f'Revoked key "{name}".')
