"""Clients of language models: Gemini, and any OpenAI-compatible server.

Importing this package is cheap: Google's libraries and httpx load at the first request.
"""

from cocite_models.llm.client import LanguageModel, language_model
from cocite_models.llm.errors import (
    Blocked,
    CutShort,
    LanguageModelError,
    OutOfTokens,
    Rejected,
    TimedOut,
    Unreachable,
    Unreadable,
)
from cocite_models.llm.forms import Form
from cocite_models.llm.messages import Reply, Usage
from cocite_models.llm.settings import LanguageModelSettings

__all__ = [
    "Blocked",
    "CutShort",
    "Form",
    "LanguageModel",
    "LanguageModelError",
    "LanguageModelSettings",
    "OutOfTokens",
    "Rejected",
    "Reply",
    "TimedOut",
    "Unreachable",
    "Unreadable",
    "Usage",
    "language_model",
]
