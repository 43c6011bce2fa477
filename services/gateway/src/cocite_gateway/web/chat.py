"""The routes that ask and search."""

import json
from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal

import grpc
from fastapi import APIRouter, Header, Query
from fastapi.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from pydantic import ConfigDict, Field

from cocite.proto_json import as_dict
from cocite.v1 import gateway_pb2
from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.failures import failure_of
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import INT32_MAX, Collection, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Answers"], route_class=Route)


class EarlierTurn(Body):
    # So that an earlier response can be sent back as it is.
    model_config = ConfigDict(extra="ignore")

    question: Text
    answer: Text = ""
    values: list[Text] = Field(default=[])


class Options(Body):
    k: int = Field(default=10, ge=0, le=INT32_MAX, description="How many chunks to read, at most 100.")
    language: Text = Field(default="", description="The ISO 639 code to answer in, if not the question's.")
    filter: Text | None = Field(default=None, description="`field:value` terms, with date ranges, AND, OR and NOT.")
    min_tier: Literal["bronze", "silver", "gold"] | None = None
    as_of: Text | None = Field(default=None, description="Answer as things stood at this date.")
    instructions: Text | None = Field(default=None, description="Added to a language model's instructions.")
    include_prompt: bool = False
    include_trace: bool = False
    quick: bool = Field(default=False, description="Give an answer from facts without corroborating it.")

    def fields(self, collection: str) -> dict[str, Any]:
        tier = self.min_tier and f"TIER_{self.min_tier.upper()}"
        return self.model_dump() | {"collection": collection, "min_tier": tier}


class Question(Options):
    question: Text = Field(description="At most 4,000 characters.")
    history: list[EarlierTurn] = Field(default=[], description="At most 20, oldest first.")


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.post("/chat", **replies_as("Ask"))
async def chat(question: Question, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """Answers a question, with citations. No evidence and disagreement are outcomes, not errors."""
    return JSONResponse(_answer_json(await relay.call("Ask", **question.fields(collection))))


_ANSWER = replies_as("Ask")["responses"][200]["content"]["application/json"]["schema"]
_BOTH_FORMS = {"type": "object", "properties": {"formatted_response": {"type": "string"}, "json_response": _ANSWER}}


@router.post(
    "/chat/formatted",
    response_class=PlainTextResponse,
    responses={200: {"content": {"application/json": {"schema": _BOTH_FORMS}}}},
)
async def chat_formatted(
    question: Question,
    relay: Relay,
    collection: Collection = "default",
    accept: Annotated[str, Header(include_in_schema=False)] = "*/*",
) -> Response:
    """The answer and its cited sources, as readable text. A caller who accepts only JSON gets /chat's reply too."""
    response = await relay.call("Ask", **question.fields(collection))
    headers = {"Vary": "Accept"}
    if {kind.partition(";")[0].strip().lower() for kind in accept.split(",")} != {"application/json"}:
        return PlainTextResponse(response.formatted, headers=headers)
    both = {"formatted_response": response.formatted, "json_response": _answer_json(response)}
    return JSONResponse(both, headers=headers)


@router.post("/chat/stream", response_class=EventStream, status_code=200)
async def chat_stream(question: Question, relay: Relay, collection: Collection = "default") -> EventStream:
    """Server-sent events: `text` for each checked piece of the answer, then `response` as /chat gives it.

    A failure after the first event ends the stream with an `error` event.
    """
    call = relay.stream("AskStream", request=question.fields(collection))
    first = await relay.while_connected(call, call.read())  # So that an early failure still gets its own status.

    async def events() -> AsyncIterator[str]:
        update = first
        try:
            while isinstance(update, gateway_pb2.AskStreamResponse):
                is_last = update.HasField("response")
                yield (
                    _event("response", _answer_json(update.response))
                    if is_last
                    else _event("text", {"text": update.text})
                )
                update = await call.read()
        except grpc.aio.AioRpcError as error:
            yield _event("error", failure_of(error).model_dump())
        finally:
            call.cancel()

    return EventStream(events())


@router.get("/search", **replies_as("Search"))
async def search(
    relay: Relay,
    query: str,
    k: Annotated[int, Query(ge=0, le=INT32_MAX)] = 10,
    filter: str = "",
    collection: Collection = "default",
) -> JSONResponse:
    """Summaries and chunks, best first."""
    return await relay.json("Search", collection=collection, query=query, k=k, filter=filter)


@router.get("/chunk", **replies_as("GetChunk"))
async def chunk(
    relay: Relay,
    document_id: str,
    offset: Annotated[int, Query(ge=0, le=INT32_MAX)],
    collection: Collection = "default",
) -> JSONResponse:
    """The passage around a citation's `start`."""
    return await relay.json("GetChunk", collection=collection, document_id=document_id, offset=offset)


def _answer_json(response: gateway_pb2.AskResponse) -> dict[str, Any]:
    """Each result's `metadata` also has its source, its anchor and its own fields, under the names of a data store."""
    answer = as_dict(response)
    for item in (*answer["summaries"], *answer["chunks"]):
        anchor = item.get("anchor", {})
        place = {name: anchor[name] for name in ("page", "slide") if anchor.get(name)}
        place |= {name: anchor[name] for name in ("start_sec", "end_sec") if name in anchor}
        source = {"source_id": item["document_id"], "source_uri": item["uri"]}
        item["metadata"] = source | item.get("fields", {}) | place | item.get("metadata", {})
    return answer


def _event(name: str, data: dict[str, Any]) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
