"""Holding a statement, a draft or a batch of statements against the collection."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cocite_cli import output
from cocite_cli.batches import read_rows, read_text, run_rows
from cocite_cli.commands.options import AsOf, Filter, K, batch_of, one_of
from cocite_cli.output import Failure
from cocite_cli.session import session_of


def corroborate(
    ctx: typer.Context,
    statement: Annotated[str | None, typer.Argument(metavar="STATEMENT")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="A draft of your own, to check sentence by sentence.")
    ] = None,
    batch: Annotated[Path | None, batch_of("{id, statement, filter}")] = None,
    k: K = 10,
    terms: Filter = "",
    as_of: AsOf = "",
) -> None:
    """Find the sources that support a statement, and those that contradict it."""
    one_of(ctx, STATEMENT=statement, file=file, batch=batch)
    if statement is not None and not statement.strip():
        raise Failure("statement: is empty")
    session, rows, draft = session_of(ctx), read_rows(batch) if batch else [], read_text(file) if file else ""
    client = session.connect()
    check = partial(client.corroborate, k=k, as_of=as_of)
    if statement is not None:
        session.show(check(statement, filter=terms))
    elif file:
        from cocite_cli.views.answers import mark_of

        marks = Counter[str]()
        for sentence in client.corroborate_draft(draft, k=k, filter=terms, as_of=as_of):
            session.show(sentence)
            for note in sentence.corroboration.notes:
                session.note_once(note)
            marks[mark_of(sentence.corroboration)[0].lower()] += 1
        output.note("; ".join(f"{mark}: {count}" for mark, count in marks.most_common()).capitalize() + ".")
    else:
        checked = run_rows(
            rows, lambda row: (row.text("statement"), row.filter_within(terms)), lambda s: check(s[0], filter=s[1])
        )
        session.show_batch(checked)
