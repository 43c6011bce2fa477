"""What one table has to say to a question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from cocite_synthesis.proposing.cells.arithmetic import work_out
from cocite_synthesis.proposing.cells.request import Operation, Request
from cocite_synthesis.proposing.cells.sheets import Cell
from cocite_synthesis.proposing.cells.timing import column_period, period_of
from cocite_synthesis.proposing.cells.wording import terms_of
from cocite_text.cell_values import Amount
from cocite_text.tables import is_nothing
from cocite_text.values.quantities import Bound
from cocite_text.values.reporting import Reported, periods_in

_MOST_COMPARED = 6
_BY_PRICE = terms_of("expensive cheapest")  # These describe a thing, and never its figure.


@dataclass(frozen=True, slots=True)
class Outcome:
    values: Sequence[tuple[str, Cell]]
    """Each with the cell to cite. Several are a list, and none say that the cell asked for is empty."""
    odds: float
    period: Reported = field(default_factory=Reported)
    working: str = ""
    operands: Sequence[Cell] = ()


def amounts_of(cells: Sequence[Cell]) -> list[Amount]:
    """A dash is nought. Empty if any other cell is no figure, since a result without it would mislead."""
    amounts = [cell.amount for cell in cells]
    model = next(filter(None, amounts), None)
    is_whole = all(
        amount or (is_nothing(cell.text) and cell.text.strip("$€£% ") in tuple("-–—−"))
        for cell, amount in zip(cells, amounts, strict=True)
    )
    return [amount or model.like(Decimal(0)) for amount in amounts] if model and is_whole else []


def is_past_the_bound(request: Request, cell: Cell) -> bool:
    if not (request.bound and (amount := cell.amount)):
        return False
    kind, limit = request.bound
    return amount.size > limit if kind is Bound.LOWER else amount.size < limit


def worked_out(operation: Operation, cells: Sequence[Cell], odds: float, period: Reported) -> Iterator[Outcome]:
    if worked := work_out(operation, amounts_of(cells)):
        yield Outcome([(worked.value, cells[-1])], odds, period, worked.working, cells)


def extreme_of(
    request: Request, cells: Sequence[Cell], odds: float, *, by_period: bool = False, name_column: int = 0
) -> Iterator[Outcome]:
    """The largest or smallest figure, or the name of its row, column or period. All of them, if they tie."""
    amounts = amounts_of(cells)
    if len(amounts) < 2 or len({amount.unit for amount in amounts}) > 1:
        return
    # Accounts show costs and outflows as negative, and the larger cost is the more negative.
    sign = (
        -1
        if all(
            amount.number <= 0 and "(" in cell.text
            for cell, amount in zip(cells, amounts, strict=True)
            if amount.number
        )
        else 1
    )
    is_largest = request.operation is Operation.LARGEST
    ranked = sorted(zip(cells, amounts, strict=True), key=lambda pair: sign * pair[1].size, reverse=is_largest)
    winners = [cell for cell, amount in ranked if amount.size == ranked[0][1].size]
    is_across = len({cell.index for cell in cells}) == 1
    wants_name = request.wants_a_period or request.wants_a_thing or not request.wants_a_figure or " or " in request.text
    names_the_measure = (
        by_period or request.terms & terms_of(winners[0].heading) or request.head & winners[0].sheet.caption_terms
    )
    is_named = wants_name or not names_the_measure or bool(request.cue & _BY_PRICE)

    def name(cell: Cell) -> str:
        if by_period and (cell.row.sections or len({each.column for each in cells}) > 1):
            return period_name(cell)
        return cell.heading if is_across else cell.row.cells[name_column]

    shown = ", ".join(f"{name(cell)} {amount.spelled()}" for cell, amount in ranked[:_MOST_COMPARED])
    shown += ", …" * (len(cells) > _MOST_COMPARED)
    working = f"of {len(cells):,}, from the {'largest' if is_largest else 'smallest'}: {shown}"
    values = list({name(cell): cell for cell in winners}.items()) if is_named else [(winners[0].value(), winners[0])]
    yield Outcome(values, odds, working=working, operands=[cell for cell, _ in ranked])


def period_name(cell: Cell) -> str:
    """A year alone, where that tells it from the others."""
    period = period_of(cell)
    if period.year and not period.ordinal and period.months in (0, 12) and (period.day or not period.month):
        others = {column_period(cell.sheet, column) for column in cell.sheet.figure_columns}
        if sum(other.year == period.year for other in others) == 1:
            return str(period.year)
    texts = (cell.sheet.label(cell.index), *cell.row.sections, cell.heading)
    return " ".join(text for text in texts if periods_in(text)[0])
