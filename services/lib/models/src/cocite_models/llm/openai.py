"""Any server with OpenAI's chat completions: llama.cpp, Ollama, vLLM."""

import json
import re
from collections.abc import Generator, Iterator
from typing import Any

import httpx

from cocite_models.llm.errors import (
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

_ADVICE = "COCITE_LLM_URL, COCITE_GENERATION_MODEL and COCITE_LLM_API_KEY"
# Servers differ in which of these they take, and say so only by refusing a request that has one.
_OPTIONAL_FIELDS = ("top_k", "top_p", "temperature", "stream_options", "max_tokens")
_LINE_END = re.compile(rb"\r\n|\n|\r")


class OpenAICompatible:
    def __init__(self, settings: LanguageModelSettings, model: str) -> None:
        self._model = model
        self._url = f"{settings.llm_url}".rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else ""
        self._client = httpx.Client(headers={"Authorization": f"Bearer {self._key}"} if self._key else None)
        self._refused: frozenset[str] = frozenset()

    def send(self, request: Request, timeout: float) -> Generator[Delta, None, None]:
        try:
            while True:
                body = self._body(request)
                with self._client.stream("POST", self._url, json=body, timeout=timeout) as response:
                    if response.is_success:
                        yield from _deltas(response)
                        return
                    response.read()
                if not self._learn_refused_fields(response, body):
                    raise self._error(response)
        except httpx.TimeoutException as error:
            raise TimedOut from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unreachable(f"no connection to the language model at {self._url} ({type(error).__name__})") from error

    def _body(self, request: Request) -> dict[str, Any]:
        turns = (("system", request.system), ("user", request.prompt))
        body: dict[str, Any] = {
            "model": self._model,
            "messages": [{"role": role, "content": content} for role, content in turns if content],
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "top_p": request.top_p,
            "top_k": request.top_k,
        }
        if request.streamed:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        if request.schema is not None:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.schema},
            }
        return {field: value for field, value in body.items() if field not in self._refused}

    def _learn_refused_fields(self, response: httpx.Response, body: dict[str, Any]) -> bool:
        complaint = response.text if response.status_code in (400, 422) else ""
        if not re.search(r"unsupported|unrecognized|unknown|not (?:support|permitted|allowed)", complaint, re.I):
            return False
        refused = {field for field in _OPTIONAL_FIELDS if field in body and field in complaint}
        self._refused |= refused
        return bool(refused)

    def _error(self, response: httpx.Response) -> LanguageModelError:
        try:
            error = response.json()["error"]
            detail = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, KeyError, TypeError):
            detail = response.reason_phrase
        if "content_filter" in response.text:
            return Blocked("the language model's filter blocked the prompt")
        pause = response.headers.get("Retry-After", "")
        detail = detail.replace(self._key, "[key]") if self._key else detail
        return for_status(response.status_code, detail, _ADVICE, float(pause) if pause.isdecimal() else 0)


def _deltas(response: httpx.Response) -> Iterator[Delta]:
    if "text/event-stream" not in response.headers.get("Content-Type", ""):
        yield _delta(response.read(), whole=True)
        return
    for line in _lines(response):
        field, _, data = line.partition(b":")
        if field == b"error":
            raise Unreachable("the language model reported an error in its reply")
        if field == b"data" and data.strip() not in (b"", b"[DONE]"):
            yield _delta(data, whole=False)


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """Whole lines only. httpx's own would also break at U+2028, which JSON text may hold."""
    pending = b""
    for chunk in response.iter_bytes():
        *lines, pending = _LINE_END.split(pending + chunk)
        yield from lines


def _delta(data: bytes, *, whole: bool) -> Delta:
    try:
        reply = json.loads(data)
        if reply.get("error"):
            raise Unreachable("the language model reported an error in its reply")
        choice = (reply["choices"] or [{}])[0]
        message = choice.get("message" if whole else "delta") or {}
        if message.get("refusal"):
            raise Blocked("the language model declined to answer")
        counts = reply.get("usage")
        usage = Usage(int(counts["prompt_tokens"]), int(counts.get("completion_tokens") or 0)) if counts else None
        if not isinstance(text := message.get("content") or "", str):
            raise TypeError
        return Delta(text, _finish(choice.get("finish_reason"), whole), usage)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable("the server's reply is not a chat completion; check COCITE_LLM_URL") from None


def _finish(reason: str | None, whole: bool) -> Finish | None:
    if reason == "content_filter":
        raise Blocked("the language model's filter blocked its reply")
    if reason in ("abort", "error"):
        raise CutShort(f"the language model stopped before it had finished ({reason})")
    if reason == "length":
        return Finish.TOKEN_LIMIT
    return Finish.COMPLETE if reason or whole else None
