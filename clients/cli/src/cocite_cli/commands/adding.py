"""Adding files, and keeping a collection in step with a folder."""

from __future__ import annotations

import dataclasses
import time
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cocite.errors import FailedPrecondition, InvalidArgument, Overloaded, Unavailable
from cocite.files import Folder, cause_of, is_in_a_bucket, look_at
from cocite_cli import output
from cocite_cli.batches import CALLS_AT_ONCE, in_order
from cocite_cli.commands.documents import about, documents_among, report, warn_about
from cocite_cli.commands.options import NoWait
from cocite_cli.output import Failure, count
from cocite_cli.pacing import Pacer
from cocite_cli.progress import progress, settle
from cocite_cli.session import Session, session_of

if TYPE_CHECKING:
    from cocite import Client
    from cocite.changes import Change

Date = Annotated[str | None, typer.Option(metavar="DATE", help="When they were written.")]
Origin = Annotated[str | None, typer.Option(metavar="NAME", help="Documents with one origin count as one witness.")]
Tags = Annotated[list[str] | None, typer.Option(metavar="TAG", help="A tag to filter on. May be repeated.")]
Meta = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="A title, author, url or field of your own. May be repeated."),
]

_MOST_NAMED = 10
_OF_RECORDS = (".jsonl", ".ndjson", ".gz", ".zip")
_SECONDS_BETWEEN_LOOKS = 1.0
_SECONDS_BETWEEN_LOOKS_AT_A_BUCKET = 30.0  # Each listing is charged for.
_SECONDS_AFTER_AN_OUTAGE = 10.0
_MOST_RESTLESS_LOOKS = 30


def add(
    ctx: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...")],
    document_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="The id, for a single file.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace another file's document with this id.")] = False,
    date: Date = None,
    origin: Origin = None,
    tag: Tags = None,
    meta: Meta = None,
    no_wait: NoWait = False,
) -> None:
    """Add files and folders, or replace what they were before.

    A document's id is its path below the folder given, else its file name. If another file has that id, both are
    kept. A *.jsonl file holds a document a line: id, text, and perhaps title, date, origin and other metadata. A file
    that cannot be read fails alone.
    """
    session = session_of(ctx)
    metadata = _metadata(ctx, meta, date=date, origin=origin, tags=tag)
    folders = [look_at(path, leaving_out=session.data) for path in paths]
    for path, folder in zip(paths, folders, strict=True):
        if session.data and session.data.resolve().as_posix() == folder.location:
            raise Failure(f"{path}: holds only cocite's own data")
        folder.require_files(path)
    if document_id is not None:
        if len(folders) != 1 or len(folders[0].files) != 1:
            ctx.fail("--id needs a single file.")
        folders[0].files[0] = dataclasses.replace(folders[0].files[0], id=document_id)

    client = session.connect(create=True)
    changes = Pacer().run(client.folder_changes, *folders)
    wanted = [change for change in changes if change.action != "gone"]
    sent: list[Change] = []
    refused: dict[str, str] = {}

    def send(change: Change) -> Change:
        return client.send(change, metadata=metadata, replace=replace)

    # Which of two files gets an id that both ask for must not depend on a race.
    may_clash = len(folders) > 1 or sum(change.location.lower().endswith(_OF_RECORDS) for change in wanted) > 1
    with progress() as bars, in_order(send, wanted, 1 if may_clash else CALLS_AT_ONCE) as uploads:
        for done, (change, upload) in enumerate(zip(wanted, uploads, strict=True), 1):
            try:
                sent.append(upload.result())
            except (InvalidArgument, OSError) as error:
                refused[_name(change)] = cause_of(error) if isinstance(error, OSError) else str(error)
            bars.show("Sending files", done, len(wanted))
    if len(refused) == len(wanted) > 1 and len(set(refused.values())) == 1:
        raise Failure(refused.popitem()[1])  # The fault is in an option, not in the files.
    _say_what_was_kept_beside(sent, "`cocite add --replace` replaces the other instead.")
    ids = dict.fromkeys(each for change in sent for each in change.ids)
    former = (
        each.id for change in (*sent, *changes) if change.ids or change.action == "gone" for each in change.before
    )
    if not (replace or document_id) and (left := [each for each in dict.fromkeys(former) if each not in ids]):
        listed = ", ".join(left[:_MOST_NAMED]) + (", ..." if len(left) > _MOST_NAMED else "")
        output.note(f"Gone from the files, but still in the collection: {listed}. `cocite sync` removes what has gone.")
    report(session, client, list(ids), [about(name, cause) for name, cause in refused.items()], wait=not no_wait)


def sync(
    ctx: typer.Context,
    folder: Annotated[str, typer.Argument(metavar="FOLDER")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Go on, and follow each change until Ctrl-C.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Remove the documents of a folder that is missing, unreadable or empty.")
    ] = False,
    date: Date = None,
    origin: Origin = None,
    tag: Tags = None,
    meta: Meta = None,
    no_wait: NoWait = False,
) -> None:
    """Make the documents from a folder equal to it: new, changed, renamed and deleted.

    FOLDER may be an s3:// or gs:// URL. Documents from elsewhere are left alone. Metadata is given to the files that
    are sent; without any, a file keeps what it had.
    """
    session = session_of(ctx)
    if watch and (dry_run or force):
        ctx.fail("--watch goes with neither --dry-run nor --force.")
    metadata = _metadata(ctx, meta, date=date, origin=origin, tags=tag)
    found = look_at(folder, leaving_out=session.data)
    client = session.connect(create=bool(found.files) and not dry_run, needs_data=False)
    run = _Sync(session, client, metadata, dry_run, force, wait=not no_wait)
    if watch:
        _watch(run, folder, found)
    elif not run.once(found):
        raise typer.Exit(1)


@dataclasses.dataclass(frozen=True)
class _Sync:
    session: Session
    client: Client
    metadata: dict[str, Any]
    dry_run: bool
    force: bool
    wait: bool

    def once(self, found: Folder) -> bool:
        """Says whether every file could be read."""
        changes = self._carry_out(found)
        for change in changes:
            if change.action not in ("unchanged", "failed"):
                self._show(change)
        _say_what_was_kept_beside(changes, "")
        counts = Counter(change.action for change in changes)
        if not self.session.as_json:
            summary = ", ".join(f"{number:,} {action}" for action, number in counts.items()) or "no files"
            print(f"{'Nothing was done' if self.dry_run else 'In step'}: {summary}.", flush=True)
        causes = [about(_name(change), change.error) for change in changes if change.error]
        if changes and not self.dry_run:
            if self.wait:
                settle(self.client)
            causes += self._failures(found, {each for change in changes for each in change.ids})
        for cause in causes:
            output.complain(cause)
        return not causes

    def _carry_out(self, found: Folder) -> list[Change]:
        done: dict[str, Change] = {}
        with progress() as bars:

            def note(change: Change, number: int, total: int) -> None:
                # After a pause for the rate limit it starts again, and what was sent is then unchanged.
                if change.action != "unchanged" or change.location not in done:
                    done[change.location] = change
                if change.action != "unchanged":
                    bars.show("Sending files", number, total)

            try:
                Pacer().run(
                    self.client.sync,
                    found,
                    metadata=self.metadata,
                    dry_run=self.dry_run,
                    force=self.force,
                    progress=note,
                    wait=False,
                )
            except FailedPrecondition as error:
                raise Failure(str(error).replace("force it", "use --force")) from error
        return list(done.values())

    def _show(self, change: Change) -> None:
        ids = list(change.ids) or [each.id for each in change.before if change.action != "renamed"]
        if self.session.as_json:
            fields = {"action": change.action, "location": change.location, "moved_from": change.moved_from}
            self.session.emit(fields | {"document_ids": ids})
        else:
            former = f", from {change.moved_from}" if change.moved_from else ""
            print(output.one_line(f"{change.action.capitalize()}: {_name(change)}{former}"))

    def _failures(self, found: Folder, sent: set[str]) -> list[str]:
        """Warns of what was left out of the files that were sent. A failure is named until it is mended."""
        warn_about(documents_among(self.client, sorted(sent)))
        own = {file.location for file in found.files}
        failed = Pacer().run(lambda: list(self.client.documents(state="failed")) if own else [])
        return [about(document.id, document.error) for document in failed if document.location in own]


def _watch(run: _Sync, folder: str, found: Folder) -> None:
    """It polls, because neither a bucket nor a network drive reports its changes."""
    pause = _SECONDS_BETWEEN_LOOKS_AT_A_BUCKET if is_in_a_bucket(folder) else _SECONDS_BETWEEN_LOOKS
    run.once(found)
    synced, restless = found, 0
    while True:
        time.sleep(pause)
        before, found = found, look_at(folder, leaving_out=run.session.data)
        restless = restless + 1 if found != before else 0
        # A file that is still being written is waited for, but one that never rests must not hold up the others.
        if found == synced or restless % _MOST_RESTLESS_LOOKS:
            continue
        try:
            run.once(found)
        except Failure as error:
            output.complain(str(error))
        except (Unavailable, Overloaded) as error:
            output.complain(f"{error}; trying again")
            time.sleep(_SECONDS_AFTER_AN_OUTAGE)
            continue
        synced = found


def _name(change: Change) -> str:
    if change.file:
        return change.file.id
    return change.before[0].id if len(change.before) == 1 else change.location


def _say_what_was_kept_beside(changes: Sequence[Change], advice: str) -> None:
    pairs = [pair for change in changes for pair in sorted(change.kept_beside.items())]
    for given, wanted in pairs[:_MOST_NAMED]:
        output.note(f"Another file has the id {wanted}, so this one is kept beside it as {given}.")
    more = f"So are {count(len(pairs) - _MOST_NAMED, 'more document')}. " if len(pairs) > _MOST_NAMED else ""
    if pairs and (more or advice):
        output.note(more + advice)


def _metadata(ctx: typer.Context, words: list[str] | None, **named: object) -> dict[str, Any]:
    pairs = [word.partition("=") for word in words or ()]
    if not all(name and sign for name, sign, _ in pairs) or any(name == "extra" for name, *_ in pairs):
        ctx.fail('--meta takes NAME=VALUE, with any name but "extra".')
    return {name: value for name, _, value in pairs} | {name: value for name, value in named.items() if value}
