"""The console's sign-in: the authorization code flow with PKCE.

The tab keeps the state and the verifier, so any replica can finish what another began. The gateway talks to the
provider, so the page needs no connection to any other origin.
"""

import secrets
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Request, Response
from fastapi.routing import APIRoute

from cocite_gateway.access.settings import Issuer, SignOnSettings
from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.routing import UNCHECKED_BODY_BYTES
from cocite_runtime.errors import Unauthenticated


class Return(Body):
    code: Text
    verifier: Text


class _OpenRoute(APIRoute):
    """Its callers have no key yet, so they are not given the memory that a large body takes."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def checked(request: Request) -> Response:
            if int(request.headers.get("content-length", "0")) > UNCHECKED_BODY_BYTES:
                raise HTTPException(413, "the body is too large for a sign-in")
            return await handle(request)

        return checked


def router_for(settings: SignOnSettings) -> APIRouter:
    router, issuer = APIRouter(include_in_schema=False, route_class=_OpenRoute), settings.console_issuer

    @router.get("/sign-in")
    def offered() -> dict[str, bool]:
        return {"offered": issuer is not None}

    if issuer:
        secret = settings.oidc_client_secret
        _add_flow(router, issuer, secret.get_secret_value() if secret else None)
    return router


def _add_flow(router: APIRouter, issuer: Issuer, secret: str | None) -> None:
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.httpx_client import OAuth2Client

    from cocite_gateway.access.discovery import TIMEOUT_SECONDS, endpoint, reaching, trust_for

    def client_at(origin: str) -> OAuth2Client:
        """The guard has made sure that the origin is this server's. It alone knows the scheme behind a proxy."""
        return OAuth2Client(
            issuer.client_id,
            secret,
            scope=issuer.scope,
            redirect_uri=f"{origin}/",
            code_challenge_method="S256",
            verify=trust_for(issuer),
            timeout=TIMEOUT_SECONDS,
        )

    @router.post("/sign-in")
    def begin(origin: Annotated[str, Header()]) -> dict[str, str]:
        verifier = secrets.token_urlsafe(48)
        with client_at(origin) as client:
            url, state = client.create_authorization_url(endpoint(issuer, "authorization_endpoint"), None, verifier)
        return {"url": url, "state": state, "verifier": verifier}

    @router.post("/sign-in/token")
    def finish(returned: Return, origin: Annotated[str, Header()]) -> dict[str, str]:
        """The token is checked at each call that it is used for, as any other is."""
        url = endpoint(issuer, "token_endpoint")
        with reaching(issuer), client_at(origin) as client:
            try:
                tokens = client.fetch_token(url, code=returned.code, code_verifier=returned.verifier)
            except AuthlibBaseError as error:
                raise Unauthenticated(f"the issuer refused the sign-in ({error.error}); try again") from error
            return {"token": tokens["id_token"]}
