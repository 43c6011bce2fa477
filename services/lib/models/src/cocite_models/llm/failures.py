"""The ways in which a language model can fail to answer."""

import re
from collections.abc import Mapping

# In the words of OpenAI, vLLM, llama.cpp and Gemini.
_OVERFLOW = re.compile(r"context[ _](?:length|size|window)|maximum model length|input token count", re.IGNORECASE)
_NO_QUOTA = re.compile(r"exceeded your current quota|quota exceeded", re.IGNORECASE)
_RENEWS_SOON = re.compile(r"per[ _]?minute|retry in", re.IGNORECASE)


class LanguageModelError(RuntimeError):
    """The message names the cause in one line."""


class Unreachable(LanguageModelError):
    """The server is down, overloaded or rate-limiting. A later attempt may work."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TimedOut(LanguageModelError):
    """The reply was not complete by the deadline."""


class Rejected(LanguageModelError):
    """The server refused the request itself, as it does for a wrong key or model. Settings must change."""


class OutOfQuota(Rejected):
    """The account's credit or daily allowance is used up, so asking again soon would not help."""


class TooLong(LanguageModelError):
    """The prompt does not fit in the model's context."""

    def __init__(self, evidence: str) -> None:
        super().__init__(
            f"the prompt is too long for the language model ({evidence}); lower COCITE_PROMPT_TOKENS, or give the "
            "server a larger context (OLLAMA_CONTEXT_LENGTH, --ctx-size or --max-model-len)"
        )


class Blocked(LanguageModelError):
    """The provider's filters stopped the prompt or the reply."""


class OutOfTokens(LanguageModelError):
    """The token limit was reached before there was a usable reply."""


class CutShort(LanguageModelError):
    """The reply broke off before the model had finished."""


class Unreadable(LanguageModelError):
    """The reply is empty, or not in the form that was asked for."""


def for_status(status: int, detail: str, advice: Mapping[int, str], retry_after: float = 0.0) -> LanguageModelError:
    """The error that an HTTP status and its text mean. `advice` says what to check for a status; 400 is the default."""
    said = f"HTTP {status}: {' '.join(detail.split())[:200]}"
    if _OVERFLOW.search(detail):
        return TooLong(said)
    if status == 402 or (_NO_QUOTA.search(detail) and not _RENEWS_SOON.search(detail)):
        return OutOfQuota(f"the language model's quota is used up ({said}); raise it or add credit with the provider")
    if status in (408, 429) or status >= 500:
        state = "is limiting the rate of requests" if status == 429 else "is unavailable"
        return Unreachable(f"the language model {state} ({said})", retry_after)
    return Rejected(f"the language model refused the request ({said}); check {advice.get(status, advice[400])}")
