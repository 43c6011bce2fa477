"""Every failure as an HTTP status, a stable reason and one line."""

from typing import Any

import grpc
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.types import Scope

from cocite_runtime.calls import REASON_TRAILER
from cocite_runtime.errors import ServiceError

_STATUSES = {
    "INVALID_ARGUMENT": 400,
    "LIMIT_EXCEEDED": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "UNKNOWN_COLLECTION": 404,
    "FAILED_PRECONDITION": 409,
    "RATE_LIMITED": 429,
    "CANCELLED": 499,
    "UNAVAILABLE": 503,
    "OVERLOADED": 503,
    "DEADLINE_EXCEEDED": 504,
}
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}, 503: {"retry-after": "1"}}
_ROUTING_FAULTS = {
    404: "there is no such route; /docs lists them",
    405: "this route takes another method; /docs lists them",
}


class Failure(BaseModel):
    reason: str = Field(description="The name of a cocite.v1.ErrorReason, without its prefix.")
    message: str


DESCRIBED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "The request was refused, and changed nothing."},
    "5XX": {"model": Failure, "description": "The server could not serve it."},
}


def failure(scope: Scope, status: int, reason: str, message: str) -> JSONResponse:
    for_openai = as_openai_error(reason, message) if scope["path"].startswith("/v1/") else {}
    return JSONResponse({"reason": reason, "message": message, **for_openai}, status, _HEADERS.get(status))


def as_openai_error(reason: str, message: str) -> dict[str, Any]:
    kind = "invalid_request_error" if _STATUSES.get(reason, 500) < 500 else "server_error"
    return {"error": {"message": message, "type": kind, "param": None, "code": reason}}


def failure_of(error: grpc.aio.AioRpcError) -> Failure:
    # Without a trailer, gRPC itself refused the call.
    own = "LIMIT_EXCEEDED" if "larger than max" in (error.details() or "") else error.code().name
    reason = next((str(value) for key, value in error.trailing_metadata() if key == REASON_TRAILER), own)
    return Failure(reason=reason.replace("RESOURCE_EXHAUSTED", "OVERLOADED"), message=error.details() or "")


def install(app: FastAPI) -> None:
    @app.exception_handler(grpc.aio.AioRpcError)
    def call_failed(request: Request, error: grpc.aio.AioRpcError) -> JSONResponse:
        failed = failure_of(error)
        return failure(request.scope, _STATUSES.get(failed.reason, 500), failed.reason, failed.message)

    @app.exception_handler(ServiceError)
    def failed_here(request: Request, error: ServiceError) -> JSONResponse:
        return failure(request.scope, _STATUSES.get(error.reason, 500), error.reason, str(error))

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        return failure(
            request.scope, 400, "INVALID_ARGUMENT", _complaint(error.errors()[0]).encode(errors="replace").decode()
        )

    @app.exception_handler(HTTPException)
    def unroutable(request: Request, error: HTTPException) -> JSONResponse:
        reason = "NOT_FOUND" if error.status_code == 404 else "INVALID_ARGUMENT"
        response = failure(
            request.scope, error.status_code, reason, _ROUTING_FAULTS.get(error.status_code, error.detail)
        )
        response.headers.update(error.headers or {})
        return response


def _complaint(problem: dict[str, Any]) -> str:
    """One of pydantic's errors. Its `loc` starts with "body", "query" or "path"."""
    field = ".".join(map(str, problem["loc"][1:]))
    if problem["type"] == "json_invalid" or (not field and problem["type"] != "value_error"):
        return "body: must be a JSON object, sent with Content-Type: application/json"
    return f"{field or 'body'}: {problem['msg'].removeprefix('Value error, ')}"
