"""The routes that survey a collection."""

from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import Field, model_validator

from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.knowledge import Replaces
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import INT32_MAX, Collection, Paged, Relay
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
    include_settled: bool = False
    ids: list[str] = Field(default=[], description="Only these.")


class DisputeDecision(Body):
    keep_value: Text | None = Field(default=None, description="Keep the side with this value, and overrule the others.")
    keep_all: Literal[True] | None = Field(default=None, description="They can all be true.")
    undo: Literal[True] | None = Field(default=None, description="Take an earlier decision back.")
    filter: Text = Field(default="", description="The one that it was listed with.")
    topic: Text = Field(default="", description="The one that it was listed with.")
    reasoning: Text = ""
    replaces: Replaces = None

    @model_validator(mode="after")
    def _is_one_choice(self) -> Self:
        if sum(each is not None for each in (self.keep_value, self.keep_all, self.undo)) != 1:
            raise ValueError("give one of keep_value, keep_all and undo")
        return self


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


@router.post("/disputes/{dispute_id}/decision", **replies_as("ResolveDispute"))
async def resolve_dispute(
    decision: DisputeDecision, relay: Relay, dispute_id: str, collection: Collection = "default"
) -> JSONResponse:
    """Records a person's decision, which answers then follow."""
    return await relay.json("ResolveDispute", collection=collection, id=dispute_id, **decision.model_dump())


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
