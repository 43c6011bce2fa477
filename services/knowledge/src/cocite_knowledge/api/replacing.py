"""No decision is replaced by someone who has not seen it."""

from textwrap import shorten

from cocite.v1 import knowledge_pb2
from cocite_runtime.errors import FailedPrecondition

_Request = knowledge_pb2.ResolveConflictRequest | knowledge_pb2.ChooseReadingsRequest | knowledge_pb2.DecideNamesRequest
_QUOTED = 300


def check_seen(standing: knowledge_pb2.Decision | None, request: _Request, *, is_undo: bool) -> None:
    """An undo that names no decision takes back whichever there is, and its reply shows that one."""
    if standing is None or request.replaces == standing.id or (is_undo and not request.HasField("replaces")):
        return
    when = f"{standing.time.ToDatetime():%Y-%m-%d %H:%M} UTC"
    why = f', because "{shorten(standing.reasoning, _QUOTED)}"' if standing.reasoning else ""
    raise FailedPrecondition(
        f"someone has decided this already: at {when} they {shorten(standing.choice, _QUOTED)}{why}."
        f" To change that, say that yours replaces {standing.id}"
    )
