"""False twins that code makes of a true statement, for the slips that the model is slowest to see."""

import random
import re
from collections.abc import Iterator
from itertools import combinations

from cocite_synthesis.model.overlap import content_terms
from cocite_text.english.names import name_spans
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import find_quantities
from training.checker.examples import NOT_SUPPORTED, SILENT, SUPPORTED, Example

Span = tuple[int, int]
_COORDINATES = re.compile(r"\b(?:and|or|with|is|was|as|known|called)\b|[(/]|^\W*$")
_ASIDE = re.compile(r", (?:which|who|including|because|after|while|but|and) [^,;]+(?=[,.])|, [\w -]{3,30}(?=,? and )")


def with_twins(true: Example, chance: random.Random) -> Iterator[Example]:
    """The pair and one twin, in which two names or figures have changed places. Nothing if there is no such twin."""
    statement = true.statement
    twins = [twin for spans in (_names, _years, _amounts) for twin in _exchanged(statement, spans(statement))]
    if twins:
        yield from (true, true._replace(statement=chance.choice(twins), label=NOT_SUPPORTED))


def with_and_without_an_aside(whole: Example, chance: random.Random) -> Iterator[Example]:
    """For a statement that its premise has word for word: it may leave a clause out, but may not add one."""
    if aside := _ASIDE.search(whole.statement):
        short = whole.statement.replace(aside[0], "")
        premise = whole.premise.replace(aside[0], "")
        if len(content_terms(aside[0]) - content_terms(premise)) > 1:
            yield whole._replace(statement=chance.choice([short, whole.statement]), label=SUPPORTED)
            yield whole._replace(premise=premise, label=SILENT)


def _exchanged(text: str, spans: list[Span]) -> Iterator[str]:
    """Not those of a list or an apposition, whose order says nothing."""
    for (a, b), (c, d) in combinations(spans, 2):
        if content_terms(text[a:b]).isdisjoint(content_terms(text[c:d])) and not _COORDINATES.search(text[b:c]):
            yield text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]


def _names(text: str) -> list[Span]:
    return [(start, end) for start, end in name_spans(text) if start or " " in text[start:end]]


def _years(text: str) -> list[Span]:
    return [(each.start, each.end) for each in find_dates(text)]


def _amounts(text: str) -> list[Span]:
    return [(each.start, each.end) for each in find_quantities(text, skip=find_dates(text))]
