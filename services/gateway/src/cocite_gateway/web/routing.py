"""The checks that every route makes before its body is read."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from cocite_gateway.web.relay import check_key

# A smaller body costs less to read than the check does, and the call itself then refuses the key.
UNCHECKED_BODY_BYTES = 64 * 1024


class Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def checked(request: Request) -> Response:
            # FastAPI holds all of a JSON body in memory. A file is streamed, and refused at its first piece.
            if self.body_field and int(request.headers.get("content-length", "0")) > UNCHECKED_BODY_BYTES:
                await check_key(request)
            try:
                self._refuse_unknown_parameters(request)
                return await handle(request)
            except (RequestValidationError, HTTPException):
                await check_key(request)  # A stranger is told that, and nothing else.
                raise

        return checked

    def _refuse_unknown_parameters(self, request: Request) -> None:
        """A misspelt `collection` must not send a removal to the default one."""
        operation = request.app.openapi()["paths"][self.path_format][request.method.lower()]
        known = [parameter["name"] for parameter in operation.get("parameters", ()) if parameter["in"] == "query"]
        if unknown := [name for name in request.query_params if name not in known]:
            raise HTTPException(
                400, f"{unknown[0][:40]}: is not a parameter; this route takes {', '.join(known) or 'none'}"
            )
