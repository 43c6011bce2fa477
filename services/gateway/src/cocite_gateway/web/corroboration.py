"""The routes that hold a statement or a draft against the collection."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import Field

from cocite.proto_json import as_dict
from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import INT32_MAX, Collection, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Answers"], route_class=Route)


class _Narrowed(Body):
    k: int = Field(default=10, ge=0, le=INT32_MAX, description="How many documents to read, at most 100.")
    filter: Text | None = Field(default=None, description="`field:value` terms, with date ranges, AND, OR and NOT.")
    as_of: Text | None = Field(default=None, description="Leave out sources that are dated later.")


class Statement(_Narrowed):
    statement: Text = Field(description="One sentence, of at most 4,000 characters.")


class Draft(_Narrowed):
    draft: Text = Field(description="Plain text or Markdown, of at most 100,000 characters and 500 sentences.")


@router.post("/corroborate", **replies_as("Corroborate"))
async def corroborate(statement: Statement, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """The sources that support a statement and those that contradict it, weighed."""
    return await relay.json("Corroborate", collection=collection, **statement.model_dump())


@router.post("/corroborate/draft")
async def corroborate_draft(draft: Draft, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """`sentences`, each with its `start` and `end` in the draft, and its `corroboration` as /corroborate gives it."""
    call = relay.stream("CorroborateDraft", collection=collection, **draft.model_dump())

    async def sentences() -> list[object]:
        return [as_dict(sentence) async for sentence in call]

    return JSONResponse({"sentences": await relay.while_connected(call, sentences())})
