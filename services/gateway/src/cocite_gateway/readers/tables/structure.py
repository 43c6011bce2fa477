"""From a grid of cells to tables: titles, headings, sections and rows of values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cocite_gateway.readers.model import Block, Grid, GridRow
from cocite_gateway.readers.tables.columns import squared
from cocite_gateway.readers.tables.headings import columns_under, count_headings, is_new_heading
from cocite_text.tables import is_amount, is_total, names_a_period, row_text

_ROWS_EXAMINED = 5
_MOST_TITLES = 12
_NAMES_DIFFER_BY = 8


@dataclass(slots=True)
class Laid:
    """A table that is not yet cut into passages."""

    titles: list[str]
    columns: list[str]
    unit: str
    rows: list[tuple[GridRow, tuple[str, ...]]] = field(default_factory=list)
    """Each with its sections."""


def tables_in(grid: Grid) -> Iterator[Laid | Block]:
    """A grid may hold several tables, one under the other, and lines of text that are no part of any."""
    caption = [grid.caption] if grid.caption else []
    for part in _stacked(grid.rows):
        rows = [_with_section_first(row) for row in squared(part) if any(row.cells)]
        start = _count_titles(rows, part)
        end = len(rows)
        while end > start and _is_section(rows[end - 1]) and not _is_last_record(rows[start:end]):
            end -= 1
        body = squared(rows[start:end]) if (start, end) != (0, len(rows)) and end > start else rows[start:end]
        if len(body) < 2 and not (body and any(map(is_amount, body[0].cells))):
            yield from (Block(title, part[0].anchor, part[0].number) for title in caption)
            yield from map(_line, rows)
        else:
            table = _table(body, caption + [_line(row).text for row in rows[:start]])
            yield from [table] if table.rows else map(_line, rows[:end])
            yield from map(_line, rows[end:])
        caption = []


def _is_last_record(rows: Sequence[GridRow]) -> bool:
    """In a list of two columns, a name without its value is no note."""
    last = rows[-1]
    is_next = len(rows) > 2 and last.number == rows[-2].number + 1 and not is_total(rows[-2].cells[0])
    is_a_name = len(last.cells[0]) <= max(len(row.cells[0]) for row in rows[:-1] or rows) + _NAMES_DIFFER_BY
    return len(last.cells) == 2 and is_next and is_a_name and ":" not in last.cells[0] and _lists_records(rows, 1)


def _lists_records(rows: Sequence[GridRow], headings: int) -> bool:
    """Every column is headed, by no period, and the first row opens no section."""
    is_headed = headings > 0 and all(cell and not names_a_period(cell) for cell in rows[0].cells)
    return is_headed and len(rows) > headings and not _is_section(rows[headings])


def _with_section_first(row: GridRow) -> GridRow:
    """A section's name may be centred over the figures."""
    said = set() if row.cells[0] else set(row.cells) - {""}
    if len(said) != 1 or not (name := said.pop()).endswith(":") or names_a_period(name):
        return row
    return replace(row, cells=[name, *[""] * (len(row.cells) - 1)])


def _count_titles(rows: Sequence[GridRow], as_laid_out: Sequence[GridRow]) -> int:
    """Lines of one cell, and notes such as "Exported by, Orla" that an empty row parts from a wider table."""
    count = next((index for index, row in enumerate(rows) if not _is_section(row)), len(rows))
    filled = [sum(map(bool, row.cells)) for row in as_laid_out[:_MOST_TITLES]]
    for index in range(1, len(filled)):
        above = [each for each in filled[:index] if each]
        is_noted = all(row.cells[0] for row in rows[: len(above)]) and max(above, default=0) < filled[index]
        if is_noted and not filled[index - 1] and filled[index] == len(rows[0].cells):
            count = max(count, len(above))
    return count


def _line(row: GridRow) -> Block:
    return Block(row_text(dict.fromkeys(filter(None, row.cells))), row.anchor, row.number)


def _stacked(rows: Sequence[GridRow]) -> Iterator[list[GridRow]]:
    """A table ends where words head a column that held figures: after an empty row, or if they name periods."""
    held: list[GridRow] = []
    figures: set[int] = set()
    follows_gap, examined = False, 0
    for row in rows:
        if not any(row.cells):
            follows_gap = True
            held += [row] * (0 < len(held) < _MOST_TITLES)
            continue
        if figures and _heads_another(row, figures, follows_gap) and not _repeats(row, held):
            titles = []
            while _is_section(held[-1]) or not any(held[-1].cells):
                titles.append(held.pop())
            yield held
            held, figures, examined = titles[::-1], set(), 0
        held.append(row)
        if examined < _ROWS_EXAMINED and (
            amounts := {at for at, cell in enumerate(row.cells) if at and is_amount(cell)}
        ):
            figures, examined = figures | amounts, examined + 1
        follows_gap = follows_gap and _is_section(row)
    if held:
        yield held


def _heads_another(row: GridRow, figures: set[int], follows_gap: bool) -> bool:
    if any(map(is_amount, row.cells[1:])) or _is_section(row):
        return False
    over = [row.cells[at] for at in figures if at < len(row.cells) and row.cells[at]]
    if not over:
        return False
    if is_new_heading(row) and (not row.cells[0] or names_a_period(row.cells[0])):
        return True
    return follows_gap and sum(map(bool, row.cells)) > 1 and all(map(_is_word, over))


def _is_word(cell: str) -> bool:
    return names_a_period(cell) or (
        sum(map(str.isalpha, cell)) > 1 and cell.lower() not in ("n/a", "tbd", "none", "unknown")
    )


def _repeats(row: GridRow, held: Sequence[GridRow]) -> bool:
    """As a heading does at the top of each page."""
    first = next((each for each in held[:_ROWS_EXAMINED] if any(each.cells) and not _is_section(each)), held[0])
    return list(row.cells) == list(first.cells) and not any(map(names_a_period, row.cells))


def _is_section(row: GridRow) -> bool:
    """It has words in its first cell alone, which may span the rest."""
    first, *rest = row.cells or [""]
    return bool(first) and not is_amount(first) and all(cell in ("", first) for cell in rest)


def _table(rows: Sequence[GridRow], titles: list[str]) -> Laid:
    count = count_headings(rows)
    headings = [tuple(row.cells) for row in rows[:count]]
    table = Laid(titles, *columns_under(headings, len(rows[0].cells)))
    sections: tuple[str, ...] = ()
    opened: list[str] = []
    # There, a name with nothing beside it is a record with empty cells.
    is_a_list = _lists_records(rows, count) and not any(is_total(row.cells[0]) for row in rows[count:-1])
    for row in rows[count:]:
        if tuple(row.cells) in headings or not any(cell.strip("-") for cell in row.cells):
            continue
        if _is_section(row) and (not is_a_list or row.cells[0].endswith(":") or any(row.cells[1:])):
            opened.append(row.cells[0])
            continue
        if opened:
            sections, opened = tuple(opened), []
        table.rows.append((row, sections))
        if sections and (is_total(row.cells[0]) or not row.cells[0]):
            sections = sections[:-1]
    return table
