"""Cells that span rows and columns, laid out on a plain grid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cocite_gateway.readers.model import ReadingOptions

_WIDEST_SPAN = 1000  # As in browsers.


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    across: int = 1
    down: int = 1


def span_of(written: str | None) -> int:
    digits = (written or "").strip()[:9]
    return max(int(digits), 1) if digits.isdecimal() else 1


def laid_out(rows: Iterable[Iterable[Cell]], options: ReadingOptions) -> Iterator[list[str]]:
    """Each row, with a cell's text in every place that it covers."""
    hanging: dict[int, tuple[str, int]] = {}
    count = 0
    for row in rows:
        placed = {column: text for column, (text, _) in hanging.items()}
        hanging = {column: (text, left - 1) for column, (text, left) in hanging.items() if left > 1}
        column = 0
        for cell in row:
            while column in placed:
                column += 1
            for covered in range(column, column + min(cell.across, _WIDEST_SPAN)):
                placed[covered] = cell.text
                if cell.down > 1:
                    hanging[covered] = cell.text, cell.down - 1
            options.check_cells(count + len(placed))
        cells = [placed.get(column, "") for column in range(max(placed, default=-1) + 1)]
        count += len(cells)
        options.check_cells(count)
        yield cells
