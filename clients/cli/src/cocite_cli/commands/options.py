"""Options and arguments that several subcommands take."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from cocite_cli.output import Failure

TierName = Literal["bronze", "silver", "gold"]


def choices(*names: str, help_text: str, metavar: str) -> Any:
    return typer.Option(*names, case_sensitive=False, metavar=metavar, help=help_text)


def number(help_text: str, *names: str) -> Any:
    """A positive number. The server has the real limits; this one only has to fit in a message."""

    def check(value: int | None) -> int | None:
        if value is not None and not 0 < value < 2**31:
            raise typer.BadParameter("it must be at least 1." if value < 1 else "it is too large.")
        return value

    return typer.Option(*names, callback=check, metavar="N", help=help_text)


def batch_of(shape: str) -> Any:
    return typer.Option(metavar="FILE", help=f"JSON Lines of {shape}, or - for standard input.")


Replaces = Annotated[
    str | None, typer.Option(metavar="DECISION", help="The id of the earlier decision, in order to change it.")
]
NoWait = Annotated[bool, typer.Option("--no-wait", help="Return once it is stored, before its effects have settled.")]
K = Annotated[int, number("How many chunks to retrieve.", "--k")]
Language = Annotated[str, typer.Option("--lang", metavar="CODE", help="The ISO 639 code to answer in.")]
Filter = Annotated[
    str,
    typer.Option("--filter", metavar="TERMS", help="Only some documents, as in 'tags:minutes AND NOT author:Rask'."),
]
MinTier = Annotated[
    TierName | None, choices(metavar="TIER", help_text="Only an answer of this tier or above: bronze, silver or gold.")
]
AsOf = Annotated[str, typer.Option(metavar="DATE", help="Answer as things stood then, as in 2021 or 2021-03-09.")]
FactId = Annotated[str, typer.Argument(metavar="FACT", help="Its id, from `cocite facts`.")]
InputFile = Annotated[Path, typer.Argument(metavar="FILE")]
Instructions = Annotated[str, typer.Option(metavar="TEXT", help="Added to a language model's instructions.")]
Statement = Annotated[tuple[str, str, str], typer.Argument(metavar="SUBJECT PREDICATE OBJECT")]


def ask_options(k: int, language: str, terms: str, tier: str | None, as_of: str, instructions: str) -> dict[str, Any]:
    """What `ask` and `chat` share, under the client's names."""
    narrowing = {"filter": terms, "min_tier": tier, "as_of": as_of}
    return {"k": k, "language": language, "instructions": instructions, **narrowing}


def one_of(ctx: typer.Context, **given: object) -> None:
    """Fails unless exactly one was given. A name in capitals is an argument's; any other is an option's."""
    if sum(value is not None and value is not False for value in given.values()) != 1:
        *others, last = (name.replace("_", " ") if name.isupper() else f"--{name.replace('_', '-')}" for name in given)
        ctx.fail(f"Give either {', '.join(others)} or {last}.")


def require_file(file: Path) -> None:
    """Checked before connecting, which would create a data folder."""
    if not file.exists() or file.is_dir():
        raise Failure(f"{file}: " + ("is a folder, not a file" if file.exists() else "no such file"))
