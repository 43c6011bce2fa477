"""Sides in the sources' own words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from more_itertools import map_reduce, unique_everseen

from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.speech import speaker_at
from cocite_synthesis.model.witnesses import NO, YES, Side
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.draft import Statement
from cocite_synthesis.writing.sides import Attribution, accounts, prefaced
from cocite_text.values.dates import read_date

_MOST_QUOTED = 4
_MOST_LISTED = 25


def quoted(side: Side, citer: Citer) -> str:
    """The value, and the words of the first witness that spells it so."""
    evidence = [witness.evidence for witness in side.witnesses]
    first = next((each for each in evidence if side.value in each.text), evidence[0])
    quote = _quote(first, citer)
    return quote if side.is_denial else f"{defused(side.value)}: {quote}"


def word_sides(sides: Sequence[Side], citer: Citer) -> str:
    """A line for each side. Its sources are named if it was weighed, or has more than the one that is quoted."""
    shown = [side for side in sides if side.witnesses][:_MOST_QUOTED]
    attribution = Attribution(shown, citer)
    lines = []
    for side, text in accounts(shown, lambda side: quoted(side, citer)):
        lines.append(text.capitalize()[0] + text[1:] if side.value in (YES, NO) else text)
        if side.tier or len(side.witnesses) > 1:
            lines.append(attribution.of(side))
    if (rest := len(sides) - _MOST_QUOTED) > 0:
        lines.append(f"{rest} more {'answer is' if rest == 1 else 'answers are'} among the sides.")
    return "\n".join(lines)


def word_list(sides: Sequence[Side], citer: Citer) -> str:
    """A line for each sentence that first gives some of the items. One that others give too has their labels."""

    def item(side: Side) -> str:
        others = list(unique_everseen(side.witnesses, key=lambda witness: witness.origin))[1:_MOST_QUOTED]
        agreeing = "".join(citer.mention(witness.evidence) for witness in others)
        value = prefaced(defused(side.value), side.status, distinction=side.distinction)
        return f"{value} ({side.origin_count} independent sources {agreeing})" if others else value

    listed = [side for side in sides if side.witnesses][:_MOST_LISTED]
    lines = [
        f"{', '.join(map(item, own))}: {_quote(own[0].witnesses[0].evidence, citer)}"
        for own in map_reduce(listed, lambda side: side.witnesses[0].evidence.text).values()
    ]
    if (rest := len(sides) - _MOST_LISTED) > 0:
        lines.append(f"{rest} more are among the values.")
    return "\n".join(lines)


def attributed(quotes: Sequence[Quote]) -> Iterator[Statement]:
    """Each quote, after who said it and when, wherever that is known and has changed."""
    last = ""
    for quote in quotes:
        metadata, statement = quote.source.chunk.metadata, Statement.quoting(quote)
        speaker, period = speaker_at(quote, len(quote.text) - 1), read_date(metadata.date)
        who = "" if speaker and f"{speaker}:" in quote.text else speaker or metadata.organization
        credit = ", ".join(filter(None, [who, period.spelled if period else ""]))
        if credit and credit != last:
            statement = replace(statement, text=f"{credit}: {statement.text}", lead="\n")
        last = credit
        yield statement


def _quote(evidence: Chunk, citer: Citer) -> str:
    return f"“{defused(' '.join(evidence.text.split()))}” {citer.cite([evidence])}"
