"""From gRPC's statuses to the client's exceptions."""

from collections.abc import Iterator
from typing import Any

from grpc import StatusCode

from cocite import errors
from cocite._methods import Method

_REASON_TRAILER = "cocite-reason"


def _family(error: type[errors.CociteError]) -> Iterator[type[errors.CociteError]]:
    for child in error.__subclasses__():
        yield child
        yield from _family(child)


BY_REASON = {error.reason: error for error in _family(errors.CociteError)}

# For a status without a known reason: one from gRPC itself, a proxy or a newer server.
_BY_CODE: dict[StatusCode, type[errors.CociteError]] = {
    **{code: BY_REASON[code.name] for code in StatusCode if code.name in BY_REASON},
    StatusCode.RESOURCE_EXHAUSTED: errors.Overloaded,
}

# gRPC's own accounts of a failed connection run to several clauses of addresses and codes.
_CONNECTION_CAUSES = {
    "connection refused": "nothing is listening there",
    "no such file": "there is no such socket",
    "resol": "its name is not known",
    "certificate": "its certificate is not trusted, or is for another name",
    "handshake": "the TLS handshake failed",
    "timed out": "the connection timed out",
    "socket closed": "it closed the connection; it may have stopped, or expect TLS",
    "connection reset": "it closed the connection; it may have stopped, or expect TLS",
    "http1": "it speaks HTTP there, not gRPC",
}


def explain(failure: Any, method: Method, target: str, timeout: float) -> errors.CociteError:
    """The exception for a `grpc.RpcError`, blocking or asynchronous."""
    code, details = failure.code(), " ".join((failure.details() or "").split())
    reason = next((value for key, value in failure.trailing_metadata() or () if key == _REASON_TRAILER), None)
    if reason is not None:
        return (BY_REASON.get(reason) or _BY_CODE.get(code, errors.Internal))(details)
    if code is StatusCode.UNAVAILABLE:
        cause = next((cause for sign, cause in _CONNECTION_CAUSES.items() if sign in details.lower()), details)
        return errors.Unavailable(f"cannot reach the server at {target}: {cause}")
    if code is StatusCode.DEADLINE_EXCEEDED:
        return errors.DeadlineExceeded(f"{target} did not finish {method.name} within {timeout:g} s")
    if code is StatusCode.UNIMPLEMENTED:
        return errors.Unimplemented(f"{target} does not serve {method.name}, which belongs to {method.service}")
    if code is StatusCode.RESOURCE_EXHAUSTED and "larger than max" in details:
        return errors.LimitExceeded(f"{method.name}: a message is past the limit on its size: {details}")
    return _BY_CODE.get(code, errors.Internal)(details or f"{method.name} failed with {code.name}")
