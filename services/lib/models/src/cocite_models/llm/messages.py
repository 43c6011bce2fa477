"""What passes between the client and a provider's back end."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol

from cocite_models.llm.failures import OutOfTokens


@dataclass(frozen=True, slots=True)
class Request:
    prompt: str
    system: str
    max_tokens: int
    temperature: float
    top_p: float
    top_k: int
    streamed: bool = False
    schema: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included."""
    thinking_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.thinking_tokens + other.thinking_tokens,
        )


class Finish(Enum):
    COMPLETE = "complete"
    TOKEN_LIMIT = "token limit"


@dataclass(frozen=True, slots=True)
class Delta:
    """One piece of a reply. A reply that is not streamed is a single piece."""

    text: str = ""
    finish: Finish | None = None
    usage: Usage | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    usage: Usage
    truncated: bool
    """The token limit ended it, perhaps in the middle of a sentence."""

    def require_whole(self) -> None:
        if not self.truncated:
            return
        reached = "the language model reached its token limit"
        # With no text to show for them, the tokens went on thinking, whether or not the server says so.
        if thinking := self.usage.thinking_tokens if self.text.strip() else self.usage.output_tokens:
            raise OutOfTokens(
                f"{reached}, after spending {thinking:,} tokens on thinking; "
                "raise COCITE_LLM_MAX_TOKENS, or lower COCITE_LLM_THINKING"
            )
        raise OutOfTokens(f"{reached}; raise COCITE_LLM_MAX_TOKENS")


class Backend(Protocol):
    def send(self, request: Request, timeout: float) -> Generator[Delta, None, None]:
        """One attempt. Fails only with a LanguageModelError; `timeout` bounds each wait on the network."""
