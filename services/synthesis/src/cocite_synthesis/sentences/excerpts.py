"""Putting sentences together: one with its neighbours, or several that do not repeat each other."""

from collections.abc import Iterable, Sequence

from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote

_EXCERPT_WORDS = 70  # Few statements lean on more than the next sentences.
_REPEAT = 0.7  # A sentence that has this share of its words from one before it says nothing new.
_MOST_CHARACTERS = 1100


def around(sentence: Quote, most_words: int = _EXCERPT_WORDS) -> Quote:
    """The sentence with as many of its neighbours as fit, the one before it first."""
    sentences = sentence.source.sentences
    place = next(index for index, each in enumerate(sentences) if each.end > sentence.start)
    excerpt = sentence
    for index in sorted(range(len(sentences)), key=lambda index: abs(index - place)):
        wider = excerpt.joined(sentences[index])
        excerpt = wider if len(wider.text.split()) <= most_words else excerpt
    return excerpt


def distinct(quotes: Iterable[Quote], most: int, room: int = _MOST_CHARACTERS) -> list[Quote]:
    """The first few that do not repeat each other, and make an answer of a length to read."""
    chosen: dict[Quote, Terms] = {}
    for quote in quotes:
        terms = content_terms(quote.text, quote.source.language)
        repeats = any(len(terms & other) >= _REPEAT * len(terms) for other in chosen.values())
        if not chosen or (len(quote.text) <= room and not repeats):
            chosen[quote] = terms
            room -= len(quote.text)
        if len(chosen) == most:
            break
    return list(chosen)


def in_reading_order(quotes: Sequence[Quote]) -> list[Quote]:
    """The best source first, each source's sentences as it has them, and neighbours as one quote."""
    sources = list(dict.fromkeys(quote.source for quote in quotes))
    merged: list[Quote] = []
    for quote in sorted(quotes, key=lambda quote: (sources.index(quote.source), quote.start)):
        last = merged[-1] if merged else None
        if last and last.source is quote.source and quote.source.chunk.text[last.end : quote.start] in ("", " "):
            merged[-1] = last.joined(quote)
        else:
            merged.append(quote)
    return merged
