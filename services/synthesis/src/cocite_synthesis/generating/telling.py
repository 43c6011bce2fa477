"""Which of the weighed answers a sentence gives, so that the text, the values and the sides tell one story."""

from collections.abc import Sequence

from cocite_synthesis.checking.particulars import missing_figures
from cocite_synthesis.checking.places import places_of
from cocite_synthesis.generating.vetting import YES_OR_NO
from cocite_synthesis.model.overlap import content_terms, coverage, likely_language
from cocite_synthesis.model.witnesses import NO, YES, Side
from cocite_synthesis.writing.draft import Statement

_SHARE_OF_ITS_WORDS = 0.5


def sides_told(statement: Statement, sides: Sequence[Side], language: str) -> list[Side]:
    """`language` is the one that the statement is expected to be in."""
    if not (sides and statement.quotes):
        return []
    text, cited = statement.text, {quote.source.chunk.document_id for quote in statement.quotes}
    witnessed = [side for side in sides if any(each.evidence.document_id in cited for each in side.witnesses)]
    if sides[0].value in (YES, NO):
        opening = YES_OR_NO.match(text)
        return [side for side in witnessed if not opening or side.value == opening[1].lower()]
    if told := [side for side in sides if _has_the_words(text, side, sides)]:
        return told
    # In a translation a value cannot be recognised, so what the sentence cites has to decide.
    is_translated = likely_language(text, language) != statement.quotes[0].source.language
    return [side for side in witnessed if is_translated and not missing_figures(side.value, text)] or (
        witnessed if is_translated and len(sides) == 1 and not missing_figures(text, "") else []
    )


def belies(statement: Statement, sides: Sequence[Side]) -> bool:
    """Whether it opens with a yes or a no that no source was read as giving."""
    opening = YES_OR_NO.match(statement.text)
    values = {side.value for side in sides}
    return opening is not None and bool(values & {YES, NO}) and opening[1].lower() not in values


def _has_the_words(text: str, side: Side, sides: Sequence[Side]) -> bool:
    if places_of(side.value, text, ""):
        return True
    terms = content_terms(side.value)
    own = terms.difference(*(content_terms(other.value) for other in sides if other is not side)) or terms
    return coverage(own, content_terms(text)) >= _SHARE_OF_ITS_WORDS and not missing_figures(side.value, text)
