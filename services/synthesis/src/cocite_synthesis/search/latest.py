"""The latest word on a question's subject, which ranks low when it uses other words than the question."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from more_itertools import unique_everseen

from cocite_synthesis.model.overlap import content_terms, coverage
from cocite_synthesis.model.records import Chunk
from cocite_text.english.names import names_in
from cocite_text.english.questions import asks_about_the_present
from cocite_text.values.dates import read_date

_LEADING = 3
_MOST_ADDED = 2
_LEAST_SHARED_WITHOUT_A_NAME = 0.6


def with_the_latest(
    question: str, chunks: Sequence[Chunk], search: Callable[[str], Sequence[Chunk]]
) -> Sequence[Chunk]:
    """Puts them behind the leading chunks, if they are later than those. `search` takes a further filter."""
    leading = chunks[:_LEADING]
    dates = [period.iso for chunk in leading if (period := read_date(chunk.metadata.date))]
    if not dates or not asks_about_the_present(question):
        return chunks
    names = [content_terms(name) for name in names_in(question)]

    def is_on_the_subject(chunk: Chunk) -> bool:
        said = content_terms(chunk.in_context)
        if names:
            return all(name <= said for name in names)
        return coverage(content_terms(question), said) >= _LEAST_SHARED_WITHOUT_A_NAME

    later = (chunk for chunk in search(f"date>{max(dates)}") if not chunk.metadata.has_only_a_file_date)
    best_of_each = unique_everseen(filter(is_on_the_subject, later), lambda chunk: chunk.document_id)
    latest = sorted(best_of_each, key=lambda chunk: chunk.metadata.date, reverse=True)[:_MOST_ADDED]
    ranked = {(chunk.document_id, chunk.start): chunk for chunk in chunks}
    added = [ranked.get((each.document_id, each.start)) or replace(each, score=leading[-1].score) for each in latest]
    return list(unique_everseen([*leading, *added, *chunks], lambda chunk: (chunk.document_id, chunk.start)))
