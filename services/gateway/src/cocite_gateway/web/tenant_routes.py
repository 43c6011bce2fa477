"""The routes that make or delete a collection, limit it, and show what was done to it."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import Field

from cocite_gateway.web.bodies import Body
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import Collection, Paged, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Administration"], route_class=Route)

_Limit = Annotated[int | None, Field(ge=0, lt=2**63, description="0 lifts the limit.")]


class Limits(Body):
    max_documents: _Limit = None
    max_bytes: _Limit = None
    calls_per_minute: _Limit = None


class AuditQuery(Paged):
    whole_server: bool = Field(default=False, description="Every collection, and changes of keys.")
    since: datetime | None = Field(default=None, description="In UTC, unless it gives its zone.")


@router.post("/collections/{name}", **replies_as("CreateCollection"))
async def create_collection(relay: Relay, name: str) -> JSONResponse:
    """Makes an empty collection, unless it is there. Any other write makes it too."""
    return await relay.json("CreateCollection", collection=name)


@router.delete("/collections/{name}", **replies_as("DeleteCollection"))
async def delete_collection(relay: Relay, name: str) -> JSONResponse:
    """Deletes a collection in every service, for good. If it fails part way, repeat it."""
    return await relay.json("DeleteCollection", collection=name)


@router.get("/quota", **replies_as("GetQuota"))
async def get_quota(relay: Relay, collection: Collection = "default") -> JSONResponse:
    """A collection's limits, and how much it holds."""
    return await relay.json("GetQuota", collection=collection)


@router.patch("/quota", **replies_as("SetQuota"))
async def set_quota(limits: Limits, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """Sets the limits that are given. It needs admin access to every collection."""
    return await relay.json("SetQuota", collection=collection, **limits.model_dump())


@router.get("/audit", **replies_as("ListAuditEntries"))
async def audit(relay: Relay, query: Annotated[AuditQuery, Query()]) -> JSONResponse:
    """Writes, decisions and exports, oldest first, with those that were refused."""
    since = query.since and {"seconds": int(query.since.replace(tzinfo=query.since.tzinfo or UTC).timestamp())}
    return await relay.json("ListAuditEntries", **query.model_dump() | {"since": since})
