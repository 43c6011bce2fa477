"""Makes the gateway's gRPC calls on behalf of an HTTP caller, with that caller's key."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from pydantic import BaseModel
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from cocite.proto_json import as_dict
from cocite.v1 import gateway_pb2
from cocite_gateway.peers import KNOWLEDGE, SURVEY, SYNTHESIS
from cocite_runtime.calls import REQUEST_ID_HEADER
from cocite_runtime.serving import streaming_kind

_METHODS = {
    method.name: method
    for service in (gateway_pb2.DESCRIPTOR.services_by_name["GatewayService"], KNOWLEDGE, SYNTHESIS, SURVEY)
    for method in service.methods
}
_PASSED_ON = (REQUEST_ID_HEADER, "traceparent", "tracestate")
_CALL_SECONDS = 300
_UPLOAD_SECONDS = 3600

INT32_MAX = 2**31 - 1

Collection = Annotated[str, Query(description="The unit of isolation. A write creates it.")]
PageSize = Annotated[int, Query(ge=0, le=INT32_MAX, description="0 stands for 100.")]

_bearer = HTTPBearer(auto_error=False)
_Key = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


class Paged(BaseModel):
    """The query of a list."""

    collection: Collection = "default"
    page_size: PageSize = 0
    page_token: str = ""


def method_named(name: str) -> MethodDescriptor:
    return _METHODS[name]


class _QuickJson(JSONResponse):
    """For a long list, pydantic's encoder takes a third of the time of Python's."""

    def render(self, content: Any) -> bytes:
        return to_json(content)


@dataclass
class _Relay:
    request: Request
    key: HTTPAuthorizationCredentials | None

    async def call(self, name: str, /, **fields: Any) -> Any:
        call = self.start(name, self._message(name, fields))
        return await self.while_connected(call, call)

    async def while_connected(self, call: Any, reply: Awaitable[Any]) -> Any:
        """Waits for a reply of `call`, which is cancelled if the HTTP caller leaves."""
        watcher = asyncio.create_task(self._cancel_on_disconnect(call))
        try:
            return await reply
        except asyncio.CancelledError:
            if not watcher.done():
                raise
            raise HTTPException(499, "the caller left") from None  # Or the server would log it as a crash.
        finally:
            watcher.cancel()

    async def json(self, name: str, /, **fields: Any) -> JSONResponse:
        return _QuickJson(as_dict(await self.call(name, **fields)))

    def stream(self, name: str, /, **fields: Any) -> Any:
        return self.start(name, self._message(name, fields))

    async def upload(self, name: str, status: int, /, **fields: Any) -> JSONResponse:
        """Streams the request's body as `content`. The gateway refuses a body that is not `size_bytes` long."""
        first = self._message(name, fields | {"size_bytes": int(self.request.headers.get("content-length", "0"))})

        async def pieces() -> AsyncIterator[Message]:
            yield first
            with suppress(ClientDisconnect):
                async for piece in self.request.stream():
                    yield self._message(name, {"content": piece})

        return JSONResponse(as_dict(await self.start(name, pieces(), _UPLOAD_SECONDS)), status)

    def start(self, name: str, request: object, seconds: float = _CALL_SECONDS) -> Any:
        method = _METHODS[name]
        send = getattr(self.request.state.channel, streaming_kind(method))(
            f"/{method.containing_service.full_name}/{name}",
            GetMessageClass(method.input_type).SerializeToString,
            GetMessageClass(method.output_type).FromString,
        )
        headers = [(header, self.request.headers.get(header, "")) for header in _PASSED_ON]
        headers.append(("authorization", f"Bearer {self.key.credentials}" if self.key else ""))
        metadata = [(header, value) for header, value in headers if value and value.isascii() and value.isprintable()]
        return send(request, metadata=metadata, timeout=seconds)

    def _message(self, name: str, fields: dict[str, Any]) -> Message:
        return GetMessageClass(_METHODS[name].input_type)(**fields)

    async def _cancel_on_disconnect(self, call: Any) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        call.cancel()


async def _relay(request: Request, key: _Key) -> _Relay:
    """FastAPI would call the class itself on another thread."""
    return _Relay(request, key)


Relay = Annotated[_Relay, Depends(_relay)]


async def check_key(request: Request) -> None:
    """Fails as any call with the request's key would, by making the cheapest one. It leaves the body unread."""
    await _Relay(request, await _bearer(request)).start(
        "ListCollections", gateway_pb2.ListCollectionsRequest(page_size=1)
    )
