"""Health over HTTP, for load balancers. They have no key, and often send an address as the Host."""

from typing import Any

from fastapi import APIRouter, Request
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cocite_runtime.errors import Unavailable

router = APIRouter(include_in_schema=False)

PATHS = ("/healthz", "/readyz")
_CHECK_SECONDS = 5


@router.get("/healthz")
async def liveness() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz")
async def readiness(request: Request) -> dict[str, str]:
    stub: Any = health_pb2_grpc.HealthStub(request.state.channel)
    reply = await stub.Check(health_pb2.HealthCheckRequest(), timeout=_CHECK_SECONDS)
    if reply.status != health_pb2.HealthCheckResponse.SERVING:
        raise Unavailable("the server is not ready")
    return {"status": "ready"}
