"""Gemini on Vertex AI, through the REST transport of google-cloud-aiplatform."""

import re
from collections.abc import Generator
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import requests
from google.api_core.exceptions import GoogleAPICallError
from google.auth.credentials import AnonymousCredentials
from google.auth.exceptions import GoogleAuthError, TransportError
from google.cloud.aiplatform_v1 import (
    Candidate,
    Content,
    GenerateContentRequest,
    GenerateContentResponse,
    GenerationConfig,
    Part,
    PredictionServiceClient,
)
from google.cloud.aiplatform_v1.services.prediction_service.transports.rest import PredictionServiceRestTransport
from google.protobuf.json_format import ParseDict, ParseError

from cocite_models.llm.failures import Blocked, CutShort, Rejected, TimedOut, Unreachable, Unreadable, for_status
from cocite_models.llm.messages import Delta, Finish, Request, Usage
from cocite_models.llm.settings import LanguageModelSettings

_ADVICE = {
    400: "COCITE_GENERATION_MODEL, and that it takes this COCITE_LLM_THINKING and COCITE_LLM_MAX_TOKENS",
    403: "COCITE_PROJECT_ID, that aiplatform.googleapis.com is enabled there, and the role roles/aiplatform.user",
    404: "COCITE_GENERATION_MODEL, and that it is offered in COCITE_VERTEX_LOCATION (the newest are only in global)",
}
_FINISHES = {"FINISH_REASON_UNSPECIFIED": None, "STOP": Finish.COMPLETE, "MAX_TOKENS": Finish.TOKEN_LIMIT}
_FILTERS = frozenset({"SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR"})
_FIRST_WITHOUT_SAMPLING = (3, 6)
_FIRST_WITH_BUDGETS, _FIRST_WITH_LEVELS = (2, 5), (3, 0)
_BUDGETS = {"minimal": 512, "low": 512, "medium": 2048, "high": 8192}  # 512 is the least that every 2.5 model takes.


def host_for(location: str) -> str:
    if location == "global":
        return "aiplatform.googleapis.com"
    if location in ("us", "eu"):
        return f"aiplatform.{location}.rep.googleapis.com"
    return f"{location}-aiplatform.googleapis.com"


def _version(model: str) -> tuple[int, int] | None:
    found = re.search(r"gemini-(\d+)(?:\.(\d+))?", model)
    return (int(found[1]), int(found[2] or 0)) if found else None


def _takes_sampling(model: str) -> bool:
    """Whether to send temperature, top-p and top-k. A name without a version may be of any, so it gets none."""
    return (_version(model) or _FIRST_WITHOUT_SAMPLING) < _FIRST_WITHOUT_SAMPLING


def _thinking(model: str, chosen: str | None) -> dict[str, object] | None:
    """Thoughts count against the token limit, and at the model's own level they can leave no room for the answer."""
    version = _version(model) or (_FIRST_WITH_LEVELS if chosen else (0, 0))
    level = chosen or "low"
    if level == "default" or version < _FIRST_WITH_BUDGETS:
        return None
    return {"thinking_level": level.upper()} if version >= _FIRST_WITH_LEVELS else {"thinking_budget": _BUDGETS[level]}


def _in_order(schema: Any) -> Any:
    """A schema travels as a protobuf map, which forgets the order of its properties."""
    if isinstance(schema, list):
        return list(map(_in_order, schema))
    if not isinstance(schema, dict):
        return schema
    order = {"propertyOrdering": list(schema["properties"])} if schema.get("type") == "object" else {}
    return {key: _in_order(value) for key, value in schema.items()} | order


class Gemini:
    def __init__(self, settings: LanguageModelSettings, model: str) -> None:
        self._url = urlsplit(settings.llm_url or f"https://{host_for(settings.vertex_location)}")
        parent = f"projects/{settings.project_id}/locations/{settings.vertex_location}"
        self._model = model if model.startswith("projects/") else f"{parent}/publishers/google/models/{model}"
        self._thinking = _thinking(model, settings.llm_thinking)

    def send(self, request: Request, timeout: float) -> Generator[Delta, None, None]:
        message = self._message(request)
        try:
            if not request.streamed:
                yield _delta(self._client.generate_content(message, timeout=timeout))
                return
            responses = self._client.stream_generate_content(message, timeout=timeout)
            try:
                yield from map(_delta, responses)
            finally:
                responses.cancel()  # type: ignore[attr-defined]
        except GoogleAPICallError as error:
            # The library puts the method and address before the server's own words.
            raise for_status(error.code or 500, error.message.split(": ", 1)[-1], _ADVICE) from error
        except requests.Timeout as error:
            raise TimedOut from error
        except (requests.RequestException, TransportError) as error:
            raise Unreachable(f"no connection to Gemini at {self._url.netloc} ({type(error).__name__})") from error
        except GoogleAuthError as error:
            raise Rejected(
                "Google's credentials are missing or expired; run `gcloud auth application-default login`, "
                "or set GOOGLE_APPLICATION_CREDENTIALS"
            ) from error
        except (ValueError, ParseError) as error:
            if "Unfinished stream" in str(error):
                raise CutShort("Gemini's reply broke off before it had finished") from None
            raise Unreadable(f"the reply from {self._url.netloc} is not one of Gemini's") from None

    @cached_property
    def _client(self) -> PredictionServiceClient:
        # A token is never sent in the clear, so a plain HTTP endpoint, such as a local proxy, gets none.
        credentials = AnonymousCredentials() if self._url.scheme == "http" else None  # type: ignore[no-untyped-call]
        host = self._url.geturl().rstrip("/")
        return PredictionServiceClient(transport=PredictionServiceRestTransport(host=host, credentials=credentials))

    def _message(self, request: Request) -> GenerateContentRequest:
        config = GenerationConfig(max_output_tokens=request.max_tokens, thinking_config=self._thinking)
        if _takes_sampling(self._model):
            config.temperature, config.top_p, config.top_k = request.temperature, request.top_p, request.top_k
        if request.schema is not None:
            config.response_mime_type = "application/json"
            ParseDict(_in_order(request.schema), GenerationConfig.pb(config).response_json_schema)
        return GenerateContentRequest(
            model=self._model,
            contents=[Content(role="user", parts=[Part(text=request.prompt)])],
            system_instruction=Content(parts=[Part(text=request.system)]) if request.system else None,
            generation_config=config,
        )


def _delta(response: GenerateContentResponse) -> Delta:
    if reason := response.prompt_feedback.block_reason:
        raise Blocked(f"Gemini blocked the prompt ({getattr(reason, 'name', reason)})")
    counts = response.usage_metadata
    thoughts = counts.thoughts_token_count
    usage = Usage(counts.prompt_token_count, counts.candidates_token_count + thoughts, thoughts)
    candidate = response.candidates[0] if response.candidates else Candidate()
    text = "".join(part.text for part in candidate.content.parts if not part.thought)
    return Delta(text, _finish(candidate), usage if usage != Usage() else None)


def _finish(candidate: Candidate) -> Finish | None:
    # Read from the raw message, because a reason that is newer than the library has no member in its enum.
    raw = Candidate.pb(candidate)
    known = raw.DESCRIPTOR.fields_by_name["finish_reason"].enum_type.values_by_number.get(raw.finish_reason)
    reason = known.name if known else f"reason {raw.finish_reason}"
    if reason in _FINISHES:
        return _FINISHES[reason]
    if reason in _FILTERS:
        raise Blocked(f"Gemini blocked its reply ({reason})")
    raise CutShort(f"Gemini stopped before it had finished ({reason})")
