"""Boxes of text that stand side by side on a slide, each column under a heading of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from cocite_gateway.readers.model import Grid

_LONGEST_HEADING = 60


class Placed(NamedTuple):
    number: int
    left: int
    right: int
    top: int
    height: int
    lines: Sequence[str | Grid]
    opens_with_a_heading: bool


def headed_columns(boxes: Sequence[Placed]) -> list[list[Placed]]:
    """From left to right and from the top down, whatever order they were drawn in. None if there are not two."""
    columns: list[list[Placed]] = []
    for box in sorted((each for each in boxes if not _spans_two(each, boxes)), key=lambda each: each.left + each.right):
        if columns and any(_share_a_column(box, other) for other in columns[-1]):
            columns[-1].append(box)
        else:
            columns.append([box])
    columns = [sorted(column, key=lambda each: each.top) for column in columns]
    if len(columns) < 2 or not all(_is_headed(column) and _are_level(column[0], columns[0][0]) for column in columns):
        return []
    # Labels on the left with their values on the right are rows, though they stand in columns.
    labels = [line for box in columns[0] for line in box.lines]
    are_rows = all(isinstance(line, str) and line.endswith(":") for line in labels) or (
        not any(map(_has_a_figure, labels)) and all(_has_a_figure(column[0].lines[0]) for column in columns[1:])
    )
    return [] if are_rows else columns


def _share_a_column(one: Placed, other: Placed) -> bool:
    overlap = min(one.right, other.right) - max(one.left, other.left)
    return 2 * overlap > min(one.right - one.left, other.right - other.left)


def _spans_two(box: Placed, boxes: Sequence[Placed]) -> bool:
    under = [other for other in boxes if _share_a_column(box, other)]
    return not _share_a_column(min(under, key=lambda each: each.right), max(under, key=lambda each: each.left))


def _is_headed(column: Sequence[Placed]) -> bool:
    first, heading = column[0], column[0].lines[0]
    stands_out = first.opens_with_a_heading or (len(first.lines) == 1 and len(column) > 1)
    return stands_out and isinstance(heading, str) and len(heading) <= _LONGEST_HEADING and not heading.endswith(".")


def _are_level(one: Placed, other: Placed) -> bool:
    return 2 * abs(one.top - other.top) < max(one.height, other.height)


def _has_a_figure(line: str | Grid) -> bool:
    return isinstance(line, Grid) or any(map(str.isdigit, line))
