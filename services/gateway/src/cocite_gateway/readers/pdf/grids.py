"""Finding a page's tables, ruled or not, by the white space that runs down between their columns.

pdfplumber takes over ten times as long as all the rest of reading, and misses headings that stand outside the rules.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_low

from cocite_gateway.readers.model import Grid, GridRow
from cocite_gateway.readers.pdf.bands import Band, bands_of, text_of
from cocite_gateway.readers.pdf.layout import Box, Line
from cocite_text.documents import Anchor
from cocite_text.tables import is_amount, is_nothing, names_a_period, scale_in

Span = tuple[float, float]

_MOST_BANDS_BETWEEN_ROWS = 5
_WIDEST_STEP = 3.2  # In heights of a line.
_TALLEST_CELL = 12
_PROSE_WORDS = 5
_TALLEST_ROW = 60  # In points.


def with_tables(lines: Sequence[Line], rules: Sequence[Box], anchor: Anchor) -> list[Line | Grid]:
    """The lines in their order, with each table in the place of its first line."""
    owner = {
        id(line): grid
        for flow in _flows(lines)
        for bands, grid in _tables(bands_of(flow), rules, anchor)
        for band in bands
        for line in band.lines
    }
    placed = {id(each): each for each in (owner.get(id(line), line) for line in lines)}
    return list(placed.values())


def _flows(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Text that goes far back up the page, after lines of prose, starts another column."""
    start = 0
    for index, (line, following) in enumerate(pairwise(lines), start=1):
        is_far = line.bottom - following.bottom > _TALLEST_CELL * line.height
        if is_far and sum(len(each.words) >= _PROSE_WORDS for each in lines[start:index]) * 2 > index - start:
            yield lines[start:index]
            start = index
    yield lines[start:]


def _tables(bands: Sequence[Band], rules: Sequence[Box], anchor: Anchor) -> Iterator[tuple[Sequence[Band], Grid]]:
    floor = 0
    for start, end in _runs_of_rows(bands):
        columns = _columns(bands[start:end])
        if len(columns) < 2:
            continue
        columns = _column_of_tall_cells(bands[start:end], columns[0], rules) + columns
        while start > floor and _stands_over(bands[start - 1], bands[start], columns):
            start -= 1
        while end < len(bands) and _hangs_under(bands[end], bands[end - 1], columns):
            end += 1
        if start >= floor and (rows := _rows(bands[start:end], columns, rules)):
            yield bands[start:end], Grid([GridRow(cells, anchor) for cells in rows])
            floor = end


def _runs_of_rows(bands: Sequence[Band]) -> Iterator[tuple[int, int]]:
    """Rows that follow each other, with nothing between them but labels and wrapped cells."""
    rows = [index for index, band in enumerate(bands) if band.is_row]
    start = 0
    for position, (index, following) in enumerate(pairwise([*rows, len(bands) + _MOST_BANDS_BETWEEN_ROWS + 1])):
        if following >= len(bands) or not _goes_on(bands[index : following + 1], bands[rows[start]]):
            if position > start:
                yield rows[start], index + 1
            start = position + 1


def _goes_on(bands: Sequence[Band], first: Band) -> bool:
    above, *between, below = bands
    lines_up = above.has_amounts and abs(above.whole.right - below.whole.right) < above.whole.height
    step = _WIDEST_STEP * (2 if lines_up and len(above.cells) == len(below.cells) else 1)
    if len(between) > _MOST_BANDS_BETWEEN_ROWS or not all(_is_near(*pair, step) for pair in pairwise(bands)):
        return False
    if above.has_amounts and not below.has_amounts and _is_heading(below):
        return False
    edge = max(above.cells[-1].left, below.cells[-1].left, first.cells[-1].left)
    start = min(above.cells[0].right, below.cells[0].right)
    return not any(band.whole.left < start and band.whole.right > edge for band in between) and not (
        above.has_amounts and not below.has_amounts and any(band.whole.text.endswith((".", ":")) for band in between)
    )


def _is_heading(band: Band) -> bool:
    return all(names_a_period(cell.text) for cell in band.cells[1:])


def _is_near(above: Band, below: Band, steps: float) -> bool:
    return below.whole.bottom - above.whole.bottom < steps * max(above.whole.height, below.whole.height)


def _columns(bands: Sequence[Band]) -> list[Span]:
    """Where the cells of the fuller rows stand. A heading may span columns, and so has no say."""
    rows = [band for band in bands if band.is_row]
    body = [band for band in rows if band.has_amounts]
    if len(body) * 3 < len(rows) or not body:
        usual = max(Counter(len(band.cells) for band in rows).items(), key=lambda pair: (pair[1], pair[0]))[0]
        body = [band for band in rows if len(band.cells) >= usual]
        if len(body) < 2 or _is_prose(body) or not _line_up([band for band in body if len(band.cells) == usual]):
            return []
    columns: list[Span] = []
    for band in sorted(body, key=lambda band: -len(band.cells)):
        for cell in band.cells:
            touched = [column for column in columns if cell.left < column[1] and column[0] < cell.right]
            if len(touched) < 2:
                edges = [cell.left, cell.right, *(edge for column in touched for edge in column)]
                columns = [column for column in columns if column not in touched] + [(min(edges), max(edges))]
    filled = [sum(any(_overlap(cell, column) > 0 for cell in band.cells) for band in rows) for column in columns]
    return sorted(columns) if sum(count > 1 for count in filled) * 2 >= len(columns) else []


def _column_of_tall_cells(bands: Sequence[Band], first: Span, rules: Sequence[Box]) -> list[Span]:
    """A label that is centred beside several rows is level with none of them. A rule shows that it has a column."""
    cells = [cell for band in bands for cell in band.cells if cell.right < first[0]]
    right = max((cell.right for cell in cells), default=first[0])
    walls = [rule for rule in rules if right < rule.left and rule.right < first[0]]
    is_walled = all(any(wall.top < cell.bottom - 1 < wall.bottom for wall in walls) for cell in cells)
    return [(min(cell.left for cell in cells), right)] if cells and is_walled else []


def _line_up(rows: Sequence[Band]) -> bool:
    """In each column, most cells share their left edge, their right edge or their centre."""

    def is_shared(places: Sequence[float]) -> bool:
        middle = median_low(places)
        return sum(abs(place - middle) < rows[0].whole.height / 2 for place in places) > max(1, len(places) / 2)

    return all(
        any(is_shared([cell.left * share + cell.right * (1 - share) for cell in column]) for share in (0, 0.5, 1))
        for column in zip(*(band.cells for band in rows), strict=True)
    )


def _is_prose(rows: Sequence[Band]) -> bool:
    """Two columns of running text, or a list with hanging marks."""
    is_wordy = all(len(cell.words) >= _PROSE_WORDS for band in rows[:-1] for cell in band.cells)
    return is_wordy or all(
        len(band.cells) == 2 and not band.cells[0].text.strip("0123456789.()[]*•") and len(band.cells[1].words) > 3
        for band in rows
    )


def _overlap(cell: Line, column: Span) -> float:
    return min(cell.right, column[1]) - max(cell.left, column[0])


def _stands_over(band: Band, below: Band, columns: Sequence[Span]) -> bool:
    """A further row of headings: close above, clear of the first column, and no title centred on the whole table."""
    line = band.whole
    off_centre = abs(line.left + line.right - columns[0][0] - columns[-1][1]) / 2
    is_stacked = len(below.cells) > 1 and any(
        abs(cell.left + cell.right - line.left - line.right) < 3 for cell in below.cells
    )
    is_title = (
        len(band.cells) == 1
        and not is_stacked
        and (off_centre < 1.5 * line.height or line.height > 1.2 * below.whole.height)
    )
    is_clear = line.left > columns[0][1] or (line.left > columns[0][0] + 2 * line.height and len(band.cells) > 1)
    return is_clear and not is_title and not band.has_amounts and _is_near(band, below, 2.2)


def _hangs_under(band: Band, above: Band, columns: Sequence[Span]) -> bool:
    """The rest of a wrapped cell in the last row."""
    fits = all(sum(_overlap(cell, column) > 0 for column in columns) == 1 for cell in band.cells)
    is_rest = band.whole.text[0].islower() or band.whole.left > columns[0][1]
    return fits and is_rest and not band.is_row and _is_near(above, band, 1.4)


def _rows(bands: Sequence[Band], columns: Sequence[Span], rules: Sequence[Box]) -> list[list[str]]:
    first_amounts = next((index for index, band in enumerate(bands) if band.has_amounts), 1)
    placed = [
        _heading_cells(band, columns, rules)
        if index < first_amounts and (band.is_row or band.whole.left > columns[0][1])
        else _cells(band, columns)
        for index, band in enumerate(bands)
    ]
    if spanned := _rows_with_tall_cells(bands, placed, columns, rules):
        return spanned
    groups = _ruled_groups(bands, placed, columns, rules) or _wrapped_groups(bands, placed, first_amounts)
    rows = [[_joined(column) for column in zip(*group, strict=True)] for group in groups]
    return rows if len(rows) > 1 else []


def _joined(parts: Sequence[str]) -> str:
    text = ""
    for part in filter(None, parts):
        text += part if not text or (text[-1] == "-" and text[-2:-1].isalpha()) else f" {part}"
    return text


def _nearest(cell: Line, columns: Sequence[Span]) -> int:
    touched = [index for index, column in enumerate(columns) if _overlap(cell, column) > 0]
    return 0 if 0 in touched else max(range(len(columns)), key=lambda index: _overlap(cell, columns[index]))


def _cells(band: Band, columns: Sequence[Span]) -> list[str]:
    cells = [""] * len(columns)
    for cell in band.cells:
        index = _nearest(cell, columns)
        cells[index] = f"{cells[index]} {text_of(cell)}".strip()
    return cells


def _heading_cells(band: Band, columns: Sequence[Span], rules: Sequence[Box]) -> list[str]:
    """A heading spans the columns over its underline, or else those that it is centred on."""
    cells = _cells(band, columns)
    if all(cells[1:]):
        return cells
    owners = [_nearest(cell, columns) for cell in band.cells]
    under = _underlines(band, rules)
    for cell, own in zip(band.cells, owners, strict=True):
        low = max((other + 1 for other in owners if other < own), default=1)
        high = min((other for other in owners if other > own), default=len(columns))
        centre = (cell.left + cell.right) / 2
        choices = [(first, last) for first in range(low, own + 1) for last in range(own, high)]
        if not choices:
            continue
        line = next((span for span in under if span[0] <= centre <= span[1]), None)
        covered = [at for at, column in enumerate(columns) if line and line[0] <= sum(column) / 2 <= line[1]]
        if covered and (covered[0], covered[-1]) in choices:
            first, last = covered[0], covered[-1]
        else:
            off = {pair: abs((columns[pair[0]][0] + columns[pair[1]][1]) / 2 - centre) for pair in choices}
            first, last = min(choices, key=lambda pair: off[pair] + (pair[1] - pair[0]) * band.whole.height / 4)
        cells[first : last + 1] = [cells[own]] * (last - first + 1)
    return cells


def _underlines(band: Band, rules: Sequence[Box]) -> list[Span]:
    """A rule is often drawn in pieces, one under each cell."""
    spans: list[Span] = []
    for rule in sorted(
        rule
        for rule in rules
        if rule.bottom - rule.top < 3 and -2 < rule.top - band.whole.bottom < band.whole.height * 0.7
    ):
        if spans and rule.left <= spans[-1][1] + 1:
            spans[-1] = spans[-1][0], max(spans[-1][1], rule.right)
        else:
            spans.append((rule.left, rule.right))
    return spans


def _rows_with_tall_cells(
    bands: Sequence[Band], placed: Sequence[list[str]], columns: Sequence[Span], rules: Sequence[Box]
) -> list[list[str]]:
    """In a table of boxes, a cell that no rule crosses belongs to every row beside it. Empty if there is none."""
    middles = [band.whole.bottom - band.whole.height / 2 for band in bands]
    near = [rule for rule in rules if middles[0] - _TALLEST_ROW < rule.bottom and rule.top < middles[-1] + _TALLEST_ROW]
    if not any(rule.right - rule.left < 3 < rule.bottom - rule.top for rule in near):
        return []
    boxes = []
    for left, right in columns:
        levels = sorted(r.top for r in near if r.bottom - r.top < 3 and r.left < (left + right) / 2 < r.right)
        if not levels or levels[0] > middles[0] or levels[-1] < middles[-1]:
            return []
        boxes.append([bisect_left(levels, middle) for middle in middles])
    finest = max(boxes, key=lambda column: len(set(column)))
    rows = [[at for at, _ in group] for _, group in groupby(enumerate(finest), key=lambda pair: pair[1])]
    is_each_ruled = all(sum(_has_values(placed[at]) for at in row) < 2 for row in rows)
    if (
        not is_each_ruled
        or not all(len(set(column)) > 1 for column in boxes)
        or all(len(set(column)) == len(rows) for column in boxes)
    ):
        return []
    return [
        [
            _joined([cells[index] for cells, box in zip(placed, column, strict=True) if box == column[row[0]]])
            for index, column in enumerate(boxes)
        ]
        for row in rows
    ]


def _ruled_groups(
    bands: Sequence[Band], placed: Sequence[list[str]], columns: Sequence[Span], rules: Sequence[Box]
) -> list[list[list[str]]]:
    """The bands between each two rules, if the rules part every row from the next."""
    middle = sum(columns[0]) / 2
    levels = sorted(level for rule in rules if rule.left < middle < rule.right for level in (rule.top, rule.bottom))

    def row_of(band: Band) -> tuple[int, bool]:
        is_unit = band.cells[-1].text.startswith("(") and len(band.cells) == 1 and bool(scale_in(band.whole.text))
        return bisect_left(levels, band.whole.bottom - band.whole.height / 2), is_unit

    pairs = groupby(zip(bands, placed, strict=True), key=lambda pair: row_of(pair[0]))
    groups = [[cells for _, cells in group] for _, group in pairs]
    is_each_ruled = len(groups) > 2 or (
        len(groups) == 2 and any(rule.right - rule.left < 3 < rule.bottom - rule.top for rule in rules)
    )
    if not is_each_ruled or any(sum(map(_has_values, group)) > 1 for group in groups):
        return []
    # Rules only under totals leave a section's name with its first row.
    return [] if any(cells[0].endswith(":") for group in groups for cells in group[:-1]) else groups


def _has_values(cells: Sequence[str]) -> bool:
    return any(is_amount(cell) or (cell and is_nothing(cell)) for cell in cells[1:])


def _wrapped_groups(bands: Sequence[Band], placed: Sequence[list[str]], first_amounts: int) -> list[list[list[str]]]:
    """Without rules, a band goes on with the row above if it is close and reads as the rest of it."""
    groups: list[list[list[str]]] = []
    for index, cells in enumerate(placed):
        above = groups[-1] if groups else []
        is_close = index > first_amounts - 1 and index > 0 and _is_near(bands[index - 1], bands[index], 1.5)
        may_join = (
            is_close and not (_has_values(cells) and any(map(_has_values, above))) and not above[-1][0].endswith(":")
        )
        is_label = bool(above) and not any(cell for row in above for cell in row[1:])
        is_rest = cells[0][:1].islower() and (is_label or not all(cells))
        if may_join and (is_rest or (not cells[0] and (is_label or not _has_values(cells)))):
            above.append(cells)
        else:
            groups.append([cells])
    return groups
