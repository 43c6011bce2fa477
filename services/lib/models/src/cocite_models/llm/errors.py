"""The ways in which a language model can fail to answer."""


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


class Blocked(LanguageModelError):
    """The provider's filters stopped the prompt or the reply."""


class OutOfTokens(LanguageModelError):
    """The token limit was reached before there was a usable reply."""


class CutShort(LanguageModelError):
    """The reply broke off before the model had finished."""


class Unreadable(LanguageModelError):
    """The reply is empty, or not in the form that was asked for."""


def for_status(status: int, detail: str, advice: str, retry_after: float = 0.0) -> LanguageModelError:
    """The error that an HTTP status means. `advice` says which settings to check, if the fault is the caller's."""
    if status in (408, 429) or status >= 500:
        state = "is limiting the rate of requests" if status == 429 else "is unavailable"
        return Unreachable(f"the language model {state} (HTTP {status})", retry_after)
    detail = " ".join(detail.split())[:200]
    return Rejected(f"the language model refused the request (HTTP {status}: {detail}); check {advice}")
