"""The stretches of time that English text names."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cocite_text.values.dates import Period, find_dates

_OPENING = re.compile(r"\b(?:from|between) \Z", re.IGNORECASE)
_JOINT = re.compile(r" (?:to|and|until|till) | ?[–-] ?")


class Stretch(NamedTuple):
    first: Period
    last: Period
    start: int
    end: int
    """Where its words are, from the "from" or "between" on."""

    def narrowed(self, question: str) -> str:
        """The question about its first year alone: a text says when a state began, and seldom how long it held."""
        return f"{question[: self.start]}in {self.first.year}{question[self.end :]}"


def stretch_in(question: str) -> Stretch | None:
    return next(_stretches(question), None)


def stretch_around(period: Period, text: str) -> Stretch | None:
    """One that the text names, and that a period lies well within: "from 1999 until 2001" for 2000."""
    return next((s for s in _stretches(text) if s.first.precedes(period) and period.precedes(s.last)), None)


def _stretches(text: str) -> Iterator[Stretch]:
    for first, last in pairwise(find_dates(text)):
        opening = _OPENING.search(text, 0, first.start)
        if opening and _JOINT.fullmatch(text, first.end, last.start):
            yield Stretch(first.period, last.period, opening.start(), last.end)


def without_dates(text: str) -> str:
    for mention in reversed(find_dates(text)):
        text = text[: mention.start] + text[mention.end :]
    return text
