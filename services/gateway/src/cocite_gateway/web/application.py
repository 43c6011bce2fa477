"""The HTTP application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

import grpc
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cocite_gateway.web import (
    chat,
    completions,
    corroboration,
    document_routes,
    examples,
    failures,
    grid_download,
    health,
    knowledge,
    openapi,
    sign_in,
    source_routes,
    surveys,
    tenant_routes,
)
from cocite_gateway.web.guard import Guard
from cocite_gateway.web.settings import WebSettings

_STATIC = Path(__file__).parent / "static"


def create_app(gateway_target: str, settings: WebSettings) -> Guard:
    @asynccontextmanager
    async def connected(_app: FastAPI) -> AsyncIterator[dict[str, Any]]:
        options = [("grpc.max_receive_message_length", settings.max_message_bytes)]
        async with grpc.aio.insecure_channel(gateway_target, options) as channel:
            yield {"channel": channel, "settings": settings}

    # FastAPI's own documentation pages load their scripts from elsewhere.
    app = FastAPI(title="cocite", version="1", lifespan=connected, docs_url=None, redoc_url=None)
    for routes in (
        chat,
        corroboration,
        surveys,
        grid_download,
        document_routes,
        source_routes,
        knowledge,
        tenant_routes,
        completions,
    ):
        app.include_router(routes.router, responses=failures.DESCRIBED)
    app.include_router(health.router)
    app.include_router(sign_in.router_for(settings))
    failures.install(app)
    describe = app.openapi
    app.openapi = cache(lambda: examples.with_examples(openapi.with_messages(describe())))  # type: ignore[method-assign]

    @app.get("/", include_in_schema=False)
    def console() -> FileResponse:
        return FileResponse(_STATIC / "console.html")

    @app.get("/docs", include_in_schema=False)
    def reference() -> FileResponse:
        return FileResponse(_STATIC / "reference.html")

    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app, settings)
