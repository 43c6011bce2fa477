"""Blocks that were read on their own, placed in the file that holds them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cocite_gateway.readers.model import Block, Grid
from cocite_text.documents import Anchor


def moved(
    blocks: Iterable[Block | Grid], line: int | None = None, *, heading: str | None = None, attachment: str = ""
) -> Iterator[Block | Grid]:
    """The blocks at that line, under that heading, or inside that attachment."""

    def place(anchor: Anchor) -> Anchor:
        path = "/".join(filter(None, (attachment, anchor.attachment)))
        return replace(anchor, heading=anchor.heading if heading is None else heading, attachment=path)

    for block in blocks:
        if isinstance(block, Grid):
            rows = [
                replace(row, anchor=place(row.anchor), number=row.number if line is None else line)
                for row in block.rows
            ]
            yield replace(block, rows=rows)
        else:
            yield replace(block, anchor=place(block.anchor), first_line=block.first_line if line is None else line)
