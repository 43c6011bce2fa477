"""Deleting a collection, its quota, and the audit log."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from cocite_cli.output import Failure
from cocite_cli.progress import progress
from cocite_cli.session import session_of


def _limit(help_text: str) -> object:
    return typer.Option(min=0, max=2**63 - 1, metavar="N", help=f"{help_text} 0 lifts the limit.")


def drop(ctx: typer.Context, name: Annotated[str, typer.Argument(metavar="COLLECTION")]) -> None:
    """Delete a collection, with all that is in it, for good."""
    session = session_of(ctx)
    with progress("Deleting"):
        response = session.connect().delete_collection(name)
    if not response.existed:
        raise Failure(f'there is no collection "{name}"')
    session.report(response, f'Deleted collection "{name}".')


def quota(
    ctx: typer.Context,
    documents: Annotated[int | None, _limit("The most documents.")] = None,
    bytes: Annotated[int | None, _limit("The most bytes of documents.")] = None,
    calls_per_minute: Annotated[int | None, _limit("The most calls, by all keys together.")] = None,
) -> None:
    """Show a collection's quota and how much it holds, or set the quota."""
    session = session_of(ctx)
    client = session.connect(create=True)
    if (documents, bytes, calls_per_minute) == (None, None, None):
        found = client.quota()
    else:
        found = client.set_quota(documents=documents, bytes=bytes, calls_per_minute=calls_per_minute)
    most_documents, most_bytes, rate = (
        f"{limit:,}" if limit else "unlimited"
        for limit in (found.max_documents, found.max_bytes, found.calls_per_minute)
    )
    held = f"Documents: {found.documents:,} of {most_documents}. Bytes: {found.bytes:,} of {most_bytes}."
    session.report(found, f"{held} Calls a minute: {rate}.")


def audit(
    ctx: typer.Context,
    whole_server: Annotated[bool, typer.Option("--all", help="Every collection, and changes of keys.")] = False,
    since: Annotated[datetime | None, typer.Option(metavar="TIME", help="In UTC, as in 2025-03-09.")] = None,
) -> None:
    """List who changed what, oldest first. --json exports it."""
    session = session_of(ctx)
    entries = session.connect().audit(whole_server=whole_server, since=since and since.replace(tzinfo=UTC))
    session.show_all(entries, if_empty="No entries. They are kept where keys are required, or with COCITE_AUDIT=true.")
