"""Finding the words that a language model says it copied."""

import html
import re

from cocite_synthesis.model.sources import Quote, Source

_ELLIPSIS = re.compile(r"\[?(?:\. ?\. ?\.|…)\]?")
# A figure keeps its point and its commas, so that "1.5" is not found in "15" or in "1, 5".
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]")
_LONGEST_QUOTE = 2000


def located(quote: str, source: Source) -> Quote | None:
    """The sentences that hold a quote, give or take case, spacing, punctuation and what an ellipsis leaves out."""
    tokens = list(_TOKEN.finditer(source.chunk.text))
    spelled, position, first = _spelled(source.chunk.text), 0, None
    for part in _ELLIPSIS.split(html.unescape(quote[:_LONGEST_QUOTE])):
        if (wanted := _spelled(part)) == " ":
            continue
        if (start := spelled.find(wanted, position)) < 0:
            return None
        first = spelled.count(" ", 0, start) if first is None else first
        position = start + len(wanted) - 1
    if first is None:
        return None
    return source.sentences_over(tokens[first].start(), tokens[spelled.count(" ", 0, position) - 1].end())


def _spelled(text: str) -> str:
    return "".join([" ", *(f"{token.casefold()} " for token in _TOKEN.findall(text))])
