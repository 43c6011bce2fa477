"""Refuses a request from its headers alone, and tells the browser to trust nothing but this server."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cocite_gateway.web import health
from cocite_gateway.web.failures import failure
from cocite_gateway.web.settings import WebSettings
from cocite_runtime.errors import LimitExceeded
from cocite_runtime.validation import within

_RESPONSE_HEADERS = {
    "content-security-policy": (
        # A page's picture and a recording are fetched with the key, and so cannot be loaded by their addresses.
        "default-src 'self'; img-src 'self' data:; media-src blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: WebSettings) -> None:
        self.app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        if scope.get("method") == "HEAD":
            scope = {**scope, "method": "GET"}  # The server has its own scope, and leaves the body out.
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        method, headers = scope["method"], Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Otherwise any site could point a name of its own at loopback, and read the answers.
        if _name_of(host) not in self._settings.accepted_hosts and scope["path"] not in health.PATHS:
            return failure(
                scope,
                421,
                "PERMISSION_DENIED",
                "the Host header names another server; if it is this one, add it to COCITE_HTTP_HOSTS",
            )
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            return failure(scope, 403, "PERMISSION_DENIED", "pages of another origin may not call this server")
        if "transfer-encoding" in headers:
            return failure(
                scope, 411, "INVALID_ARGUMENT", "send a Content-Length, so that a body cut short can be told"
            )
        limit = "max_file_bytes" if method == "PUT" else "max_message_bytes"  # Only files are PUT.
        try:
            within("the body's size", int(headers.get("content-length", "0")), self._settings, limit)
        except LimitExceeded as error:
            return failure(scope, 413, error.reason, str(error))
        return None


def _name_of(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
