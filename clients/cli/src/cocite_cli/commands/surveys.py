"""Questions about a whole collection."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cocite_cli import output
from cocite_cli.commands.options import Filter, number
from cocite_cli.output import Failure, count
from cocite_cli.progress import progress
from cocite_cli.session import session_of

if TYPE_CHECKING:
    from cocite.v1.survey_pb2 import GridRow, SurveyProgress

MaxTokens = Annotated[int | None, number("Keep a language model to so many tokens.", "--max-tokens")]


def disputes(
    ctx: typer.Context,
    topic: Annotated[str | None, typer.Argument(metavar="TOPIC", help="Only disputes about this.")] = None,
    terms: Filter = "",
    settled: Annotated[bool, typer.Option("--settled", help="Also those that a person has settled.")] = False,
    max_tokens: MaxTokens = None,
) -> None:
    """Find where the sources disagree, the surest first."""
    if topic is not None and not topic.strip():
        raise Failure("topic: is empty")
    session = session_of(ctx)
    client = session.connect()
    with _watched("Comparing documents") as report:
        found = list(
            client.disputes(
                topic or "", include_settled=settled, filter=terms, max_tokens=max_tokens or 0, progress=report
            )
        )
    session.show_all(found, if_empty="No disagreement was found" + (" on that topic." if topic else "."))


def changes(
    ctx: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="A document's id, from `cocite documents`.")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    terms: Filter = "",
) -> None:
    """Show what two documents say differently."""
    session = session_of(ctx)
    session.show_all(session.connect().changes(old, new, filter=terms), if_empty="The two say the same.")


def timeline(
    ctx: typer.Context,
    topic: Annotated[str, typer.Argument(metavar="TOPIC", help="A name, or a few words.")],
    terms: Filter = "",
    max_tokens: MaxTokens = None,
) -> None:
    """List the dated events of a topic, earliest first."""
    session = session_of(ctx)
    client = session.connect()
    with _watched("Sorting events") as report:
        events = list(client.timeline(topic, filter=terms, max_tokens=max_tokens or 0, progress=report))
    session.show_all(events, if_empty="No dated event was found on that topic.")


def grid(
    ctx: typer.Context,
    questions: Annotated[list[str], typer.Argument(metavar="QUESTION...")],
    terms: Filter = "",
    csv: Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Also write it there, as CSV.")] = None,
    xlsx: Annotated[Path | None, typer.Option("--xlsx", metavar="FILE", help="Or as an Excel workbook.")] = None,
    max_tokens: MaxTokens = None,
) -> None:
    """Ask the same questions of every document."""
    for path in (csv, xlsx):
        if path and (path.is_dir() or not path.parent.is_dir()):
            raise Failure(f"{path}: cannot be written: " + ("it is a folder" if path.is_dir() else "no such folder"))
    session, rows = session_of(ctx), list["GridRow"]()
    client = session.connect()
    try:
        with _watched("Filling cells") as report:
            for row in client.grid(dict.fromkeys(questions), filter=terms, max_tokens=max_tokens or 0, progress=report):
                rows.append(row)
    except BaseException:
        if rows:  # They may have been paid for.
            output.note(f"Stopped after {count(len(rows), 'row')}.")
        raise
    finally:
        if rows:
            from cocite import grids

            for path, content_of in ((csv, grids.as_csv), (xlsx, grids.as_xlsx)):
                if path:
                    path.write_bytes(content_of(rows))
            session.show_all(rows, if_empty="")
    if not rows:
        output.note("No document is within the filter." if terms else "The collection has no documents.")
    if failed := [(row, cell) for row in rows for cell in row.cells if cell.error]:
        row, cell = failed[0]
        raise Failure(f"{count(len(failed), 'cell')} could not be filled; that of {row.document_id}: {cell.error}")


def mentions(
    ctx: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="A phrase or a name.")],
    terms: Filter = "",
) -> None:
    """List every place where a phrase stands."""
    session = session_of(ctx)
    with _watched("") as report:
        found = session.connect().mentions(" ".join(words), filter=terms, progress=report)
        session.show_all(found, if_empty="No document has that phrase.")


@contextmanager
def _watched(title: str) -> Iterator[Callable[[SurveyProgress], None]]:
    """Shows a survey's progress, what it will cost and has cost, and each thing that it had to do without."""
    told: set[str] = set()
    pages: list[SurveyProgress] = []

    def report(page: SurveyProgress) -> None:
        if page.estimated_tokens and not pages:
            output.note(f"This will take about {page.estimated_tokens:,} tokens. The cap is {page.max_tokens:,}.")
        pages[:] = [page]
        for line in (*page.notes, *(f"Did without {loss.missing}: {loss.reason}" for loss in page.degraded)):
            if line not in told:
                told.add(line)
                output.note(line)
        bars.show(title, page.done, page.total)

    try:
        with progress(title, hidden=not title) as bars:
            yield report
    finally:
        if pages and pages[0].used_tokens:
            output.note(f"The language model used {pages[0].used_tokens:,} tokens.")
