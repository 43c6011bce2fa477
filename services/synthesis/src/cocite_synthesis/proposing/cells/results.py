"""A query's values, with the query in words and the rows to cite."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.proposing.cells.engine import MOST_CITED, Engine, Entry, Selected
from cocite_synthesis.proposing.cells.query import Arithmetic, Condition, Query, Refused, Select
from cocite_synthesis.proposing.cells.sheets import ROW, Sheet
from cocite_text.cell_values import Amount
from cocite_text.columns import Column
from cocite_text.values.dates import read_date

MOST_TERMS = 200
MOST_TESTS = 20_000_000
_MOST_SHOWN = 6
_AGGREGATES = {"count": "count of", "distinct": "count of different", "sum": "total of", "least": "least", "": ""}
_AGGREGATES |= {"mean": "average of", "median": "median of", "most": "greatest"}
_IN_TIME = {"is": "in", "above": "after", "at least": "in or after", "below": "before", "at most": "in or before"}


@dataclass(frozen=True)
class Result:
    sheet: Sheet
    values: Sequence[tuple[str, Quote]]
    working: str
    cited: Sequence[Quote]


class _Value(NamedTuple):
    text: str
    amount: Amount | None
    quote: Quote


def run(query: Query, sheet: Sheet) -> Result:
    """Raises Refused."""
    _check_cost(query, sheet)
    parts = [(select, sheet.kept(Engine).select(select)) for select in query.selects]
    groups = [list(_values(sheet, *part, is_alone=len(parts) == 1)) for part in parts]
    lines = [_in_words(sheet, *part) for part in parts]
    if not all(groups):
        raise Refused(f"{_names(sheet)} has no value for it ({lines[groups.index([])]})")
    values = [value for group in groups for value in group]
    if query.arithmetic:
        if len(values) != len(groups) or not all(value.amount for value in values):
            raise Refused("arithmetic needs one figure from each of its parts")
        names = [select.name or line for select, line in zip(query.selects, lines, strict=True)]
        values, working = _worked_out(query.arithmetic, values, names)
        lines.append(working)
    if all(map(_is_a_cell, query.selects)):
        working = lines[-1] + "." if query.arithmetic else ""
    else:
        is_cut = any(each.fitting > len(each.rows) == MOST_CITED for _, each in parts)
        working = f"In {_names(sheet)}: {'; '.join(lines)}." + f" The first {MOST_CITED} rows are cited." * is_cut
    cited = [sheet.quote(at, _shown(sheet, select)) for select, selected in parts for at in selected.rows]
    return Result(sheet, [(value.text, value.quote) for value in values], working, cited[:MOST_CITED])


def _check_cost(query: Query, sheet: Sheet) -> None:
    terms = sum(1 + sum(1 + len(each.values) for each in (*select.where, *select.having)) for select in query.selects)
    if not 0 < terms <= MOST_TERMS or terms * len(sheet.rows) > MOST_TESTS:
        raise Refused(f"a query may have 1 to {MOST_TERMS} terms, and make {MOST_TESTS:,} tests of cells")
    for select in query.selects:
        if not all(0 <= each <= MOST_TESTS for each in (select.limit, select.skip)):
            raise Refused("a query's limit is out of range")
        if (select.group_by or select.times_column or select.having) and not select.aggregate:
            raise Refused("a query's groups and products need an aggregate")


def _is_a_cell(select: Select) -> bool:
    return [each.column for each in select.where] == [ROW] and len(select.where[0].values) == 1


def _shown(sheet: Sheet, select: Select) -> Column:
    return sheet.column(select.column) if select.column else sheet.label


def _values(sheet: Sheet, select: Select, selected: Selected, *, is_alone: bool) -> Iterator[_Value]:
    column = _shown(sheet, select)
    if select.aggregate in ("count", "distinct") and not (selected.entries or select.group_by):
        first = sheet.quote(0, column)  # No row can stand for none, but the headings can.
        yield _Value(
            "0", Amount(Decimal(0)), Quote(Source("", sheet.chunks[0]), 0, max(first.start - 1, 0) or first.end)
        )
    for entry in selected.entries:
        quote, figure = sheet.quote(entry.row, column), _figure(select, entry)
        if select.group_by:
            name = _group(sheet, select, entry)
            is_named = select.limit or select.having or figure is None
            yield _Value(name if is_named or not figure else f"{name}: {figure.spelled()}", figure, quote)
        elif select.aggregate and figure:
            yield _Value(figure.spelled(), figure, quote)
        else:
            text = column.cells[entry.row]
            amount = sheet.amount(entry.row, column) if column.kind == "number" else None
            if amount and (amount.currency or amount.scale or amount.unit or amount.number < 0 or "(" in text):
                text = amount.spelled(briefly=not is_alone or selected.length > 1)
            elif column.kind == "number" and not amount:
                text, amount = "0", Amount(Decimal(0))
            yield _Value(text, amount, quote)


def _figure(select: Select, entry: Entry) -> Amount | None:
    return _rounded(entry.figure) if entry.figure and select.aggregate in ("mean", "median") else entry.figure


def _group(sheet: Sheet, select: Select, entry: Entry) -> str:
    if not select.grain:
        return sheet.column(select.group_by or select.column).cells[entry.row]
    return _spelled(entry.key)


def _spelled(day: str) -> str:
    """Without the year 0000, which stands for any."""
    period = read_date(day.replace("0000", "0004"))
    return period.spelled.removesuffix(" 4") if period else day.removesuffix(" 0000")


def _names(sheet: Sheet) -> str:
    if not sheet.parts:
        return sheet.name
    return f"{len(sheet.parts)} tables taken as one ({_some([part.name for part in sheet.parts], '; ')})"


def _some(items: Sequence[str], joint: str = ", ", length: int = 0) -> str:
    return joint.join([*items[:_MOST_SHOWN], *"…" * (max(length, len(items)) > _MOST_SHOWN)])


def _in_words(sheet: Sheet, select: Select, selected: Selected) -> str:
    what = " × ".join(filter(None, [select.column, select.times_column])) or "rows"
    text = f"{_AGGREGATES[select.aggregate]} {what}".strip()
    text += f" for each {f'{select.grain} of ' * bool(select.grain)}{select.group_by}" * bool(select.group_by)
    for at, each in enumerate(select.where):
        text += f" {'or' if each.or_previous and at else 'and' if at else 'where'} {_condition(sheet, each)}"
    text += "".join(f", if that{_condition(sheet, each.model_copy(update={'column': ''}))}" for each in select.having)
    if select.order:
        ranked = [f"{_group(sheet, select, e)} {f.spelled()}" for e in selected.entries if (f := _figure(select, e))]
        text += f", the {select.limit or ''} {select.order}".replace(" 1 ", " ").replace("  ", " ")
        text += f" by {select.order_by}" * bool(
            select.order_by and not select.aggregate
        ) + f" after {select.skip}" * bool(select.skip)
        text += f" ({_some(ranked)})" * (bool(ranked) and (select.aggregate != "" or select.order_by != select.column))
    if (
        select.aggregate == "sum"
        and not (select.group_by or select.times_column)
        and 1 < selected.fitting <= _MOST_SHOWN
    ):
        text += f" ({' + '.join(sheet.column(select.column).cells[at] for at in selected.rows)})"
    count = len(sheet.rows) - len(sheet.totals)
    text += f": {selected.fitting:,} of {count:,} rows {'fits' if selected.fitting == 1 else 'fit'}"
    text += ", totals aside" * bool(sheet.totals)
    if selected.length > len(selected.entries):
        text += f"; the first {len(selected.entries)} of {selected.length:,} values are listed"
    if selected.gaps:
        gaps = _some([f"“{sheet.rows[at].text[:80]}”" for at in selected.gaps]) + ", …" * (selected.gap_count > 3)
        text += f"; {selected.gap_count:,} left out for an empty or unreadable cell ({gaps})"
    return text


def _condition(sheet: Sheet, condition: Condition) -> str:
    is_time = condition.column not in ("", ROW) and sheet.column(condition.column).kind == "date"
    test = _IN_TIME.get(condition.test, condition.test) if is_time else condition.test
    values = [_spelled(value) if is_time else value or "empty" for value in condition.values]
    if is_time and test == "between" and len(set(values)) == 1:
        test, values = "in", values[:1]
    said = condition.other_column or _some(values, " and " if test == "between" else " or ")
    test = {"is": "", "contains": "text with"}.get(test, test)
    return " ".join([condition.column, *filter(None, ["is", "not" * condition.negated, test, said])])


def _worked_out(how: Arithmetic, values: Sequence[_Value], names: Sequence[str]) -> tuple[list[_Value], str]:
    amounts = [value.amount for value in values if value.amount]
    named = [value._replace(text=name) for value, name in zip(values, names, strict=True)]
    if how == "names":
        return named, "the headings of the columns"
    units = {each.unit for each in amounts if each.number}, {each.currency for each in amounts} - {""}
    if how != "ratio" and (mixed := next((each for each in units if len(each) > 1), None)):
        raise Refused(f"the figures are in {' and '.join(sorted(each or 'no unit' for each in mixed))}")
    terms = [f"({each.spelled()})" if each.number < 0 else each.spelled() for each in amounts]
    if how in ("largest", "smallest"):
        best = (max if how == "largest" else min)(each.size for each in amounts)
        shown = _some([f"{name} {term}" for name, term in zip(names, terms, strict=True)])
        return [each for each in named if each.amount and each.amount.size == best], f"the {how} of {shown}"
    if how not in ("sum", "mean") and len(amounts) != 2:
        raise Refused(f"a {how} is of two figures")
    if how == "gap" and amounts[0].size < amounts[1].size:
        amounts, terms = amounts[::-1], terms[::-1]
    (one, other), (a, b) = (amounts[0].size, amounts[-1].size), (terms[0], terms[-1])
    if how in ("ratio", "share", "growth") and not other:
        raise Refused(f"{a} cannot be divided by zero")
    model = replace(max(amounts, key=lambda each: bool(each.number)), currency=min(units[1], default=""))
    model, total = replace(model, is_grouped=True), sum((each.size for each in amounts), Decimal(0))
    match how:
        case "sum":
            result, working = model.like(total), " + ".join(terms)
        case "mean":
            result, working = _rounded(model.like(total / len(amounts))), f"({' + '.join(terms)}) / {len(amounts)}"
        case "ratio" | "share":
            result = _rounded(Amount(one / other * 100, unit="%") if how == "share" else Amount(one / other))
            working = f"{a} / {b}"
        case "growth":
            result, working = _rounded(Amount((one - other) / other * 100, unit="%")), f"({a} − {b}) / {b}"
        case _:
            result, working = model.like(one - other), f"{a} − {b}"
            result = replace(result, unit="percentage points") if result.unit == "%" else result
    return [_Value(result.spelled(), result, values[0].quote)], f"{working} = {result.spelled()}"


def _rounded(amount: Amount) -> Amount:
    """To two places, or to three digits if it is small."""
    places = max(2, 2 - amount.number.adjusted()) if amount.number else 0
    digits = f"{amount.number.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=99)):f}"
    return replace(amount, number=Decimal(digits.rstrip("0").rstrip(".") if "." in digits else digits))
