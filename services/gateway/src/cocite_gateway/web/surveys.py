"""The routes that survey a collection."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import Field

from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import INT32_MAX, Paged, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Surveys"], route_class=Route)


class _Filtered(Paged):
    filter: str = Field(default="", description="`field:value` terms, with date ranges, AND, OR and NOT.")


class _Long(_Filtered):
    page_seconds: float = Field(default=0, ge=0, le=INT32_MAX, description="How long a page may work. 0 stands for 20.")
    max_tokens: int = Field(default=0, ge=0, le=INT32_MAX, description="Lowers the cap on a language model's tokens.")

    def fields(self) -> dict[str, Any]:
        effort = {"page_seconds", "max_tokens"}
        return self.model_dump(exclude=effort) | {"effort": self.model_dump(include=effort)}


class DisputeQuery(_Long):
    topic: str = Field(default="", description="Only disputes about this.")


class TimelineQuery(_Long):
    topic: str


class GridQuery(_Long):
    questions: list[str] = Field(description="Repeat it for each question, at most 20 times.")


class ChangeQuery(_Filtered):
    old_document_id: str
    new_document_id: str


class MentionQuery(_Filtered):
    words: str


@router.get("/disputes", **replies_as("ListDisputes"))
async def list_disputes(relay: Relay, query: Annotated[DisputeQuery, Query()]) -> JSONResponse:
    """Where sources disagree, the surest first. While it reads, a page is empty and has a `next_page_token`."""
    return await relay.json("ListDisputes", **query.fields())


@router.get("/changes", **replies_as("ListChanges"))
async def list_changes(relay: Relay, query: Annotated[ChangeQuery, Query()]) -> JSONResponse:
    """What two documents say differently."""
    return await relay.json("ListChanges", **query.model_dump())


@router.get("/timeline", **replies_as("ListTimeline"))
async def list_timeline(relay: Relay, query: Annotated[TimelineQuery, Query()]) -> JSONResponse:
    """A topic's dated events, earliest first. While it reads, a page is empty and has a `next_page_token`."""
    return await relay.json("ListTimeline", **query.fields())


@router.get("/grid", **replies_as("FillGrid"))
async def fill_grid(relay: Relay, query: Annotated[GridQuery, Query()]) -> JSONResponse:
    """The same questions of every document: a row for each, with a cited cell or a blank for each question."""
    return await relay.json("FillGrid", **query.fields())


@router.get("/mentions", **replies_as("ListMentions"))
async def list_mentions(relay: Relay, query: Annotated[MentionQuery, Query()]) -> JSONResponse:
    """Every place where a phrase stands, with the total."""
    return await relay.json("ListMentions", **query.model_dump())
