"""Reviewing conflicts, and moving facts between tiers."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cocite.errors import NotFound
from cocite_cli.batches import read_rows, run_rows
from cocite_cli.commands.options import FactId, NoWait, Replaces, batch_of, choices, one_of
from cocite_cli.progress import settle
from cocite_cli.session import session_of

if TYPE_CHECKING:
    from google.protobuf.message import Message

_FACT_ID = re.compile(r"[0-9a-f]{16}")

StateName = Literal["unresolved", "flagged", "resolved"]
StrategyName = Literal["confidence", "sources", "recency", "manual"]
OptionalStatement = Annotated[tuple[str, str, str] | None, typer.Argument(metavar="SUBJECT PREDICATE OBJECT")]


def conflicts(
    ctx: typer.Context,
    statement: OptionalStatement = None,
    only_open: Annotated[bool, typer.Option("--open", help="Only the review queue: unresolved and flagged.")] = False,
    state: Annotated[
        StateName | None, choices(metavar="STATE", help_text="Only unresolved, flagged or resolved.")
    ] = None,
) -> None:
    """List conflicts, or those that a statement would have."""
    if sum(map(bool, (statement, only_open, state))) > 1:
        ctx.fail("Give at most one of a statement, --open and --state.")
    session = session_of(ctx)
    client = session.connect()
    states = ["unresolved", "flagged"] if only_open else [state] if state else []
    found = client.detect_conflicts(statement) if statement else client.conflicts(*states, on_note=session.note_once)
    session.show_all(found, if_empty="No conflicts.")


def resolve(
    ctx: typer.Context,
    conflict_id: Annotated[
        str, typer.Argument(metavar="CONFLICT", help="Its id, from `cocite conflicts` or `cocite disputes`.")
    ],
    keep: Annotated[
        str | None, typer.Option(metavar="FACT|VALUE", help="Keep this one, and overrule its rivals.")
    ] = None,
    keep_all: Annotated[bool, typer.Option("--keep-all", help="They can all be true.")] = False,
    strategy: Annotated[
        StrategyName | None,
        choices(metavar="NAME", help_text="Decide by confidence, sources or recency; manual flags it for review."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back an earlier decision.")] = False,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.")] = "",
    replaces: Replaces = None,
    topic: Annotated[str, typer.Option(metavar="WORDS", help="That the dispute was listed with.")] = "",
    terms: Annotated[str, typer.Option("--filter", metavar="TERMS", help="That the dispute was listed with.")] = "",
    no_wait: NoWait = False,
) -> None:
    """Decide a conflict or a dispute, or undo the decision."""
    one_of(ctx, keep=keep, keep_all=keep_all, strategy=strategy, undo=undo)
    session = session_of(ctx)
    client = session.connect()
    choice: dict[str, Any] = {
        "keep": keep,
        "keep_all": keep_all,
        "undo": undo,
        "reasoning": reason,
        "replaces": replaces,
    }
    decided: Message | None = None
    if keep is None or _FACT_ID.fullmatch(keep):
        try:
            decided = client.resolve_conflict(conflict_id, strategy=strategy, wait=not no_wait, **choice)
        except NotFound:
            if strategy or keep:  # Only a stored conflict has facts and strategies.
                raise
    decided = decided or client.resolve_dispute(conflict_id, topic=topic, filter=terms, **choice)
    if not no_wait:
        settle(client)
    session.show(decided)


def verify(
    ctx: typer.Context,
    fact_id: FactId,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="Who confirms it.")],
    no_wait: NoWait = False,
) -> None:
    """Record that one more source states a fact."""
    session = session_of(ctx)
    client = session.connect()
    response = client.verify(fact_id, source)
    if not no_wait:
        settle(client)
    session.show(response)


def promote(
    ctx: typer.Context, fact_ids: Annotated[list[str] | None, typer.Argument(metavar="FACT...")] = None
) -> None:
    """Give facts the tier that they qualify for.

    Every write does this by itself. For one fact, it also says what the next tier needs; for none, it goes through all.
    """
    session = session_of(ctx)
    client = session.connect()
    fact_ids = fact_ids or []
    session.show(client.promote(fact_ids[0]) if len(fact_ids) == 1 else client.promote_all(*fact_ids))


def judge(
    ctx: typer.Context,
    statement: OptionalStatement = None,
    batch: Annotated[Path | None, batch_of("{id, subject, predicate, object}")] = None,
) -> None:
    """Judge a statement against the collection's axioms."""
    one_of(ctx, SUBJECT_PREDICATE_OBJECT=statement, batch=batch)
    session, rows = session_of(ctx), read_rows(batch) if batch else []
    client = session.connect()
    if statement:
        session.show(client.judge(statement))
    session.show_batch(run_rows(rows, lambda row: row.triplet(), client.judge))
