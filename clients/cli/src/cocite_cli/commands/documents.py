"""Following the progress of documents, and removing them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cocite_cli import output
from cocite_cli.commands.options import NoWait, choices
from cocite_cli.grammar import Command
from cocite_cli.output import count
from cocite_cli.pacing import Pacer
from cocite_cli.progress import settle
from cocite_cli.session import Session, session_of

if TYPE_CHECKING:
    from cocite import Client
    from cocite.v1.gateway_pb2 import Document

group = typer.Typer(name="documents", rich_markup_mode=None)

StateName = Literal["queued", "indexing", "ready", "failed", "removing"]
Ids = Annotated[list[str] | None, typer.Argument(metavar="ID...")]

_IDS_IN_A_CALL = 1000


def about(name: str, cause: str) -> str:
    return cause if cause.startswith(name) else f"{name}: {cause}"


def report(session: Session, client: Client, ids: Sequence[str], refused: Sequence[str], *, wait: bool) -> None:
    """Reports how these documents fared, and fails if any did."""
    from cocite.v1.gateway_pb2 import DOCUMENT_STATE_FAILED

    if wait and ids:
        settle(client)
    found = list(documents_among(client, ids))
    good = [document for document in found if document.state != DOCUMENT_STATE_FAILED]
    if session.as_json:
        session.show_all(found, if_empty="")
    elif good and wait:
        passages = sum(document.passage_count for document in good)
        print(f"{count(len(good), 'document')} ready, with {count(passages, 'passage')}.")
    elif good:
        print(f"{count(len(good), 'document')} stored. `cocite documents watch` waits until all are ready.")
    warn_about(good)
    causes = [*refused, *(about(d.id, d.error) for d in found if d.state == DOCUMENT_STATE_FAILED)]
    for cause in causes:
        output.complain(cause)
    if causes:
        raise typer.Exit(1)


def warn_about(documents: Iterable[Document]) -> None:
    """One line for each warning, however many documents have it."""
    ids: dict[str, list[str]] = {}
    for document in documents:
        if document.warning:
            ids.setdefault(document.warning, []).append(document.id)
    for warning, (first, *others) in ids.items():
        output.note(f"Warning: {about(f'{first} and {len(others):,} more' if others else first, warning)}")


def documents_among(client: Client, ids: Sequence[str]) -> Iterator[Document]:
    pacer = Pacer()
    for start in range(0, len(ids), _IDS_IN_A_CALL):
        yield from pacer.run(lambda batch: list(client.documents(*batch)), ids[start : start + _IDS_IN_A_CALL])


def remove(
    ctx: typer.Context, ids: Annotated[list[str], typer.Argument(metavar="ID...")], no_wait: NoWait = False
) -> None:
    """Remove documents, or sources of imported claims."""
    session = session_of(ctx)
    client = session.connect()
    response = client.remove(*ids, wait=False)
    if not no_wait:
        settle(client)
    session.report(response, f"Removed {ids[0] if len(set(ids)) == 1 else count(len(set(ids)), 'source')}.")


@group.callback(invoke_without_command=True)
def _list_by_default(ctx: typer.Context) -> None:
    """List, watch, retry and revert documents."""
    if not ctx.invoked_subcommand:
        list_documents(ctx)


@group.command("list", cls=Command)
def list_documents(
    ctx: typer.Context,
    ids: Ids = None,
    state: Annotated[
        StateName | None, choices(metavar="STATE", help_text="Only queued, indexing, ready, failed or removing.")
    ] = None,
) -> None:
    """List documents with their state, and why any failed."""
    session = session_of(ctx)
    session.show_all(session.connect().documents(*ids or (), state=state), if_empty="No documents.")


@group.command(cls=Command)
def watch(ctx: typer.Context) -> None:
    """Follow the work until the collection has settled. Fails if a document has."""
    session = session_of(ctx)
    client = session.connect()
    settle(client)
    report(session, client, [document.id for document in client.documents()], [], wait=True)


@group.command(cls=Command)
def retry(ctx: typer.Context, ids: Ids = None, no_wait: NoWait = False) -> None:
    """Read these failed documents again, or all of them."""
    session = session_of(ctx)
    client = session.connect()
    if queued := client.retry(*ids or (), wait=False):
        report(session, client, queued, [], wait=not no_wait)
    else:
        output.note("Nothing to retry.")


@group.command(cls=Command)
def revert(ctx: typer.Context, ids: Ids = None, no_wait: NoWait = False) -> None:
    """Discard these failed replacements, or all of them. The earlier versions stay."""
    session = session_of(ctx)
    client = session.connect()
    if reverted := client.revert(*ids or (), wait=False):
        if not no_wait:
            settle(client)
        session.show_all(documents_among(client, reverted), if_empty="")
    else:
        output.note("No replacement has failed.")
