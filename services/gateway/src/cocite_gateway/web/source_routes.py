"""The routes that show and set how much a source counts."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import Field

from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import Collection, Paged, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Documents"], route_class=Route)


class SourceQuery(Paged):
    ids: list[str] = Field(default=[], description="Only these. Repeat it for each.")


class SourceChanges(Body):
    trust: float | None = Field(default=None, description="From 0 to 1; 0.8 is the usual.")
    clear_trust: bool = Field(default=False, description="Go back to learned trust.")
    date: Text | None = Field(default=None, description="Empty goes back to what the document says.")
    origin: Text | None = Field(default=None, description="A name, or another source's id. Empty is as for `date`.")


@router.get("/sources", **replies_as("ListSources"))
async def list_sources(relay: Relay, query: Annotated[SourceQuery, Query()]) -> JSONResponse:
    """Documents and sources of imported claims, each with its origin, date and trust."""
    return await relay.json("ListSources", **query.model_dump())


@router.patch("/sources/{source_id:path}", **replies_as("UpdateSource"))
async def update_source(
    changes: SourceChanges, relay: Relay, source_id: str, collection: Collection = "default"
) -> JSONResponse:
    """Sets what is given, and leaves the rest. Answers follow once the collection has settled; see /progress."""
    return await relay.json("UpdateSource", collection=collection, id=source_id, **changes.model_dump())
