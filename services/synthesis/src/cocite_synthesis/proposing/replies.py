"""A yes or a no that a passage gives to the very question that is asked, as in a list of questions or a form."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES

_REPLY = re.compile(r"(?:A: )?(?:(?P<yes>Yes)|No)(?:[,!]|\.?$)")
# As the readers word boxes. An empty one says no only on a form that somebody has filled in.
_EMPTY_BOX, _TICK = "Not ticked.", "(ticked)."


def replies_to(question: str, sources: Sequence[Source]) -> Iterator[tuple[str, Quote]]:
    """Each quote has the question with its reply."""
    words = _words(question)
    for source in sources:
        for asked, reply in pairwise(source.sentences):
            if asked.text.endswith("?") and _is_the_same(words, _words(asked.text.removeprefix("Q: "))):
                if said := _REPLY.match(reply.text):
                    yield YES if said["yes"] else NO, asked.joined(reply)
                elif reply.text == _EMPTY_BOX and _TICK in source.chunk.text:
                    yield NO, asked.joined(reply)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _is_the_same(question: list[str], other: list[str]) -> bool:
    """Word for word, but that the verb which opens a question may stand further on."""
    return any(word == question[0] and other[:at] + other[at + 1 :] == question[1:] for at, word in enumerate(other))
