"""A table within a sentence: "$5 million and $4 million in 2024 and 2023, respectively"."""

import re
from collections.abc import Iterator, Sequence

from more_itertools import split_when

from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.proposing.cells.request import Operation, Request
from cocite_synthesis.proposing.cells.timing import is_for
from cocite_synthesis.proposing.cells.wording import FRAME, TOTAL, terms_of
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import QuantityMention, find_quantities
from cocite_text.values.reporting import periods_in

_JOIN = re.compile(r",? (?:and )?(?:approximately )?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LEAST_SHARE = 0.66  # Of the question's words.
_ODDS = 18.0


def paired_figures(request: Request, sources: Sequence[Source]) -> list[Proposal]:
    """The figure for each period that is asked about, from the sentence that has most of the question's words."""
    wanted = request.terms - FRAME - TOTAL
    is_plain = request.operation in (Operation.NONE, Operation.SUM, Operation.COUNT)
    if not (request.periods and wanted and is_plain and request.wants_a_figure):
        return []
    sentences = (each for source in sources if "respectively" in source.chunk.text for each in source.sentences)
    found = []
    for sentence in sentences:
        said, around = (
            terms_of(sentence.text),
            terms_of(f"{sentence.source.lead_in} {sentence.source.chunk.document_id}"),
        )
        share = len(wanted & (said | around)) / len(wanted)
        if (
            "respectively" in sentence.text
            and share >= _LEAST_SHARE
            and request.names <= said | around
            and wanted & said
        ):
            found.append(
                [Proposal(value, sentence, _ODDS * share, is_cell=True) for value in _asked_for(request, sentence)]
            )
    return max((each for each in found if len(each) == len(request.periods)), key=lambda each: each[0].odds, default=[])


def _asked_for(request: Request, sentence: Quote) -> Iterator[str]:
    """Nothing unless the sentence has just one series of figures, with one for each of its periods."""
    text = sentence.text
    periods = periods_in(text)[0]
    figures = [
        each
        for each in find_quantities(text, skip=find_dates(text))
        if not _YEAR.fullmatch(text[each.start : each.end])
    ]

    def are_apart(one: QuantityMention, other: QuantityMention) -> bool:
        return not _JOIN.fullmatch(text[one.end : other.start])

    runs = [run for run in split_when(figures, are_apart) if len(run) > 1]
    if len(runs) == 1 and len(runs[0]) == len(periods):
        for asked in request.periods:
            pairs = zip(periods, runs[0], strict=True)
            yield from [text[figure.start : figure.end] for period, figure in pairs if is_for(asked, period, 0)][:1]
