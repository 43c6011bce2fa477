"""Looking at facts and their sources."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from cocite_cli import output
from cocite_cli.batches import read_rows, run_rows
from cocite_cli.commands.options import FactId, NoWait, Statement, TierName, batch_of, choices, number, one_of
from cocite_cli.output import Failure
from cocite_cli.progress import settle
from cocite_cli.session import session_of

StatusName = Literal["accepted", "disputed", "overruled", "superseded"]


def facts(
    ctx: typer.Context,
    subject: Annotated[str, typer.Option(metavar="NAME", help="Only facts with this subject, or its alias.")] = "",
    query: Annotated[
        str, typer.Option(metavar="WORDS", help="Only those with these words in a name or the relation.")
    ] = "",
    tier: Annotated[TierName | None, choices(metavar="TIER", help_text="Only bronze, silver or gold.")] = None,
    status: Annotated[
        StatusName | None, choices(metavar="STATUS", help_text="Only accepted, disputed, overruled or superseded.")
    ] = None,
    limit: Annotated[int | None, number("At most so many.")] = None,
) -> None:
    """List facts with their tier, status and confidence."""
    session = session_of(ctx)
    found = session.connect().facts(subject=subject, query=query, tier=tier, status=status, on_note=session.note_once)
    session.show_all(islice(found, limit), if_empty="No facts.")


def explain(ctx: typer.Context, fact_id: FactId) -> None:
    """Show why a fact has its tier and status, quote by quote."""
    session = session_of(ctx)
    session.show(session.connect().explain(fact_id))


def similar(
    ctx: typer.Context,
    statement: Statement,
    threshold: Annotated[float, typer.Option(min=0, max=1, metavar="X", help="How alike they must be.")] = 0.8,
    limit: Annotated[int, number("At most so many.")] = 10,
) -> None:
    """Find the facts most like a statement."""
    session = session_of(ctx)
    matches = session.connect().similar(statement, threshold=threshold, limit=limit)
    session.show_all(matches, if_empty="No fact is that similar.")


def compare(
    ctx: typer.Context,
    words: Annotated[
        tuple[str, str, str, str, str, str] | None,
        typer.Argument(metavar="A B", help="Two statements, each as SUBJECT PREDICATE OBJECT."),
    ] = None,
    batch: Annotated[Path | None, batch_of("{id, a, b}, each {subject, predicate, object}")] = None,
) -> None:
    """Say whether two statements agree, conflict or can both hold."""
    one_of(ctx, A_B=words, batch=batch)
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    client = session.connect(needs_data=False)
    if words:
        session.show(client.compare(words[:3], words[3:]))
    results = run_rows(rows, lambda row: (row.triplet("a"), row.triplet("b")), lambda pair: client.compare(*pair))
    session.show_batch(results)


def sources(
    ctx: typer.Context,
    ids: Annotated[list[str] | None, typer.Argument(metavar="ID...")] = None,
    origin: Annotated[
        str | None, typer.Option(metavar="NAME", help='Count them as this one witness. "" clears it.')
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="DATE", help='The time of their claims that give none. "" clears it.')
    ] = None,
    trust: Annotated[float | None, typer.Option(min=0, max=1, metavar="X", help="Trust them this much.")] = None,
    learn_trust: Annotated[bool, typer.Option("--learn-trust", help="Go back to the trust that is learned.")] = False,
    no_wait: NoWait = False,
) -> None:
    """List sources, or set their origin, date and trust."""
    changes = origin is not None or date is not None or trust is not None or learn_trust
    if changes and not ids:
        ctx.fail("Name the sources to change.")
    if trust is not None and learn_trust:
        ctx.fail("Give --trust or --learn-trust, not both.")
    session = session_of(ctx)
    client = session.connect()
    if ids:
        # Checked first, so that a mistyped id changes none of the others.
        known = {source.id for source in client.sources(*ids)}
        if unknown := [name for name in ids if name not in known]:
            raise Failure(f'no source "{unknown[0]}" in collection "{session.collection}"; see `cocite sources`')
    if ids and changes:
        for source in ids:
            client.update_source(source, origin=origin, date=date, trust="learned" if learn_trust else trust)
        if not no_wait:
            settle(client)
    session.show_all(client.sources(*ids or ()), if_empty="No sources.")
    for changed in client.sources(*ids) if ids and origin is not None else ():
        if origin and origin != changed.id and changed.origin_source_count == 1:
            output.note(f'No other source has the id or origin "{origin}", so it joins "{changed.id}" to none.')
        if changed.tied_copy_count:
            output.note(f'"{changed.id}" stays one witness with its copies, until they are given origins too.')
        if not origin and changed.origin_source_count > 1:
            output.note(f'"{changed.id}" is still one witness with others. To part it, give its own id as its origin.')


def stats(ctx: typer.Context) -> None:
    """Count sources, origins, facts by tier, and open conflicts."""
    session = session_of(ctx)
    session.show(session.connect().stats())
