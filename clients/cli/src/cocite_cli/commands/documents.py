"""Adding documents, following their progress, and removing them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cocite.errors import InvalidArgument
from cocite.files import find_documents
from cocite_cli import output
from cocite_cli.batches import in_order
from cocite_cli.commands.options import NoWait, choices
from cocite_cli.grammar import Command
from cocite_cli.output import Failure, count
from cocite_cli.pacing import Pacer
from cocite_cli.progress import progress, settle
from cocite_cli.session import Session, session_of

if TYPE_CHECKING:
    from cocite import Client
    from cocite.v1.gateway_pb2 import Document

group = typer.Typer(name="documents", rich_markup_mode=None)

StateName = Literal["queued", "indexing", "ready", "failed", "removing"]
Ids = Annotated[list[str] | None, typer.Argument(metavar="ID...")]

_IDS_IN_A_CALL = 1000


def add(
    ctx: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...")],
    document_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="The id, for a single file.")] = None,
    date: Annotated[str | None, typer.Option(metavar="DATE", help="When they were written.")] = None,
    origin: Annotated[
        str | None, typer.Option(metavar="NAME", help="Documents with one origin count as one witness.")
    ] = None,
    tag: Annotated[list[str] | None, typer.Option(metavar="TAG", help="A tag to filter on. May be repeated.")] = None,
    meta: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A title, author, url or field of your own. May be repeated."),
    ] = None,
    no_wait: NoWait = False,
) -> None:
    """Add files and folders, or replace what they were before.

    A document's id is its path below the folder given, else its file name. A *.jsonl file holds a document a line:
    id, text, and perhaps title, date, origin and other metadata. A file that cannot be read fails alone.
    """
    session = session_of(ctx)
    metadata = _pairs(ctx, meta or []) | {n: v for n, v in {"date": date, "origin": origin, "tags": tag}.items() if v}
    own_folder = session.data.resolve() if session.data else None
    files = {name: path for name, path in find_documents(*paths).items() if own_folder not in path.resolve().parents}
    if not files:
        raise Failure(f"{paths[0]}: holds only cocite's own data")
    if document_id is not None:
        if len(files) != 1:
            ctx.fail("--id needs a single file.")
        files = dict.fromkeys([document_id], *files.values())

    client = session.connect(create=True)
    stored: list[str] = []
    refused: dict[str, str] = {}

    def send(name: str) -> list[str]:
        return client.add_file(name, files[name], metadata=metadata, wait=False)

    with progress() as bars, in_order(send, files) as uploads:
        for done, (name, upload) in enumerate(zip(files, uploads, strict=True), 1):
            try:
                stored += upload.result()
            except InvalidArgument as error:
                refused[name] = str(error)
            except OSError as error:
                refused[name] = (error.strerror or str(error)).lower()
            bars.show("Sending files", done, len(files))
    if len(refused) == len(files) > 1 and len(set(refused.values())) == 1:
        raise Failure(refused.popitem()[1])  # The fault is in an option, not in the files.
    causes = [_about(name, cause) for name, cause in refused.items()]
    _report(session, client, list(dict.fromkeys(stored)), causes, wait=not no_wait)


def _pairs(ctx: typer.Context, words: list[str]) -> dict[str, Any]:
    pairs = [word.partition("=") for word in words]
    if not all(name and sign for name, sign, _ in pairs) or any(name == "extra" for name, *_ in pairs):
        ctx.fail('--meta takes NAME=VALUE, with any name but "extra".')
    return {name: value for name, _, value in pairs}


def _about(name: str, cause: str) -> str:
    return cause if cause.startswith(name) else f"{name}: {cause}"


def _report(session: Session, client: Client, ids: Sequence[str], refused: Sequence[str], *, wait: bool) -> None:
    """Reports how these documents fared, and fails if any did."""
    from cocite.v1.gateway_pb2 import DOCUMENT_STATE_FAILED

    if wait and ids:
        settle(client)
    found = list(_documents(client, ids))
    good = [document for document in found if document.state != DOCUMENT_STATE_FAILED]
    if session.as_json:
        session.show_all(found, if_empty="")
    elif good and wait:
        passages = sum(document.passage_count for document in good)
        print(f"{count(len(good), 'document')} ready, with {count(passages, 'passage')}.")
    elif good:
        print(f"{count(len(good), 'document')} stored. `cocite documents watch` waits until all are ready.")
    for document in good:
        if document.warning:
            output.note(f"Warning: {_about(document.id, document.warning)}")
    causes = [*refused, *(_about(d.id, d.error) for d in found if d.state == DOCUMENT_STATE_FAILED)]
    for cause in causes:
        output.complain(cause)
    if causes:
        raise typer.Exit(1)


def _documents(client: Client, ids: Sequence[str]) -> Iterator[Document]:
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
    """List, watch and retry documents."""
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
    _report(session, client, [document.id for document in client.documents()], [], wait=True)


@group.command(cls=Command)
def retry(ctx: typer.Context, ids: Ids = None, no_wait: NoWait = False) -> None:
    """Read these failed documents again, or all of them."""
    session = session_of(ctx)
    client = session.connect()
    if queued := client.retry(*ids or (), wait=False):
        _report(session, client, queued, [], wait=not no_wait)
    else:
        output.note("Nothing to retry.")
