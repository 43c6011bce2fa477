"""Clients of language models: Gemini, and any OpenAI-compatible server.

Importing this package is cheap: Google's libraries and httpx load at the first request.
"""

from cocite_models.llm.client import LanguageModel, language_model
from cocite_models.llm.deadlines import time_for_the_model
from cocite_models.llm.failures import (
    Blocked,
    CutShort,
    LanguageModelError,
    OutOfQuota,
    OutOfTokens,
    Rejected,
    TimedOut,
    TooLong,
    Unreachable,
    Unreadable,
)
from cocite_models.llm.forms import Form
from cocite_models.llm.messages import Reply, Usage
from cocite_models.llm.metering import metered
from cocite_models.llm.settings import LanguageModelSettings
from cocite_models.llm.sizes import estimate_tokens

__all__ = [
    "Blocked",
    "CutShort",
    "Form",
    "LanguageModel",
    "LanguageModelError",
    "LanguageModelSettings",
    "OutOfQuota",
    "OutOfTokens",
    "Rejected",
    "Reply",
    "TimedOut",
    "TooLong",
    "Unreachable",
    "Unreadable",
    "Usage",
    "estimate_tokens",
    "language_model",
    "metered",
    "time_for_the_model",
]
