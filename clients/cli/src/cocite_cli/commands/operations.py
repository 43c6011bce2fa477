"""Running the services, and checking that they can run."""

from typing import Annotated

import typer

from cocite_cli import output
from cocite_cli.grammar import Command
from cocite_cli.session import session_of

models = typer.Typer(name="models", help="Fetch the local models ahead of need.", rich_markup_mode=None)


def serve(
    ctx: typer.Context,
    service: Annotated[
        str | None, typer.Argument(metavar="SERVICE", help="Only gateway, knowledge, resolver or synthesis.")
    ] = None,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Where to listen. Default: loopback.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="The gRPC port.")] = None,
    http_port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The port of the HTTP API and the console.")
    ] = None,
) -> None:
    """Serve everything from one process, or one service alone."""
    import cocite_local

    cocite_local.serve(service, data=session_of(ctx).data, host=host, port=port, http_port=http_port)


def mcp(ctx: typer.Context) -> None:
    """Give an assistant read-only tools, over MCP.

    The assistant starts this command, and talks to it on standard input and output.
    """
    from cocite_cli.mcp_server import build

    build(session_of(ctx).connect()).run("stdio")


@models.command(cls=Command)
def fetch(
    ctx: typer.Context,
    roles: Annotated[
        list[str] | None,
        typer.Argument(metavar="ROLE...", help="Only embedder, reranker, entailment, reader or parser."),
    ] = None,
) -> None:
    """Download and convert the models, so that later runs need no network."""
    from cocite_models import ModelSettings, fetch_all
    from cocite_models.local import ROLES
    from cocite_runtime.settings import load

    session = session_of(ctx)
    for role, name, folder in fetch_all(load(ModelSettings), tuple(roles or ROLES)):
        if session.as_json:
            session.emit({"role": role, "name": name, "folder": str(folder)})
        else:
            print(output.one_line(f"{role}: {name} is ready in {folder}"))


def doctor(ctx: typer.Context) -> None:
    """Check the settings, the models and the back ends by using them.

    With --server, it checks that the server's services answer with your key.
    """
    from cocite_cli.doctor import examine

    examine(session_of(ctx))
