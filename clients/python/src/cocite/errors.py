"""Why a call failed. Missing evidence and disagreeing sources are results, not errors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from cocite.v1.gateway_pb2 import Document


class CociteError(Exception):
    """A failed call. Its message is one line for people; `reason` is a stable name for programs."""

    reason: ClassVar[str] = "UNSPECIFIED"


class InvalidArgument(CociteError, ValueError):
    """The message names the field or file."""

    reason = "INVALID_ARGUMENT"


class LimitExceeded(InvalidArgument):
    """The input is past a limit, which the message names."""

    reason = "LIMIT_EXCEEDED"


class NotFound(CociteError):
    """There is no such document, source, fact, conflict or key."""

    reason = "NOT_FOUND"


class UnknownCollection(NotFound):
    """Nothing was ever written to the collection."""

    reason = "UNKNOWN_COLLECTION"


class FailedPrecondition(CociteError):
    """The message says what to do first."""

    reason = "FAILED_PRECONDITION"


class Unavailable(CociteError):
    """The server, or something that it needs, cannot be reached. A write may still have happened."""

    reason = "UNAVAILABLE"


class DeadlineExceeded(CociteError):
    """The call took longer than the client's timeout. A write may still have happened."""

    reason = "DEADLINE_EXCEEDED"


class Cancelled(CociteError):
    """The call was stopped before it finished."""

    reason = "CANCELLED"


class Unauthenticated(CociteError):
    """The key is missing, unknown or revoked."""

    reason = "UNAUTHENTICATED"


class PermissionDenied(CociteError):
    """The key lacks the access or the collection."""

    reason = "PERMISSION_DENIED"


class RateLimited(CociteError):
    """The key has made too many calls."""

    reason = "RATE_LIMITED"


class Overloaded(CociteError):
    """The server's queue is full."""

    reason = "OVERLOADED"


class Internal(CociteError):
    """A fault of the server. Its log has the cause."""

    reason = "INTERNAL"


class Unimplemented(CociteError):
    """The server does not serve this call: it is another service, or an older version."""

    reason = "UNIMPLEMENTED"


class DocumentsFailed(CociteError):
    """Documents were stored but could not be read. The others of the same call are ready."""

    reason = "DOCUMENTS_FAILED"

    def __init__(self, documents: Sequence[Document]) -> None:
        super().__init__(documents)
        self.documents = documents

    def __str__(self) -> str:
        first, *others = self.documents
        cause = first.error if first.error.startswith(first.id) else f"{first.id}: {first.error}"
        return cause + (f" (and {len(others)} more failed)" if others else "")
