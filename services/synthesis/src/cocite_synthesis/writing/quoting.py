"""Sides in the sources' own words."""

from collections.abc import Sequence

from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.witnesses import NO, YES, Side
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.sides import Attribution, accounts

_MOST_QUOTED = 4
_MOST_LISTED = 25


def quoted(side: Side, citer: Citer) -> str:
    """The value, and the words of the first witness that spells it so."""
    evidence = [witness.evidence for witness in side.witnesses]
    first = next((each for each in evidence if side.value in each.text), evidence[0])
    quote = f"“{defused(' '.join(first.text.split()))}” {citer.cite([first])}"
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
    """A line for each item, with the labels of its first witnesses."""

    def item(side: Side) -> str:
        origins = {witness.origin: witness.evidence for witness in reversed(side.witnesses)}
        count = f" ({side.origin_count} independent sources)" if side.origin_count > 1 else ""
        return f"{defused(side.value)} {citer.cite(list(origins.values())[::-1][:_MOST_QUOTED])}{count}"

    lines = [f"- {text}" for _, text in accounts(sides[:_MOST_LISTED], item)]
    if (rest := len(sides) - _MOST_LISTED) > 0:
        lines.append(f"{rest} more are among the values.")
    return "\n".join(lines)
