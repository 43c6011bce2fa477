"""Holding the figure of a statement against the query that the rest of it makes."""

from collections.abc import Iterator, Sequence

from cocite_synthesis.checking.places import places_of_amounts
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_text.english.accounts import operation_in
from cocite_text.english.cues import is_negative
from cocite_text.values.quantities import bound_before
from cocite_text.values.reporting import periods_in
from cocite_text.values.sameness import kind_of, same_value


def stances_of_cells(statement: str, sources: Sequence[Source]) -> Iterator[tuple[str, Quote]]:
    """Yes or no, with the row. A figure that is denied or only bounded gets neither."""
    for start, end in places_of_amounts(statement):
        stated, before, after = statement[start:end], statement[:start], statement[end:]
        if before[-1:].strip(" $€£") or is_negative(before) or bound_before(statement, start)[0]:
            continue  # The first is part of a code, as in "ORD-2".
        is_count = before.lower().strip() in ("", "there are", "there were", "there is", "there was")
        tables = answers_in_tables(f"How many {after}" if is_count else f"What is {before}{after}", sources)
        for outcome in tables.outcomes if tables.is_sure and not tables.is_list else ():
            value, quote = outcome.result.values[0]
            # "Rose to 5" is not "rose by 5", and a statement without a period may be of any.
            is_plain = operation_in(statement)[0] not in ("difference", "growth")
            is_plain = is_plain and bool(periods_in(before + after)[0] or not outcome.period)
            # Prose may leave out the table's scale, and says "a loss of 5" for -5.
            is_near = any(same_value(stated, each) for each in (value.removeprefix("-"), value.partition(" ")[0]))
            if same_value(stated, value):
                yield YES, quote
            elif is_plain and not is_near and kind_of(stated).may_rival(kind_of(value)):
                yield NO, quote
        if tables.is_sure:
            return
