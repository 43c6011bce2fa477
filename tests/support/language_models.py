"""Loopback servers that speak Gemini's and OpenAI's wire formats and reply as a test scripts them.

    with GeminiServer() as server:
        server.script(Fail(429), Say("Lucca ", "[C1]."))
        model = language_model(LanguageModelSettings(**server.settings))

A step is a `Say`, `Fail`, `Stall`, `Block` or `Raw`; a string or a dict to say; or a function from the prompt to any of
those. The last step repeats.
"""

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Say:
    """`then`: "stop", "length", "filter", "other"; in a stream also "end" (no finish), "drop", "stall", "trickle"."""

    def __init__(self, *chunks, then="stop", thought=""):
        self.chunks, self.then, self.thought = chunks, then, thought


@dataclass
class Fail:
    status: int
    message: str = "scripted failure"
    retry_after: int | None = None


class Stall:
    """Never replies."""


class Block:
    """The provider's filter refuses the prompt."""


@dataclass
class Raw:
    body: bytes


@dataclass
class Received:
    path: str
    headers: dict
    body: dict
    prompt: str
    system: str
    streamed: bool


class _Server:
    def __init__(self):
        self.requests = []
        self.context_tokens = None  # Gemini refuses a longer prompt, and Ollama reads only so much of it.
        self.hung_up = threading.Event()
        self._steps = ["OK"]
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def environment(self):
        return {f"COCITE_{name.upper()}": str(value) for name, value in self.settings.items()}

    def script(self, *steps):
        with self._lock:
            self._steps = list(steps)

    def serve(self, wire, body):
        try:
            request = Received(wire.path, dict(wire.headers), json.loads(body), *self._read(wire.path, body))
        except ValueError as error:
            return self._fail(wire, Fail(400, str(error)))
        if isinstance(self, GeminiServer) and _tokens(request.prompt) > (self.context_tokens or 10**6):
            return self._fail(wire, Fail(400, "The input token count exceeds the maximum number of tokens allowed."))
        with self._lock:
            self.requests.append(request)
            step = self._steps.pop(0) if len(self._steps) > 1 else self._steps[0]
        step = step(request.prompt) if callable(step) else step
        step = json.dumps(step) if isinstance(step, dict) else step
        match Say(step) if isinstance(step, str) else step:
            case Fail() as failure:
                self._fail(wire, failure)
            case Stall():
                self._closing.wait()
            case Block():
                self._block(wire, request)
            case Raw(body):
                wire.whole(200, body)
            case Say() as say if request.streamed:
                self._stream(wire, request, self._as_sent(request, say))
            case Say() as say:
                wire.whole(200, self._whole(request, self._as_sent(request, say)).encode())
        return None

    def _as_sent(self, request, say):
        return say

    def _fail(self, wire, failure):
        body = json.dumps({"error": {"code": failure.status, "message": failure.message}})
        wire.whole(failure.status, body.encode(), retry_after=failure.retry_after)

    def _stream(self, wire, request, say):
        wire.begin_stream(self._STREAM_TYPE)
        wire.chunk(self._OPENING)
        for text in say.chunks:
            wire.chunk(self._piece(text))
        while say.then == "trickle" and not self._closing.wait(0.02):
            wire.chunk(self._piece("."))
        if say.then == "stall":
            self._closing.wait()
        if say.then in ("drop", "stall", "trickle"):
            return
        if say.then != "end":
            wire.chunk(self._closing_piece(request, say))
        wire.end_stream()


class GeminiServer(_Server):
    """Reads and writes the SDK's own message types, and refuses what Vertex AI is documented to refuse."""

    _PATH = re.compile(
        r"/v1/projects/[^/]+/locations/[^/]+/publishers/google/models/([^/:]+):(streamG|g)enerateContent(\?.*)?"
    )
    _STREAM_TYPE = "application/json; charset=UTF-8"
    _OPENING = "["

    def __init__(self):
        from google.cloud import aiplatform_v1

        super().__init__()
        self._types = aiplatform_v1
        self.thinks_hard = False
        self.settings = {
            "llm": "gemini",
            "project_id": "test-project",
            "llm_url": self.url,
            "llm_backoff_seconds": 0.01,
        }

    def _read(self, path, body):
        if not (address := self._PATH.fullmatch(path)):
            raise ValueError(f"no such method: {path}")
        request = self._types.GenerateContentRequest.from_json(body)
        config = request.generation_config
        if address[1].startswith("gemini-3.8") and any(name in config for name in ("temperature", "top_p", "top_k")):
            raise ValueError("this model takes no sampling parameters")
        if "response_json_schema" in config and config.response_mime_type != "application/json":
            raise ValueError("a schema needs the response type application/json")
        if "thinking_level" in config.thinking_config and address[1].startswith("gemini-2"):
            raise ValueError("thinking_level is not supported by this model")
        if "thinking_budget" in config.thinking_config and address[1].startswith("gemini-2.0"):
            raise ValueError("thinking is not supported by this model")
        if not request.contents or request.contents[-1].role != "user":
            raise ValueError("the last turn must be the user's")
        prompt, system = ("".join(p.text for p in c.parts) for c in (request.contents[-1], request.system_instruction))
        return prompt, system, address[2] == "streamG"

    def _as_sent(self, request, say):
        """Left to its own level, the model thinks at length, and thoughts count against the limit."""
        config = request.body["generationConfig"]
        if self.thinks_hard and "thinkingConfig" not in config:
            return Say(then="length", thought="hmm " * config["maxOutputTokens"])
        return say

    def _response(self, parts, request=None, say=None):
        response = self._types.GenerateContentResponse(candidates=[{"content": {"role": "model", "parts": parts}}])
        if say:
            raw = type(response).pb(response)
            raw.candidates[0].finish_reason = {"stop": 1, "length": 2, "filter": 3, "other": 99}.get(say.then, 0)
            raw.usage_metadata.prompt_token_count = _tokens(f"{request.system} {request.prompt}")
            raw.usage_metadata.candidates_token_count = _tokens("".join(say.chunks))
            raw.usage_metadata.thoughts_token_count = _tokens(say.thought)
        return json.dumps(json.loads(type(response).to_json(response)), ensure_ascii=False)

    def _whole(self, request, say):
        thoughts = [{"text": say.thought, "thought": True}] if say.thought else []
        return self._response(thoughts + [{"text": text} for text in say.chunks], request, say)

    def _piece(self, text):
        return self._response([{"text": text}]) + ",\r\n"

    def _closing_piece(self, request, say):
        return self._response([], request, say) + "]"

    def _block(self, wire, request):
        response = self._types.GenerateContentResponse(prompt_feedback={"block_reason": "PROHIBITED_CONTENT"})
        body = type(response).to_json(response)
        wire.whole(200, (f"[{body}]" if request.streamed else body).encode())


class OpenAIServer(_Server):
    _STREAM_TYPE = "text/event-stream"
    _OPENING = ': ping\n\ndata: {"choices": [{"delta": {"role": "assistant", "content": null}}]}\n\n'

    def __init__(self):
        super().__init__()
        self.settings = {
            "llm": "openai",
            "generation_model": "scripted",
            "llm_url": f"{self.url}/v1",
            "llm_backoff_seconds": 0.01,
        }

    def _read(self, path, body):
        if path != "/v1/chat/completions":
            raise ValueError(f"no such route: {path}")
        request = json.loads(body)
        turns = {message["role"]: message["content"] for message in request["messages"]}
        if (wanted := request.get("response_format", {}).get("json_schema", {})).get("strict"):
            _check_strict(wanted["schema"])
        return turns["user"], turns.get("system", ""), request.get("stream", False)

    def _ending(self, request, say):
        reason = {"stop": "stop", "length": "length", "filter": "content_filter"}.get(say.then, "abort")
        output = _tokens("".join(say.chunks)) + _tokens(say.thought)
        read = _tokens(f"{request.system} {request.prompt}")
        return reason, {
            "prompt_tokens": min(read, self.context_tokens or read),
            "completion_tokens": output,
            "completion_tokens_details": {"reasoning_tokens": _tokens(say.thought)},
        }

    def _whole(self, request, say):
        reason, usage = self._ending(request, say)
        message = {"role": "assistant", "content": "".join(say.chunks), "reasoning_content": say.thought}
        return json.dumps({"choices": [{"message": message, "finish_reason": reason}], "usage": usage})

    def _piece(self, text):
        return _event({"choices": [{"delta": {"content": text}, "finish_reason": None}]})

    def _closing_piece(self, request, say):
        reason, usage = self._ending(request, say)
        last = _event({"choices": [{"delta": {}, "finish_reason": reason}]})
        return last + _event({"choices": [], "usage": usage}) + "data: [DONE]\n\n"

    def _block(self, wire, request):
        wire.whole(400, b'{"error": {"code": "content_filter", "message": "The prompt was filtered."}}')


def _check_strict(schema):
    """OpenAI's rules for a schema that it enforces."""
    if "default" in schema:
        raise ValueError("Invalid schema: 'default' is not permitted")
    fields = schema.get("properties", {})
    if fields and (schema.get("additionalProperties") is not False or set(schema["required"]) != set(fields)):
        raise ValueError("Invalid schema: objects must be closed, with every property required")
    for inner in (*fields.values(), *schema.get("$defs", {}).values()):
        _check_strict(inner)


def _event(data):
    return f"data: {json.dumps(data, ensure_ascii=False)}\n\n"


def _tokens(text):
    return len(re.findall(r"\w+", text))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.close_connection = True
        try:
            self.server.owner.serve(self, self.rfile.read(int(self.headers["Content-Length"])))
        except ConnectionError:
            self.server.owner.hung_up.set()

    def whole(self, status, body, retry_after=None):
        headers = {"Content-Type": "application/json; charset=UTF-8", "Content-Length": len(body)}
        self._begin(status, headers | ({} if retry_after is None else {"Retry-After": retry_after}))
        self.wfile.write(body)

    def begin_stream(self, content_type):
        self._begin(200, {"Content-Type": content_type, "Transfer-Encoding": "chunked"})

    def chunk(self, text):
        data = text.encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def end_stream(self):
        self.chunk("")

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
