"""Sizes in tokens, without the model's tokeniser."""

import re

_BYTES_IN_A_TOKEN = 3  # On the safe side for English, and about right for other scripts.
_WORD = re.compile(r"\w+")
_SMALLEST_WINDOW = 1024
# Ollama cuts a prompt to its window, to one token less, or to half of it and two more. A window is a power of two.
_CUT_SIZES = frozenset(2**power + extra for power in range(11, 18) for extra in (-1, 0, 2))


def estimate_tokens(text: str) -> int:
    return len(text.encode()) // _BYTES_IN_A_TOKEN + 1


def was_cut(prompt: str, tokens_read: int) -> bool:
    """Whether a server's own count shows that it read only part of the prompt. No word is less than a token."""
    return _SMALLEST_WINDOW <= tokens_read < len(_WORD.findall(prompt))


def may_have_been_cut(prompt: str, tokens_read: int) -> bool:
    return tokens_read in _CUT_SIZES and estimate_tokens(prompt) > tokens_read
