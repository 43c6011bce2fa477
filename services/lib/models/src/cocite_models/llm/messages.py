"""What passes between the client and a provider's back end."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol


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


class Backend(Protocol):
    def send(self, request: Request, timeout: float) -> Generator[Delta, None, None]:
        """One attempt. Fails only with a LanguageModelError; `timeout` bounds each wait on the network."""
