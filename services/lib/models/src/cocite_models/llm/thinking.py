"""Leaving out the thoughts that a server without a reasoning parser sends as part of the reply."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cocite_models.llm.messages import Delta, Finish

_OPENING, _CLOSING = "<think>", "</think>"


class Thoughts:
    """Some chat templates put the opening tag in the prompt, so that thoughts look like an answer until they end.

    Only a whole reply shows whether a model's does. Until one has shown that it does not, no text is passed on early.
    """

    def __init__(self) -> None:
        self._begins_in_thought: bool | None = None

    def left_out(self, deltas: Iterable[Delta], *, is_free_text: bool) -> Iterator[Delta]:
        """A reply that is held to a schema may have been kept from thinking, and so shows nothing."""
        held, is_answering = "", False
        for delta in deltas:
            if not is_answering:
                held += delta.text
                delta = replace(delta, text=self._answer_in(held, delta.finish, is_free_text))
                is_answering = bool(delta.text)
            yield delta

    def _answer_in(self, text: str, finish: Finish | None, is_free_text: bool) -> str:
        start = text.lstrip()
        if start.startswith(_OPENING):
            return start.partition(_CLOSING)[2].lstrip()
        if _OPENING.startswith(start):  # A tag may be split between pieces.
            return ""
        # A string of JSON may quote the tag, but cannot break a line before it.
        _, closing, answer = text.partition(_CLOSING if is_free_text else f"\n{_CLOSING}")
        if closing:
            self._begins_in_thought = True
            return answer.lstrip()
        if finish is Finish.COMPLETE and is_free_text and self._begins_in_thought is None:
            self._begins_in_thought = False
        may_be_thought = self._begins_in_thought or (is_free_text and self._begins_in_thought is None)
        if finish is Finish.TOKEN_LIMIT and may_be_thought:
            return ""
        return text if finish or self._begins_in_thought is False else ""
