"""Figures worked out from cells, with their working."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from cocite_synthesis.proposing.cells.request import Operation
from cocite_text.cell_values import Amount

_MOST_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Worked:
    value: str
    working: str


def work_out(operation: Operation, amounts: Sequence[Amount]) -> Worked | None:
    """A change runs from the first amount to the last, and a share is the first's of the last.

    None if the amounts are in different units, or the result is not defined.
    """
    units = {amount.unit for amount in amounts}, {amount.currency for amount in amounts} - {""}
    if len(amounts) < 2 or any(len(each) > 1 for each in units):
        return None
    first, last = amounts[0], amounts[-1]
    model = replace(first, currency=next(iter(units[1]), ""), is_grouped=True)
    total = sum((amount.size for amount in amounts), Decimal(0))
    one, other, shown = _term(first), _term(last), [_term(amount) for amount in amounts[:_MOST_SHOWN]]
    added = " + ".join(shown) + f" + … ({len(amounts):,} figures)" * (len(amounts) > _MOST_SHOWN)
    match operation:
        case Operation.SUM:
            result, working = model.like(total), added
        case Operation.AVERAGE:
            result, working = _rounded(model.like(total / len(amounts))), f"({added}) / {len(amounts):,}"
        case Operation.CHANGE:
            result, working = model.like(last.size - first.size), f"{other} − {one}"
            result = replace(result, unit="percentage points") if result.unit == "%" else result
        case Operation.PERCENT_CHANGE if first.size:
            result = _rounded(Amount((last.size - first.size) / first.size * 100, unit="%"))
            working = f"({other} − {one}) / {one}"
        case Operation.SHARE if last.size and first.unit != "%":
            result, working = _rounded(Amount(first.size / last.size * 100, unit="%")), f"{one} / {other}"
        case Operation.RATIO if last.size:
            result, working = _rounded(Amount(first.size / last.size)), f"{one} / {other}"
        case _:
            return None
    return Worked(result.spelled(), f"{working} = {result.spelled()}")


def _term(amount: Amount) -> str:
    return f"({amount.spelled()})" if amount.number < 0 else amount.spelled()


def _rounded(amount: Amount) -> Amount:
    """To two places, or to three digits if it is small."""
    places = max(2, 2 - amount.number.adjusted()) if amount.number else 0
    digits = f"{amount.number.quantize(Decimal(10) ** -places, ROUND_HALF_UP):f}"
    return replace(amount, number=Decimal(digits.rstrip("0").rstrip(".") if "." in digits else digits))
