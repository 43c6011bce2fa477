"""Leaving out the thoughts that a server without a reasoning parser sends as part of the reply."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cocite_models.llm.messages import Delta

_OPENING, _CLOSING = "<think>", "</think>"


def without_thoughts(deltas: Iterable[Delta]) -> Iterator[Delta]:
    """Holds text back until it is clear that the answer has begun, since a tag may be split between pieces."""
    held, is_answering = "", False
    for delta in deltas:
        if not is_answering:
            held += delta.text
            delta = replace(delta, text=_answer_in(held))
            is_answering = bool(delta.text)
        yield delta


def _answer_in(text: str) -> str:
    start = text.lstrip()
    if start.startswith(_OPENING):
        return start.partition(_CLOSING)[2].lstrip()
    if _OPENING.startswith(start):
        return ""
    # Some chat templates put the opening tag in the prompt.
    return text.partition(f"\n{_CLOSING}\n")[2].lstrip() or text
