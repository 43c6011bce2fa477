"""Carrying out a select, on a copy of the table in SQLite's memory.

No text of a query becomes SQL: a column goes by its position, and a value is a parameter.
"""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from cocite_synthesis.proposing.cells.query import Condition, Refused, Select
from cocite_synthesis.proposing.cells.sheets import ROW, Sheet
from cocite_text.cell_values import Amount
from cocite_text.columns import Column, date_key, text_key
from cocite_text.english.tokens import in_words
from cocite_text.values.quantities import parse_quantity
from cocite_text.values.units import CURRENCY_CODES

MOST_LISTED = 200
MOST_CITED = 50
_MOST_PLACES = 9
_LARGEST_SCALED = 100_000
_AFTER_ALL = "~"  # Sorts after every day and hour of the period that it is added to.
_SIGNS = {"above": ">", "at least": ">=", "below": "<", "at most": "<=", "is": "="}
_TOTALS = {"count": "count(*)", "distinct": "count(DISTINCT x)", "least": "min(x)", "most": "max(x)", "sum": "sum(x)"}
_GRAINS = {"": "{0}", "year": "substr({0}, 1, 4)", "month": "substr({0}, 1, 7)"}
_GRAINS["quarter"] = "'Q' || ((substr({0}, 6, 2) + 2) / 3) || ' ' || substr({0}, 1, 4)"


class Entry(NamedTuple):
    """A row, or a group of rows."""

    key: Any
    row: int
    figure: Amount | None


@dataclass(frozen=True)
class Selected:
    entries: Sequence[Entry]
    length: int
    """Of `entries`, before they were cut."""
    fitting: int
    rows: Sequence[int]
    """The first of those that the entries come from."""
    gaps: Sequence[int]
    """The first of the rows that were left out for an empty or unreadable cell."""
    gap_count: int


class Engine:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._lock = sheet, threading.Lock()
        self._models: dict[Column, dict[str, Amount]] = {}
        self._places: dict[Column, int] = {}
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        loaded: dict[str, Sequence[object]] = {"at": range(len(sheet.rows))}
        for at, column in enumerate(sheet.columns):
            if column.kind == "number":
                loaded[f"k{at}"], loaded[f"u{at}"] = self._sizes_and_units(column)
            else:
                keys = {
                    cell: (date_key if column.kind == "date" else text_key)(cell) for cell in ("", *column.distinct)
                }
                loaded[f"k{at}"] = list(map(keys.get, column.cells))
        self._database.execute("PRAGMA temp_store = MEMORY")
        self._database.execute(
            f"CREATE TABLE t ({', '.join(loaded).replace('at', 'at INTEGER PRIMARY KEY')}, is_total)"
        )
        self._database.executemany(
            f"INSERT INTO t VALUES ({'?, ' * len(loaded)} 0)", zip(*loaded.values(), strict=True)
        )
        self._database.executemany("UPDATE t SET is_total = 1 WHERE at = ?", zip(sheet.totals))

    def select(self, select: Select) -> Selected:
        with self._lock:
            self._values: list[object] = []
            try:
                return self._selected(select)
            finally:
                self._database.executescript("DROP TABLE IF EXISTS fit; DROP TABLE IF EXISTS kept")

    def _sizes_and_units(self, column: Column) -> tuple[Sequence[float | None], Sequence[str]]:
        sheet = self._sheet
        if sheet.has_line_items:  # In accounts, a dash is nought.
            amounts = [sheet.amount(at, column) or _nought(cell) for at, cell in enumerate(column.cells)]
        else:
            amounts = list(map({cell: column.amount(cell) for cell in ("", *column.distinct)}.get, column.cells))
        beside = self._unit_column(column)
        units = [each.currency + each.unit or unit if each else "" for each, unit in zip(amounts, beside, strict=True)]
        self._models[column] = {unit: each for unit, each in zip(units, amounts, strict=True) if each}
        exponents = {each.number.as_tuple().exponent for each in amounts if each}
        self._places[column] = min(-int(min(exponents, default=0)), _MOST_PLACES)
        return [float(each.size) if each else None for each in amounts], units

    def _unit_column(self, column: Column) -> Sequence[str]:
        """A sheet may give each row's currency or unit in a column of its own."""
        columns = self._sheet.columns
        is_count = in_words(column.heading) in ("quantity", "qty", "units", "count")
        for at, other in enumerate(columns):
            heading, is_next = in_words(other.heading), abs(at - columns.index(column)) == 1
            is_money = heading in ("currency", "ccy") or (other.distinct and CURRENCY_CODES.issuperset(other.distinct))
            if other.kind == "text" and (not is_count if is_money else is_next and heading in ("unit", "units", "uom")):
                return other.cells
        return [""] * len(column.cells)

    def _selected(self, select: Select) -> Selected:
        sheet, aggregate = self._sheet, select.aggregate
        shown = sheet.column(select.column) if select.column or aggregate != "count" else None
        measured = [each for each in (shown, select.times_column and sheet.column(select.times_column)) if each]
        if not aggregate:
            measured = [sheet.column(select.order_by or select.column)] if select.order else []
        needs_numbers = aggregate in ("sum", "mean", "median") or len(measured) > 1
        kinds = ("number",) if needs_numbers else ("number", "date") if aggregate not in ("count", "distinct") else ()
        if wrong := next((column for column in measured if kinds and column.kind not in kinds), None):
            raise Refused(f"the column “{wrong.name}” does not hold numbers")
        group = sheet.column(select.group_by) if aggregate and select.group_by else None if aggregate else shown
        if select.grain and (group is None or group.kind != "date"):
            raise Refused("only dates can be grouped by year, quarter or month")
        # Figures are added as whole numbers of their last place, which is exact.
        places = sum(self._places.get(column, 0) for column in measured)
        x = " * ".join(self._key(column, is_whole=True) for column in measured) or "0"
        unit = " || ".join(f"u{sheet.columns.index(each)}" for each in measured if each.kind == "number") or "''"
        g = _GRAINS[select.grain].format(self._key(group, is_whole=True)) if group else "0"
        self._run(
            f"CREATE TEMP TABLE fit AS SELECT * FROM (SELECT at, {g} g, {x} x, nullif({unit}, '') u, "
            f"{self._where(select.where)} fits FROM t) WHERE fits IS NOT 0"
        )
        is_gap = "(fits IS NULL OR x IS NULL OR g IS NULL)"
        usable = f"(SELECT * FROM fit WHERE NOT {is_gap})"
        units = [each for (each,) in self._run(f"SELECT DISTINCT u FROM {usable} WHERE u NOT NULL LIMIT 5")]
        apart = "GROUP BY g" * (not select.order and not select.having)
        is_mixed = self._run(f"SELECT 1 FROM (SELECT count(DISTINCT u) n FROM {usable} {apart}) WHERE n > 1")
        if kinds and is_mixed:
            raise Refused(f"“{measured[0].name}” mixes {' and '.join(units)}, which cannot be added or compared")
        self._run(f"CREATE TEMP TABLE kept AS {self._kept(select, usable, measured, places)}")
        found = self._run(f"SELECT g, min(at), v, u FROM kept GROUP BY g ORDER BY min(place), 2 LIMIT {MOST_LISTED}")
        behind = f"{usable} WHERE g IN (SELECT g FROM kept)" if aggregate not in ("", "least", "most") else "kept"
        return Selected(
            [Entry(key, at, self._figure(select, measured, value, places, own)) for key, at, value, own in found],
            self._run("SELECT count(DISTINCT g) FROM kept")[0][0],
            self._run("SELECT count(*) FROM fit WHERE fits")[0][0],
            [at for (at,) in self._run(f"SELECT at FROM {behind} ORDER BY at LIMIT {MOST_CITED}")],
            [at for (at,) in self._run(f"SELECT at FROM fit WHERE {is_gap} LIMIT 3")],
            self._run(f"SELECT count(*) FROM fit WHERE {is_gap}")[0][0],
        )

    def _kept(self, select: Select, rows: str, measured: Sequence[Column], places: int) -> str:
        """The rows or groups that the select gives, each with its value `v` and its `place` in the order."""
        if select.aggregate == "median":
            numbered = "row_number() OVER (PARTITION BY g ORDER BY x) i, count(*) OVER (PARTITION BY g) n"
            rows = f"(SELECT * FROM (SELECT *, {numbered} FROM {rows}) WHERE i IN ((n + 1) / 2, (n + 2) / 2))"
        # Beside a lone min() or max(), SQLite gives the other columns of the row that has it.
        at = "at, u" if select.aggregate in ("least", "most") else "min(at) at, max(u) u"
        value = _TOTALS.get(select.aggregate, "avg(x)")
        entries = f"SELECT g, {at}, {value} v FROM {rows} GROUP BY g"
        entries = entries if select.aggregate else f"SELECT g, at, u, x v FROM {rows}"
        column = measured[0] if measured and select.aggregate not in ("count", "distinct") else None
        having = [self._test(each, f"(v / 1e{places * bool(column)})", column) for each in select.having]
        rank = f"{'dense_' * bool(select.skip)}rank() OVER (ORDER BY v {'DESC' * (select.order == 'highest')})"
        ranked = f"SELECT *, {rank if select.order else 1} place FROM ({entries}) WHERE {' AND '.join(having) or 1}"
        last = f"AND place <= {self._value(select.skip + select.limit)}" if select.limit else ""
        return f"SELECT * FROM ({ranked}) WHERE place > {self._value(select.skip)} {last}"

    def _figure(self, select: Select, of: Sequence[Column], value: Any, places: int, unit: str | None) -> Amount | None:
        if select.aggregate in ("count", "distinct"):
            return Amount(Decimal(value))
        if not of or of[0].kind != "number":
            return None
        models = [self._models[column] for column in of]
        model = next((each[unit or ""] for each in models if (unit or "") in each), Amount(Decimal(0)))
        if unit and not model.currency + model.unit:
            model = replace(model, unit=unit)
        return replace(model, is_grouped=True).like(Decimal(f"{value:.16g}").scaleb(-places))

    def _key(self, column: Column, *, is_whole: bool = False) -> str:
        key = f"k{self._sheet.columns.index(column)}"
        if is_whole and column.kind == "number":
            return f"round({key} * 1e{self._places[column]})"
        return f"nullif({key}, '')" if is_whole else key

    def _where(self, conditions: Sequence[Condition]) -> str:
        """NULL for a row that lacks the cell that would decide it. Totals count only if asked for by their number."""
        clauses = ["1" if any(each.column == ROW for each in conditions) else "NOT is_total"]
        for condition in conditions:
            column = None if condition.column == ROW else self._sheet.column(condition.column)
            test = self._test(condition, self._key(column) if column else "(at + 1)", column)
            is_other = condition.or_previous and len(clauses) > 1
            clauses.append(f"({clauses.pop()} OR {test})" if is_other else test)
        return f"({' AND '.join(clauses)})"

    def _test(self, condition: Condition, key: str, column: Column | None) -> str:
        test, values, kind = condition.test, condition.values, column.kind if column else "number"
        if test == "empty":
            sql = f"coalesce({key}, '') = ''"
        elif condition.other_column:
            other = self._sheet.column(condition.other_column)
            if test not in _SIGNS or other.kind != kind or (column and column.unit and other.unit != column.unit):
                raise Refused(f"“{condition.column}” cannot be compared with “{other.name}”")
            sql = f"{key} {_SIGNS[test]} {self._key(other)}"
        elif not values or (test not in ("is", "contains") and len(values) != 1 + (test == "between")):
            raise Refused(f"the test “{test}” cannot take {len(values)} values")
        elif test == "contains" and kind == "text":
            sql = " OR ".join(f"instr({key}, {self._value(text_key(value))}) > 0" for value in values)
        elif test == "contains" or (test != "is" and kind in ("text", "flag")):
            raise Refused(f"the column “{condition.column}” cannot be tested with “{test}”")
        elif test == "is":
            sql = " OR ".join(self._present(self._span(key, column, each, each), column, each) for each in values)
        elif test == "between":
            sql = self._span(key, column, *values)
        else:
            key, first, last = self._ends(key, column, values[0])
            sql = f"{key} {_SIGNS[test]} {last if test in ('above', 'at most') else first}"
        return f"({'NOT ' * condition.negated}({sql}))"

    def _span(self, key: str, column: Column | None, *ends: str) -> str:
        (key, first, _), (_, _, last) = (self._ends(key, column, end) for end in ends)
        return f"{key} BETWEEN {first} AND {last}"

    def _present(self, sql: str, column: Column | None, value: str) -> str:
        """A count of 0 for a name or a period that the table does not know would pass for a finding."""
        if column and column.kind in ("text", "date") and not self._run(f"SELECT 1 FROM t WHERE {sql} LIMIT 1"):
            raise Refused(f"no row has “{value.replace('0000-', 'month ')}” under “{column.name}”")
        return sql

    def _ends(self, key: str, column: Column | None, text: str) -> Iterator[str]:
        """What to compare, and the least and the greatest key that the value stands for."""
        if column is None or column.kind == "number":
            yield from (key, *[self._value(_size_of(text, column))] * 2)
        elif column.kind != "date":
            yield from (key, *[self._value(text_key(text))] * 2)
        elif (day := date_key(text)) is None:
            raise Refused(f"“{text}” is no date, or could be either of two")
        elif len(day) > (self._run(f"SELECT max(length({key})) FROM t")[0][0] or 0):
            raise Refused(f"the column “{column.name}” is not as exact as “{text}”")
        else:
            key, day = (f"substr({key}, 5)", day[4:]) if day.startswith("0000") else (key, day)
            yield from (key, self._value(day), self._value(day + _AFTER_ALL))

    def _value(self, value: object) -> str:
        self._values.append(value)
        return f":v{len(self._values) - 1}"

    def _run(self, sql: str) -> list[Any]:
        return self._database.execute(sql, {f"v{at}": value for at, value in enumerate(self._values)}).fetchall()


def _nought(cell: str) -> Amount | None:
    return Amount(Decimal(0)) if cell.strip("$€£% ") in tuple("-–—−") else None


def _size_of(text: str, column: Column | None) -> float:
    """A number in the column's unit. A bare one is read as the column writes its own: 5, under "$m", is 5 million."""
    quantity, unit = parse_quantity(text), column and column.unit
    if quantity is None:
        raise Refused(f"“{text}” is not a number")
    base = "GBP" if quantity.unit == "pound" else quantity.unit
    if base and (unit.base != base if unit else base not in CURRENCY_CODES):
        raise Refused(f"“{text}” is not in the unit of {f'“{column.name}”' if column else 'a count'}")
    if base and unit and base not in CURRENCY_CODES:
        return float((Fraction(quantity.amount) - unit.offset) / unit.factor)
    one = column.amount("1") if column and not any(map(str.isalpha, text)) else None
    return float(quantity.figure * (one.size if one and abs(quantity.figure) < _LARGEST_SCALED else 1))
