"""A model sees only some rows of a table, and miscounts those, so what it would work out from rows is a query."""

from collections.abc import Sequence
from dataclasses import replace

from cocite_models.llm import LanguageModel
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Candidate, Found
from cocite_synthesis.proposing.cells.by_model import query_by_model
from cocite_synthesis.proposing.cells.sheets import sheets_among
from cocite_synthesis.proposing.cells.stated_figures import stances_of_cells


def needs_a_query(found: Found) -> bool:
    """Whether an answer rests on rows of one kind, beyond looking one up in a table that was shown whole."""
    quoted = [each.quote.source for each in found.candidates if each.quote.source.chunk.table]
    places = {(source.chunk.document_id, source.chunk.start) for source in quoted}
    return any(
        not sheet.is_statement and (found.working or found.asked.many or len(sheet.chunks) > 1)
        for sheet in sheets_among(quoted)
        if any((chunk.document_id, chunk.start) in places for chunk in sheet.chunks)
    )


def queried(found: Found, question: str, sources: Sequence[Source], model: LanguageModel, timeout: float) -> Found:
    """With the query's result in place of what was read from rows. What reports say is weighed beside it."""
    reports = [each for each in found.candidates if not each.quote.source.chunk.table]
    if found.statement:
        cells = [Candidate(value, quote, 0.0) for value, quote in stances_of_cells(found.statement, sources)]
        return replace(found, candidates=[*cells, *reports], sentences=(), reason="") if cells else found
    answers = query_by_model(question, sources, model, timeout)
    result = answers.found()
    if result.candidates:
        candidates = [*result.candidates, *(() if answers.is_list else reports)]
        asked = replace(found.asked, many=answers.is_list)
        return replace(result, candidates=candidates, asked=asked, reader=found.reader)
    return unqueried(found, result.reason)


def unqueried(found: Found, reason: str) -> Found:
    """What is left of a reading when no query could be had."""
    if found.quotes and not needs_a_query(found):
        return found
    reports = [each for each in found.candidates if not each.quote.source.chunk.table]
    return replace(found, candidates=reports, steps=(), working="", reason=reason)
