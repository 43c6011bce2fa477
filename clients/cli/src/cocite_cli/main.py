"""The command's entry point: its own options, its subcommands, and the one line that a failure gets."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from cocite import __version__
from cocite_cli import output
from cocite_cli.commands import (
    adding,
    administration,
    chat,
    corroborating,
    disputes,
    documents,
    facts,
    imports,
    names,
    operations,
    questions,
    surveys,
    tenants,
)
from cocite_cli.grammar import Root, Sections
from cocite_cli.session import Session

_OBJECTS_BEFORE_A_FIRST_COLLECTION = 500_000
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_SECTIONS: Sections = {
    "Ask": [questions.ask, chat.chat, corroborating.corroborate, questions.search, questions.check, questions.eval_],
    "Survey": [surveys.disputes, surveys.changes, surveys.timeline, surveys.grid, surveys.mentions],
    "Add": [
        adding.add,
        adding.sync,
        documents.remove,
        documents.group,
        imports.import_,
        imports.aliases,
        imports.vocabulary,
        imports.axioms,
    ],
    "Inspect": [facts.facts, facts.explain, facts.similar, facts.compare, facts.sources, facts.stats],
    "Review": [
        disputes.conflicts,
        disputes.resolve,
        names.join,
        names.part,
        names.names,
        disputes.verify,
        disputes.promote,
        disputes.judge,
    ],
    "Administer": [
        administration.collections,
        administration.export,
        administration.restore,
        tenants.drop,
        tenants.quota,
        administration.keys,
        tenants.audit,
    ],
    "Run": [operations.serve, operations.mcp, operations.models, operations.doctor],
}


class _Cocite(Root):
    sections = _SECTIONS


app = typer.Typer(cls=_Cocite, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False)


def _option(variable: str, metavar: str, help_text: str, **more: Any) -> Any:
    return typer.Option(envvar=f"COCITE_{variable}", metavar=metavar, help=help_text, **more)


@app.callback(invoke_without_command=True)
def configure(
    ctx: typer.Context,
    data: Annotated[Path | None, _option("DATA", "DIR", "Work in this folder, not your user's own.")] = None,
    server: Annotated[str | None, _option("SERVER", "HOST:PORT", "Work on this server instead.")] = None,
    collection: Annotated[str, _option("COLLECTION", "NAME", "The collection to use.")] = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON message a line.")] = False,
    api_key: Annotated[str | None, _option("API_KEY", "KEY", "The server's key.")] = None,
    tls: Annotated[bool, typer.Option("--tls", envvar="COCITE_SERVER_TLS", help="Connect with TLS.")] = False,
    ca: Annotated[Path | None, _option("SERVER_CA", "FILE", "Connect with TLS, and trust this authority.")] = None,
    timeout: Annotated[float, _option("TIMEOUT", "SECONDS", "The most that a call may take.")] = 600,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Answers questions from your documents, and shows which sources agree.

    \b
      cocite add ./my-files
      cocite ask "Who founded Tarn Works?"
    """
    if version or not ctx.invoked_subcommand:
        print(f"cocite {__version__}" if version else ctx.get_help())
        raise typer.Exit
    if not 0 < timeout <= 1e6:
        ctx.fail("--timeout must be above 0, and at most 1,000,000.")
    if data and server:
        typed = {name for name in ("data", "server") if _was_typed(ctx, name)}
        if len(typed) == 2:
            ctx.fail("Give --data or --server, not both.")
        # What was typed wins over the environment.
        server = None if typed == {"data"} else server
    session = Session(data, server, collection, as_json, api_key, tls, ca, timeout)
    ctx.obj = session
    ctx.call_on_close(session.close)


def _was_typed(ctx: typer.Context, name: str) -> bool:
    source = ctx.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status."""
    try:
        status = app(arguments, prog_name="cocite", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        hint = f" See `{context.command_path} --help`." if (context := getattr(error, "ctx", None)) else ""
        output.complain(error.format_message() + hint)
        return error.exit_code
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
        return 1
    except Exception as error:
        if os.environ.get("COCITE_DEBUG"):
            raise
        output.complain(output.describe(error))
        return 1
    return status or 0


def run() -> NoReturn:
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")  # Or gRPC narrates a lost connection before our one line does.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Starting makes many objects that stay. The collector would walk them again and again, and once more at exit.
    gc.set_threshold(_OBJECTS_BEFORE_A_FIRST_COLLECTION)
    gc.callbacks.append(lambda _phase, _details: gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS))
    status = main()
    gc.freeze()
    sys.exit(status)
