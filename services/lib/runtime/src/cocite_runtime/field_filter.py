"""Filters in SQL, over a table that has one row for each value of each field of a document.

The table needs the text columns `field` and `value`, and a column that says whose row it is.
"""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, and_, false, not_, or_, select

from cocite_runtime.errors import InvalidArgument
from cocite_text.filters import DATE_FIELD, And, DateRange, Equals, Filter, GoogleTerm, Not, Or, field_name, period
from cocite_text.folding import fold

_LONGEST_KEY = 200


def field_rows(fields: Mapping[str, str | Iterable[str]]) -> list[tuple[str, str]]:
    """The distinct (field, value) rows to store for a document. A date is stored as its first day."""
    rows = set()
    for written, values in fields.items():
        field = field_name(written)
        for value in [values] if isinstance(values, str) else values:
            if field != DATE_FIELD:
                rows.add((_storable(field), _comparable(field, value)))
            elif days := period(value[:10]):
                rows.add((field, days[0].isoformat()))
    return sorted(row for row in rows if row[1])


def filter_condition(
    tree: Filter, *, key: ColumnElement[Any], owner: ColumnElement[Any], scope: Iterable[ColumnElement[bool]] = ()
) -> ColumnElement[bool]:
    """A condition that holds where the document identified by `key` passes the filter.

    `owner` is the column of the fields table that holds that key, and `scope` narrows that table, as to a collection.
    A document without a field fails a term on it, and so passes the term's negation.
    """
    columns, narrowed = owner.table.c, tuple(scope)

    def having(field: str, test: ColumnElement[bool]) -> ColumnElement[bool]:
        return key.in_(select(owner).where(*narrowed, columns.field == _storable(field), test).correlate(None))

    def translate(node: Filter) -> ColumnElement[bool]:
        match node:
            case Equals(field, value):
                return having(field, columns.value == _comparable(field, value))
            case DateRange(first, last):
                since, until = (first or date.min).isoformat(), (last or date.max).isoformat()
                return having(DATE_FIELD, and_(columns.value >= since, columns.value <= until))
            case GoogleTerm():
                raise InvalidArgument("filter: Google's syntax works only on a store that others fill")
            case Not(operand):
                return not_(translate(operand))
            case And(operands):
                return and_(*map(translate, operands))
            case Or(operands):
                return or_(false(), *map(translate, operands))

    return translate(tree)


def _comparable(field: str, value: str) -> str:
    # Two ids that differ only in case are two documents.
    return _storable(value if field == "document_id" else " ".join(fold(value).split()))


def _storable(text: str) -> str:
    # PostgreSQL can neither index a long value nor store a NUL.
    if len(text) <= _LONGEST_KEY and "\0" not in text:
        return text
    return hashlib.sha256(text.encode()).hexdigest()
