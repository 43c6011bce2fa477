"""The stretch of time that an English question names."""

import re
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
    dates = find_dates(question)
    for first, last in pairwise(dates):
        opening = _OPENING.search(question, 0, first.start)
        if opening and _JOINT.fullmatch(question, first.end, last.start):
            return Stretch(first.period, last.period, opening.start(), last.end)
    return None


def without_dates(text: str) -> str:
    for mention in reversed(find_dates(text)):
        text = text[: mention.start] + text[mention.end :]
    return text
