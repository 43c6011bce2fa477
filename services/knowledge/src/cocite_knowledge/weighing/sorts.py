"""What sort of value a question is after, which decides what a later date means."""

from collections.abc import Callable, Mapping, Sequence

from cocite_knowledge.model.records import Sort
from cocite_knowledge.weighing.answers import Answer, Asked
from cocite_knowledge.weighing.policy import Shape
from cocite_knowledge.weighing.told_times import tells_of_a_change
from cocite_text.english.questions import says_now

SortOf = Callable[[str], Sort]
"""From a question's wording alone."""


def sorted_by_signs(
    rivals: Sequence[Answer], asked: Asked, last_quotes: Sequence[str], shapes: Mapping[str, Shape], sort_of: SortOf
) -> tuple[Sort, bool]:
    """The sort, and whether the reader, the asker or the latest source has said that time matters."""
    if asked.sort:
        return asked.sort, True
    known = [shapes[fact.relation] for answer in rivals for fact in answer.facts]
    if any(shape.once for shape in known):
        return Sort.LASTING, False
    sort = Sort.STATE if any(shape.changes for shape in known) else sort_of(asked.question)
    if says_now(asked.question) or (asked.present and any(map(tells_of_a_change, last_quotes))):
        return Sort.SERIES if sort is Sort.SERIES else Sort.STATE, True
    # "Who was the mayor when it flooded?" is not after the latest one.
    return Sort.LASTING if sort is Sort.STATE and not (asked.present or asked.time) else sort, False
