"""Holding the figure of a statement against the cell that the rest of it names."""

from collections.abc import Iterator, Sequence

from cocite_synthesis.checking.places import places_of_amounts
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_synthesis.proposing.cells.request import Operation, read_request
from cocite_text.english.cues import is_negative
from cocite_text.values.quantities import bound_before
from cocite_text.values.sameness import kind_of, same_value


def stances_of_cells(statement: str, sources: Sequence[Source]) -> Iterator[tuple[str, Quote]]:
    """Yes or no, with the row. A denial, a bound and a statement of several figures get neither."""
    places = places_of_amounts(statement)
    if len(places) != 1 or is_negative(statement) or bound_before(statement, places[0][0])[0]:
        return
    [(start, end)] = places
    stated, question = statement[start:end], f"What is {statement[:start]}{statement[end:]}"
    tables, request = answers_in_tables(question, sources), read_request(question)
    for outcome in tables.outcomes if tables.is_sure and not tables.is_list else ():
        value, cell = outcome.values[0]
        # "Rose to 5" is not "rose by 5", and a statement without a period may be of any.
        is_plain = request.operation in (Operation.NONE, Operation.SUM) and (request.periods or not outcome.period)
        # Prose may leave out the table's scale, and says "a loss of 5" for -5.
        is_near = any(same_value(stated, each) for each in (cell.text, value.removeprefix("-")))
        if same_value(stated, value):
            yield YES, cell.quote
        elif is_plain and not is_near and kind_of(stated).may_rival(kind_of(value)):
            yield NO, cell.quote
