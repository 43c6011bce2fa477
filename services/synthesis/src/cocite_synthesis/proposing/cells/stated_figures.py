"""Holding a statement against a table: its figure against the query that the rest makes, or its row's cells."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from cocite_synthesis.checking.places import places_of_amounts
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES
from cocite_synthesis.proposing.cells.engine import Engine
from cocite_synthesis.proposing.cells.grammar import row_and_conditions
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_synthesis.proposing.cells.query import Query, Refused, Select
from cocite_synthesis.proposing.cells.results import run
from cocite_synthesis.proposing.cells.sheets import Sheet, sheets_among
from cocite_text.english.accounts import operation_in
from cocite_text.english.cues import is_negative
from cocite_text.english.table_words import is_plural
from cocite_text.values.quantities import bound_before
from cocite_text.values.reporting import periods_in
from cocite_text.values.sameness import kind_of, same_value


def stances_of_cells(statement: str, sources: Sequence[Source]) -> Iterator[tuple[str, Quote]]:
    """Yes or no, with the row. A figure that is denied or only bounded gets neither."""
    for start, end in places_of_amounts(statement):
        stated, before, after = statement[start:end], statement[:start], statement[end:]
        if before[-1:].strip(" $€£") or is_negative(" ".join(before.split()[-2:])) or bound_before(statement, start)[0]:
            continue  # The first is part of a code, as in "ORD-2".
        is_count = stated.replace(",", "").isalnum() and any(map(is_plural, after.strip(".").split()[:2]))
        tables = answers_in_tables(f"How many {after} {before}" if is_count else f"What is {before}{after}", sources)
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
    for sheet in sheets_among(sources):
        with suppress(Refused):  # A table has no view on words that it cannot place.
            yield _stance_of_a_row(statement, sheet)


def _stance_of_a_row(statement: str, sheet: Sheet) -> tuple[str, Quote]:
    """Whether the one row that it names meets its other conditions."""
    row, conditions = row_and_conditions(statement, sheet)
    quote = run(Query(selects=[Select(column=row.column, where=[row])]), sheet).cited[0]
    selected = sheet.kept(Engine).select(Select(aggregate="count", where=[row, *conditions]))
    if selected.gaps:
        raise Refused("a cell is empty")
    return YES if selected.fitting else NO, quote
