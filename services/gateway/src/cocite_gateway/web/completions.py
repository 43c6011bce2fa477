"""OpenAI's chat completions, with a collection as the model, so that chat front ends can ask as they are."""

import json
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from itertools import pairwise
from typing import Any, Literal, Self

import grpc
from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field, model_validator

from cocite.proto_json import as_dict
from cocite.v1 import gateway_pb2, synthesis_pb2
from cocite_gateway.web import transcripts
from cocite_gateway.web.bodies import Text
from cocite_gateway.web.chat import EventStream, Options
from cocite_gateway.web.failures import as_openai_error, failure_of
from cocite_gateway.web.relay import Relay
from cocite_gateway.web.routing import Route
from cocite_runtime.errors import UnknownCollection
from cocite_runtime.settings import Limits

router = APIRouter(prefix="/v1", tags=["OpenAI-compatible"], route_class=Route)


class TextPart(BaseModel):
    type: Literal["text"]
    text: Text


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: list[TextPart] = Field(default=[], description="Text, or a list of parts of the type `text`.")

    @model_validator(mode="before")
    @classmethod
    def _in_parts(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and isinstance(content := fields.get("content") or "", str):
            return fields | {"content": [{"type": "text", "text": content}]}
        return fields

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content)


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ResponseFormat(BaseModel):
    type: Literal["text"]


class Completion(BaseModel):
    """Sampling, lengths and tools are the server's own affair, so such fields are ignored."""

    model: Text = Field(min_length=1, description="A collection.")
    messages: list[Message] = Field(min_length=1)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    n: Literal[1] | None = None
    response_format: ResponseFormat | None = None
    cocite: Options = Options()

    @model_validator(mode="after")
    def _ends_with_a_question(self) -> Self:
        if self.messages[-1].role != "user":
            raise ValueError("the last of the messages must be the user's")
        return self

    def fields(self, limits: Limits) -> dict[str, Any]:
        """A front end sends all of a conversation every time, so an old turn must not make it fail for good."""
        *earlier, last = self.messages
        turns = [turn for turn in _turns(earlier) if len(turn.question) <= limits.max_question_chars]
        system = [message.text for message in earlier if message.role in ("system", "developer")]
        return self.cocite.fields(self.model) | {
            "question": last.text,
            "history": turns[-limits.max_history_turns :],
            "instructions": "\n".join(filter(None, [*system, self.cocite.instructions])),
        }


@router.get("/models")
async def list_models(relay: Relay) -> JSONResponse:
    """The collections that the caller may read."""
    return JSONResponse({"object": "list", "data": [_model(name) async for name in _collections(relay)]})


@router.get("/models/{model}")
async def get_model(relay: Relay, model: str) -> JSONResponse:
    """One of them."""
    if model not in [name async for name in _collections(relay)]:
        raise UnknownCollection(f"there is no collection {model[:200]!r} that you may read")
    return JSONResponse(_model(model))


@router.post("/chat/completions", responses={200: {"content": {"text/event-stream": {}}}})
async def complete(completion: Completion, relay: Relay) -> Response:
    """Answers the last message, with its sources. The reply's `cocite` has the answer's fields, as /chat names them."""
    fields = completion.fields(relay.request.state.settings)
    head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": completion.model}
    if completion.stream:
        call = relay.stream("AskStream", request=fields)
        first = await relay.while_connected(call, call.read())  # So that an early failure still gets its own status.
        with_usage = bool(completion.stream_options and completion.stream_options.include_usage)
        return EventStream(_chunks(call, first, head | {"object": "chat.completion.chunk"}, with_usage=with_usage))
    response = await relay.call("Ask", **fields)
    message = {"role": "assistant", "content": transcripts.as_text(response.answer) + transcripts.appendix(response)}
    choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
    whole = {"object": "chat.completion", "choices": choices, "usage": _usage(response), "cocite": as_dict(response)}
    return JSONResponse(head | whole)


async def _chunks(call: Any, update: Any, head: dict[str, Any], *, with_usage: bool) -> AsyncIterator[str]:
    def chunk(delta: dict[str, str], finish: str | None = None, **more: Any) -> str:
        return _event(head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}], **more})

    answer = shown = ""
    try:
        yield chunk({"role": "assistant", "content": ""})
        while not update.HasField("response"):
            answer += update.text
            sent, shown = len(shown), transcripts.as_text(answer)
            yield chunk({"content": shown[sent:]})
            update = await call.read()
        yield chunk({"content": transcripts.appendix(update.response)})
        yield chunk({}, "stop", cocite=as_dict(update.response))
        if with_usage:
            yield _event(head | {"choices": [], "usage": _usage(update.response)})
        await call.code()  # Or the call would be logged as cancelled.
        yield "data: [DONE]\n\n"
    except grpc.aio.AioRpcError as error:
        yield _event(as_openai_error(**failure_of(error).model_dump()))
    finally:
        call.cancel()


def _turns(messages: Sequence[Message]) -> list[synthesis_pb2.Turn]:
    spoken = [message for message in messages if message.role in ("user", "assistant") and message.text]
    pairs = (pair for pair in pairwise(spoken) if (pair[0].role, pair[1].role) == ("user", "assistant"))
    return [transcripts.turn_from(question.text, reply.text) for question, reply in pairs]


async def _collections(relay: Relay) -> AsyncIterator[str]:
    token = None
    while token != "":
        page = await relay.call("ListCollections", page_token=token)
        for name in page.collections:
            yield name
        token = page.next_page_token


def _model(name: str) -> dict[str, Any]:
    return {"id": name, "object": "model", "created": 0, "owned_by": "cocite"}


def _usage(response: gateway_pb2.AskResponse) -> dict[str, int]:
    """A language model's tokens, and so none without one."""
    sent, received = response.usage.input_tokens, response.usage.output_tokens
    return {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received}


def _event(data: dict[str, Any]) -> str:
    return f"data: {json.dumps(data)}\n\n"
