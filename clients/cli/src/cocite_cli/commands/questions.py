"""Asking, searching and checking."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cocite.errors import DeadlineExceeded, InvalidArgument, Overloaded, RateLimited, Unavailable
from cocite_cli import output
from cocite_cli.batches import read_rows, run_rows
from cocite_cli.commands.options import AsOf, Filter, InputFile, K, Language, MinTier, batch, one_of
from cocite_cli.output import Failure
from cocite_cli.session import session_of

if TYPE_CHECKING:
    from cocite.v1.gateway_pb2 import AskResponse

Instructions = Annotated[str, typer.Option(metavar="TEXT", help="Added to a language model's instructions.")]

_TURNS_REMEMBERED = 20


def ask(
    ctx: typer.Context,
    question: Annotated[str | None, typer.Argument(metavar="QUESTION")] = None,
    batch: Annotated[Path | None, batch("{id, question}")] = None,
    k: K = 10,
    language: Language = "en",
    terms: Filter = "",
    min_tier: MinTier = None,
    as_of: AsOf = "",
    instructions: Instructions = "",
    trace: Annotated[bool, typer.Option("--trace", help="Show how the answer was reached.")] = False,
    show_prompt: Annotated[bool, typer.Option("--show-prompt", help="Show a language model's prompt.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the answer to a file: JSON if its name says so.")
    ] = None,
) -> None:
    """Answer a question, with citations."""
    one_of(ctx, QUESTION=question, batch=batch)
    if question is not None and not question.strip():
        raise Failure("question: is empty")
    if save and (save.is_dir() or not save.parent.is_dir()):
        raise Failure(f"{save}: cannot be written: " + ("it is a folder" if save.is_dir() else "no such folder"))
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    answer = partial(
        session.connect().ask,
        k=k,
        language=language,
        filter=terms,
        min_tier=min_tier,
        as_of=as_of,
        instructions=instructions,
        include_trace=trace,
        include_prompt=show_prompt,
    )
    results = ((row.id, response) for row, response in run_rows(rows, lambda row: row.text("question"), answer))
    for number, (row_id, response) in enumerate([(None, answer(question))] if question else results):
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


def chat(
    ctx: typer.Context,
    k: K = 10,
    language: Language = "en",
    terms: Filter = "",
    min_tier: MinTier = None,
    as_of: AsOf = "",
    instructions: Instructions = "",
) -> None:
    """Ask one question after another, with follow-ups.

    A question may lean on the last, as in "And where was she born?". /new forgets the conversation; /quit or
    Ctrl-D ends it.
    """
    from cocite_cli.views.answers import show_stream

    session = session_of(ctx)
    stream = partial(
        session.connect().ask_stream,
        k=k,
        language=language,
        filter=terms,
        min_tier=min_tier,
        as_of=as_of,
        instructions=instructions,
    )
    interactive = sys.stdin.isatty()
    if interactive:
        output.note("Ask a question. /new starts again, and /quit leaves.")
    history: list[AskResponse] = []
    failed = False
    while (question := _next_line(interactive)) not in (None, "/quit", "/exit"):
        if question == "/new":
            history.clear()
        elif question:
            try:
                updates = stream(question, history=history[-_TURNS_REMEMBERED:])
                if session.as_json:
                    history.append(list(updates)[-1].response)
                    session.show(history[-1])
                else:
                    history.append(show_stream(question, updates))
            except (InvalidArgument, DeadlineExceeded, Overloaded, RateLimited, Unavailable) as error:
                output.complain(str(error))  # The next question may fare better.
                failed = True
    if failed and not interactive:
        raise typer.Exit(1)


def _next_line(interactive: bool) -> str | None:
    if interactive and sys.platform != "win32":
        import readline  # noqa: F401  # Importing it gives `input` editing and history.
    try:
        return input("> " if interactive and sys.stdout.isatty() else "").strip()
    except EOFError:
        return None


def search(
    ctx: typer.Context,
    query: Annotated[str | None, typer.Argument(metavar="QUERY")] = None,
    batch: Annotated[Path | None, batch("{id, question}")] = None,
    k: K = 10,
    terms: Filter = "",
) -> None:
    """Find the passages and documents that best match a query."""
    one_of(ctx, QUERY=query, batch=batch)
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    find = partial(session.connect().search, k=k, filter=terms)
    if query is not None:
        session.show(find(query))
    for row, response in run_rows(rows, lambda row: row.text("question", "query"), find):
        session.show(response, row_id=row.id)


def check(
    ctx: typer.Context,
    pair: Annotated[tuple[str, str] | None, typer.Argument(metavar="CLAIM EVIDENCE")] = None,
    batch: Annotated[Path | None, batch("{id, claim, evidence}")] = None,
) -> None:
    """Say whether evidence supports a claim."""
    one_of(ctx, CLAIM_EVIDENCE=pair, batch=batch)
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    client = session.connect(needs_data=False)
    if pair:
        session.show(client.check(*pair))
    for row, result in run_rows(
        rows, lambda row: (row.text("claim"), row.text("evidence")), lambda p: client.check(*p)
    ):
        session.show(result, row_id=row.id)


def eval_(
    ctx: typer.Context,
    file: InputFile,
    k: K = 10,
    language: Language = "en",
    terms: Filter = "",
    details: Annotated[bool, typer.Option("--details", help="Also print the scores of every question.")] = False,
) -> None:
    """Score the answers to questions of your own.

    FILE is JSON Lines. Each line has a "question" and its right "answers", which are an empty list if the documents
    hold none. It may also have "points" that a complete answer mentions, and the ids of the "documents" that hold it.
    """
    from cocite_cli.evaluation import run

    run.evaluate(session_of(ctx), read_rows(file), k=k, language=language, terms=terms, details=details)
