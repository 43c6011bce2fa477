"""Asking, searching and checking."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cocite_cli import output
from cocite_cli.batches import read_rows, run_rows
from cocite_cli.commands.options import (
    AsOf,
    Filter,
    InputFile,
    Instructions,
    K,
    Language,
    MinTier,
    ask_options,
    batch_of,
    one_of,
)
from cocite_cli.output import Failure
from cocite_cli.session import session_of

if TYPE_CHECKING:
    from cocite.v1.gateway_pb2 import AskResponse


def ask(
    ctx: typer.Context,
    question: Annotated[str | None, typer.Argument(metavar="QUESTION")] = None,
    batch: Annotated[Path | None, batch_of("{id, question, filter}")] = None,
    k: K = 10,
    language: Language = "",
    terms: Filter = "",
    min_tier: MinTier = None,
    as_of: AsOf = "",
    instructions: Instructions = "",
    quick: Annotated[bool, typer.Option("--quick", help="Do not corroborate an answer from facts.")] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Show how the answer was reached.")] = False,
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="Show a language model's prompt.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the answer there: as JSON, to a .json or .jsonl.")
    ] = None,
) -> None:
    """Answer a question, with citations."""
    one_of(ctx, QUESTION=question, batch=batch)
    if question is not None and not question.strip():
        raise Failure("question: is empty")
    if save and (save.is_dir() or not save.parent.is_dir()):
        raise Failure(f"{save}: cannot be written: " + ("it is a folder" if save.is_dir() else "no such folder"))
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    client = session.connect()

    def answer(asked: tuple[str, str]) -> AskResponse:
        narrowed = ask_options(k, language, asked[1], min_tier, as_of, instructions)
        return client.ask(asked[0], quick=quick, include_trace=trace, include_prompt=show_prompt, **narrowed)

    answers = run_rows(rows, lambda row: (row.text("question"), row.filter_within(terms)), answer)
    results = ((row.id, response) for row, response in answers)
    for number, (row_id, response) in enumerate([(None, answer((question, terms)))] if question else results):
        session.show(response, row_id=row_id)
        if save:
            _save(save, response, row_id, append=number > 0)


def _save(path: Path, response: AskResponse, row_id: object, *, append: bool) -> None:
    if path.suffix.lower() in (".json", ".jsonl"):
        text = output.as_json(({} if row_id is None else {"id": row_id}) | output.as_dict(response))
    else:
        text = output.harmless(f"{response.question}\n\n{response.formatted or response.answer}\n")
    with path.open("a" if append else "w", encoding="utf-8") as file:
        print(text, file=file)


def search(
    ctx: typer.Context,
    query: Annotated[str | None, typer.Argument(metavar="QUERY")] = None,
    batch: Annotated[Path | None, batch_of("{id, question, filter}")] = None,
    k: K = 10,
    terms: Filter = "",
) -> None:
    """Find the passages and documents that best match a query."""
    one_of(ctx, QUERY=query, batch=batch)
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    find = partial(session.connect().search, k=k)
    if query is not None:
        session.show(find(query, filter=terms))
    found = run_rows(
        rows, lambda row: (row.text("question", "query"), row.filter_within(terms)), lambda q: find(q[0], filter=q[1])
    )
    session.show_batch(found)


def check(
    ctx: typer.Context,
    pair: Annotated[tuple[str, str] | None, typer.Argument(metavar="CLAIM EVIDENCE")] = None,
    batch: Annotated[Path | None, batch_of("{id, claim, evidence}")] = None,
) -> None:
    """Say whether evidence supports a claim."""
    one_of(ctx, CLAIM_EVIDENCE=pair, batch=batch)
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    client = session.connect(needs_data=False)
    if pair:
        session.show(client.check(*pair))
    checks = run_rows(rows, lambda row: (row.text("claim"), row.text("evidence")), lambda texts: client.check(*texts))
    session.show_batch(checks)


def eval_(
    ctx: typer.Context,
    file: InputFile,
    k: K = 10,
    language: Language = "",
    terms: Filter = "",
    details: Annotated[bool, typer.Option("--details", help="Also print the scores of every question.")] = False,
) -> None:
    """Score the answers to questions of your own.

    FILE is JSON Lines. Each line has a "question" and its right "answers", which are an empty list if the documents
    hold none. It may also have "points" that a complete answer mentions, the ids of the "documents" that hold it,
    the questions that it comes "after", and a "kind". Each kind is scored apart.
    """
    from cocite_cli.evaluation import run

    run.evaluate(session_of(ctx), read_rows(file), k=k, language=language, terms=terms, details=details)
