"""The names and figures of a sentence that no way of reading its sources could give. No opinion overrules these."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, InvalidOperation

from cocite_synthesis.checking.exact import all_known_of, unmatched
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.folding import fold
from cocite_text.values.dates import read_date
from cocite_text.values.quantities import find_quantities

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_SCALES = [Decimal(1000) ** power for power in range(-4, 5)]  # A table in millions is quoted in billions.


class Particulars:
    """What one answer may draw on. `given` is what else is known to be right, such as a checked working."""

    def __init__(self, shown: Sequence[Source], given: str, is_common: Callable[[str], bool]) -> None:
        self._shown = shown
        self._given = [Source("", Chunk("", given, language="en"))] if given.strip() else []
        self._is_common = is_common

    def invented(self, claim: str, cited: Sequence[Source], language: str = "") -> tuple[str, ...]:
        """A figure must be in a cited source. A name may be in any: the next passage may say who "the Company" is."""
        sources = [*cited, *self._given]
        lacking = unmatched(claim, sources, self._is_common, language)
        names = lacking.names and unmatched(claim, [*self._shown, *sources], self._is_common, language).names
        numbers = numbers_in(sources) if lacking.values else set()
        return *names, *(value for value in lacking.values if not is_among(value, numbers))

    def names_beyond(self, claim: str, quote: Quote) -> tuple[str, ...]:
        """The claim's names that are neither in the quote nor in what its document says of itself."""
        return unmatched(claim, [Source("", quote.as_evidence()), *self._given], self._is_common).names


def numbers_in(sources: Sequence[Source]) -> set[Decimal]:
    """With the years next to a document's own, which it leaves unsaid: "on January 1", in December."""
    known = "\n".join(map(all_known_of, sources))
    numbers = {number for figure in _FIGURE.findall(fold(known)) for number in _readings_of(figure)}
    numbers |= {abs(each.quantity.amount) for each in find_quantities(known)}
    dates = filter(None, (read_date(source.chunk.metadata.date) for source in sources))
    return numbers | {Decimal(date.year + step) for date in dates for step in (-1, 1)}


def is_among(text: str, numbers: set[Decimal]) -> bool:
    """Whether each figure in the text is one of the numbers, perhaps rounded, perhaps in thousands or millions."""

    def is_one(figure: Decimal) -> bool:
        half_a_step = Decimal(5).scaleb(int(figure.as_tuple().exponent) - 1)
        return any(abs(number * scale - figure) <= half_a_step for number in numbers for scale in _SCALES if number)

    figures = _FIGURE.findall(fold(text))
    return all(any(each in numbers or (each and is_one(each)) for each in _readings_of(f)) for f in figures)


def _readings_of(figure: str) -> Iterator[Decimal]:
    """With a decimal point, and with a decimal comma."""
    for spelled in {figure.replace(",", ""), figure.replace(".", "").replace(",", ".")}:
        try:
            yield Decimal(spelled)
        except InvalidOperation:
            continue  # It has two of that mark, so it is written the other way.
