"""A table as passages, each of which carries its caption and headings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cocite_gateway.readers.model import Block, GridRow, Passage
from cocite_gateway.readers.tables.structure import Laid
from cocite_text.tables import Row, Table, row_text

_FULL_CHARACTERS = 800
_LONGEST_CELL = 2000
_LONGEST_CAPTION = 600

_Rows = Sequence[tuple[GridRow, tuple[str, ...]]]


def cut_table(laid: Laid, caption: Sequence[str], unit: str, number: int) -> Iterator[Passage | Block]:
    """Offsets are left to the caller. A row with an essay in it comes as prose, to be cut into sentences."""
    bare = Table(
        tuple(laid.columns), (), " ".join(caption)[-_LONGEST_CAPTION:], unit.removeprefix("(").partition(")")[0], number
    )
    head = [*caption, *[unit] * bool(laid.unit), *[row_text(laid.columns)] * any(laid.columns)]
    held: list[tuple[GridRow, tuple[str, ...]]] = []
    size = 0
    for row, sections in laid.rows:
        length = sum(map(len, row.cells)) + 3 * len(row.cells)
        is_prose = length > _LONGEST_CELL and max(map(len, row.cells)) > _LONGEST_CELL
        if held and (is_prose or size + length > _FULL_CHARACTERS or row.anchor != held[0][0].anchor):
            yield _passage(bare, head, held)
            head, held, size = _repeated(head), [], 0
        if is_prose:
            labelled = (
                f"{column}: {cell}" if column else cell
                for column, cell in zip(laid.columns, row.cells, strict=True)
                if cell
            )
            yield from (Block(text, row.anchor, row.number) for text in (*sections, *labelled))
        else:
            held.append((row, sections))
            size += length
    if held:
        yield _passage(bare, head, held)
    elif all(max(map(len, row.cells)) > _LONGEST_CELL for row, _ in laid.rows) and laid.rows:
        yield from (Block(line, laid.rows[0][0].anchor) for line in caption)


def _repeated(head: list[str]) -> list[str]:
    """A long preamble is given once."""
    while len(head) > 1 and sum(map(len, head[:-1])) > _LONGEST_CAPTION:
        head = head[1:]
    return head


def _passage(bare: Table, head: Sequence[str], held: _Rows) -> Passage:
    lines, rows = list(head), []
    start = sum(map(len, lines)) + len(lines)
    shown: tuple[str, ...] = ()
    for row, sections in held:
        opened = [section for section in sections if section not in shown]
        start += sum(map(len, opened)) + len(opened)
        rows.append(Row(tuple(row.cells), sections, start, row.number))
        lines += *opened, row_text(row.cells)
        start += len(lines[-1]) + 1
        shown = sections
    first, last = held[0][0], held[-1][0]
    return Passage("\n".join(lines), 0, first.anchor, first.number, last.number, replace(bare, rows=tuple(rows)))
