"""Any server with OpenAI's chat completions: llama.cpp, Ollama, vLLM."""

import json
import re
from collections.abc import Generator, Iterator
from typing import Any

import httpx

from cocite_models.llm.failures import (
    Blocked,
    CutShort,
    LanguageModelError,
    TimedOut,
    Unreachable,
    Unreadable,
    for_status,
)
from cocite_models.llm.messages import Delta, Finish, Request, Usage
from cocite_models.llm.settings import LanguageModelSettings
from cocite_models.llm.thinking import Thoughts

_ADVICE = {
    400: "COCITE_LLM_URL and COCITE_GENERATION_MODEL",
    401: "COCITE_LLM_API_KEY",
    403: "COCITE_LLM_API_KEY, and that it may use COCITE_GENERATION_MODEL",
    404: "COCITE_GENERATION_MODEL, and that COCITE_LLM_URL ends in /v1",
}
# Servers differ in which of these they take, and say so only by refusing a request that has one.
# Those of sampling are in the order in which they can best be spared.
_SAMPLING_FIELDS = ("top_k", "top_p", "temperature")
_OTHER_FIELDS = ("stream_options", "max_tokens")
_UNKNOWN_FIELD = re.compile(r"unsupported|unrecognized|unknown|not (?:support|permitted|allowed)", re.IGNORECASE)
_LINE_END = re.compile(rb"\r\n|\n|\r")


class OpenAICompatible:
    def __init__(self, settings: LanguageModelSettings, model: str) -> None:
        self._model = model
        self._url = f"{settings.llm_url}".rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else ""
        self._client = httpx.Client(headers={"Authorization": f"Bearer {self._key}"} if self._key else None)
        self._thinking = None if settings.llm_thinking == "default" else settings.llm_thinking
        self._refused: frozenset[str] = frozenset()
        self._thoughts = Thoughts()

    def send(self, request: Request, timeout: float) -> Generator[Delta, None, None]:
        refused = self._refused
        try:
            while True:
                body = self._body(request, refused)
                with self._client.stream("POST", self._url, json=body, timeout=timeout) as response:
                    if response.is_success:
                        self._refused |= refused  # Only now, as a complaint of something else may quote the body.
                        yield from self._thoughts.left_out(self._deltas(response), is_free_text=request.schema is None)
                        return
                    response.read()
                if field := _blamed_field(response, body):
                    refused |= {field}
                else:
                    raise self._error(response.status_code, response.content, response.headers.get("Retry-After", ""))
        except httpx.TimeoutException as error:
            raise TimedOut from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unreachable(f"no connection to the language model at {self._url} ({type(error).__name__})") from error

    def _body(self, request: Request, refused: frozenset[str]) -> dict[str, Any]:
        turns = (("system", request.system), ("user", request.prompt))
        body: dict[str, Any] = {
            "model": self._model,
            "messages": [{"role": role, "content": content} for role, content in turns if content],
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "top_p": request.top_p,
            "top_k": request.top_k,
        }
        if self._thinking:
            body["reasoning_effort"] = self._thinking
        if request.streamed:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        if request.schema is not None:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": request.schema},
            }
        return {field: value for field, value in body.items() if field not in refused}

    def _deltas(self, response: httpx.Response) -> Iterator[Delta]:
        if "text/event-stream" not in response.headers.get("Content-Type", ""):
            yield self._delta(response.read(), whole=True)
            return
        for line in _lines(response):
            field, _, data = line.partition(b":")
            if field == b"error":
                raise self._error(500, data)
            if field == b"data" and data.strip() not in (b"", b"[DONE]"):
                yield self._delta(data, whole=False)

    def _delta(self, data: bytes, *, whole: bool) -> Delta:
        try:
            reply = json.loads(data)
            if reply.get("error"):
                raise self._error(500, data)
            choice = (reply["choices"] or [{}])[0]
            message = choice.get("message" if whole else "delta") or {}
            if message.get("refusal"):
                raise Blocked("the language model declined to answer")
            return Delta(_text(message.get("content")), _finish(choice.get("finish_reason"), whole), _usage(reply))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Unreadable("the server's reply is not a chat completion; check COCITE_LLM_URL") from None

    def _error(self, status: int, body: bytes, retry_after: str = "") -> LanguageModelError:
        if b"content_filter" in body:
            return Blocked("the language model's filter blocked the prompt")
        detail = _complaint(body) or httpx.codes.get_reason_phrase(status)
        detail = detail.replace(self._key, "[key]") if self._key else detail
        return for_status(status, detail, _ADVICE, float(retry_after) if retry_after.isdecimal() else 0)


def _blamed_field(response: httpx.Response, body: dict[str, Any]) -> str:
    """One at a time, since a server may take either of two. Any mention of a sampling field counts, as in "topP"."""
    complaint = response.text if response.status_code in (400, 422) else ""
    suspects = _SAMPLING_FIELDS + (_OTHER_FIELDS if _UNKNOWN_FIELD.search(complaint) else ())
    named = (field for field in suspects if re.search(field.replace("_", "[_ -]?"), complaint, re.IGNORECASE))
    return next((field for field in named if field in body), "")


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """Whole lines only. httpx's own would also break at U+2028, which JSON text may hold."""
    pending = b""
    for chunk in response.iter_bytes():
        *lines, pending = _LINE_END.split(pending + chunk)
        yield from lines


def _complaint(body: bytes) -> str:
    """Servers give it as `error.message`, `error` or `message`."""
    try:
        reply = json.loads(body)
        error = reply.get("error", reply)
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, KeyError, AttributeError, RecursionError):
        return ""


def _text(content: Any) -> str:
    """Content is text, or a list of parts of which only some are text."""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content or () if part["type"] == "text")


def _usage(reply: dict[str, Any]) -> Usage | None:
    if not (counts := reply.get("usage")):
        return None
    thinking = (counts.get("completion_tokens_details") or {}).get("reasoning_tokens")
    return Usage(int(counts["prompt_tokens"]), int(counts.get("completion_tokens") or 0), int(thinking or 0))


def _finish(reason: str | None, whole: bool) -> Finish | None:
    if reason == "content_filter":
        raise Blocked("the language model's filter blocked its reply")
    if reason in ("abort", "error"):
        raise CutShort(f"the language model stopped before it had finished ({reason})")
    if reason == "length":
        return Finish.TOKEN_LIMIT
    return Finish.COMPLETE if reason or whole else None
