"""What the tools for an assistant share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from google.protobuf.message import Message
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from cocite import CociteError
from cocite.proto_json import as_dict

READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)

Filter = Annotated[
    str, Field(description="Only some documents: field:value terms with AND, OR and NOT, as in `tags:minutes`.")
]


@contextmanager
def explained() -> Iterator[None]:
    """The SDK shows the assistant the message of a ToolError, and hides any other."""
    try:
        yield
    except CociteError as error:
        raise ToolError(str(error)) from error


def only(message: Message, *names: str) -> dict[str, Any]:
    """An assistant pays for every word, so it gets only these fields, and only if they are set."""
    return as_dict(message, defaults=False, only=names)
