"""Loading claims, aliases, a vocabulary and axioms from files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cocite_cli.commands.options import InputFile, NoWait, choices, require_file
from cocite_cli.output import count
from cocite_cli.progress import progress, settle
from cocite_cli.session import session_of


def import_(
    ctx: typer.Context,
    file: InputFile,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        choices(metavar="ORDER", help_text="dmy or mdy, if the file does not show how to read 03/04/2020."),
    ] = None,
    decimal_mark: Annotated[
        Literal[".", ","] | None,
        choices(metavar="MARK", help_text="A point or a comma, if the file does not show how to read 1,234."),
    ] = None,
    no_wait: NoWait = False,
) -> None:
    """Import claims from CSV or JSON Lines.

    The file may be gzipped. Each claim has a source, subject, predicate and object, and perhaps a time, confidence
    and origin. Claims add to their source, and an identical one is stored once. One bad row fails the whole file.
    """
    _import(ctx, file, "claims", "claim", no_wait, date_order=date_order or "", decimal_mark=decimal_mark or "")


def aliases(ctx: typer.Context, file: InputFile, no_wait: NoWait = False) -> None:
    """Replace the other names of entities, from CSV of name,alias."""
    _import(ctx, file, "aliases", "alias", no_wait)


def vocabulary(ctx: typer.Context, file: InputFile, no_wait: NoWait = False) -> None:
    """Replace the collection's own relations and wordings, from YAML."""
    _import(ctx, file, "vocabulary", "relation", no_wait)


def axioms(ctx: typer.Context, file: InputFile, no_wait: NoWait = False) -> None:
    """Replace the rules for Gold facts, from YAML or JSON."""
    _import(ctx, file, "axioms", "axiom", no_wait)


def _import(ctx: typer.Context, file: Path, kind: str, noun: str, no_wait: bool, **spellings: str) -> None:
    require_file(file)
    session = session_of(ctx)
    client = session.connect(create=True)
    with progress(f"Importing {kind}"):
        response = client.import_file(file, kind, wait=False, **spellings)
    if not no_wait:
        settle(client)
    skipped = f"; skipped {response.skipped:,} already there or asserting nothing" if response.skipped else ""
    session.report(response, f"Stored {count(response.stored, noun, 'aliases' if kind == 'aliases' else '')}{skipped}.")
