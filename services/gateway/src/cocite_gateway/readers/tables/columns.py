"""Undoing what is only layout: signs in cells of their own, and columns that only make space."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from cocite_gateway.readers.model import GridRow
from cocite_text.tables import figure_in, is_nothing

_OPENING = frozenset({"$", "€", "£", "¥", "₹", "US$", "(", "$("})
_CLOSING = frozenset({")", "%", ")%", "%)"})
_SIGNS = _OPENING | _CLOSING
_SPACE_AFTER_SIGN = re.compile(r"(?<=[$€£¥₹(]) | (?=[)%])")


def squared(rows: Sequence[GridRow]) -> list[GridRow]:
    """The rows at one width, without the columns that are empty or only continue their neighbour."""
    width = max(len(row.cells) for row in rows)
    cells = [_with_signs_joined([*row.cells, *[""] * (width - len(row.cells))]) for row in rows]
    columns: list[Sequence[str]] = []
    for column in filter(any, zip(*cells, strict=True)):
        if columns and _are_one(columns[-1], column):
            columns[-1] = [left or right for left, right in zip(columns[-1], column, strict=True)]
        else:
            columns.append(column)
    joined = zip(*columns, strict=True) if columns else [()] * len(rows)
    return [replace(row, cells=each) for row, each in zip(rows, joined, strict=True)]


def _with_signs_joined(cells: list[str]) -> list[str]:
    """Filings set "$", the figure and ")" in three cells, so that the digits line up."""
    if _SIGNS.isdisjoint(cells):
        return cells
    filled = [index for index, cell in enumerate(cells) if cell]
    for left, right in pairwise(filled):
        if cells[left] in _OPENING and _is_value(cells[right]):
            cells[left], cells[right] = "", _SPACE_AFTER_SIGN.sub("", cells[left] + cells[right])
        elif cells[right] in _CLOSING and _is_value(cells[left]):
            cells[left], cells[right] = cells[left] + cells[right], ""
    return cells


def _is_value(cell: str) -> bool:
    return bool(cell) and (figure_in(cell) is not None or is_nothing(cell))


def _are_one(left: Sequence[str], right: Sequence[str]) -> bool:
    """They never differ, and something spans them both."""
    is_spanned = False
    for one, other in zip(left, right, strict=True):
        if one and other and one != other:
            return False
        is_spanned = is_spanned or bool(one and other)
    return is_spanned
