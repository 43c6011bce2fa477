"""Tables typed in plain text: with bars, with tabs, or lined up with spaces."""

import re
from collections.abc import Sequence

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.model import Grid, GridRow
from cocite_text.documents import Anchor
from cocite_text.tables import is_amount

_RULE = re.compile(r"[-=+|:\s]+")
_GAP = re.compile(r"\s{2,}")
_FEWEST_LINED_UP = 3


def typed_table(lines: Sequence[str], anchor: Anchor, first_line: int) -> Grid | None:
    """The lines between two blank ones, if every one of them has the same number of cells."""
    rows = {number: line for number, line in enumerate(lines, first_line) if not _RULE.fullmatch(line)}
    texts = list(rows.values())
    if len(texts) < 2:
        return None
    if all("|" in text for text in texts):
        is_framed = all(text.strip()[0] == text.strip()[-1] == "|" for text in texts)
        split = [(text.strip()[1:-1] if is_framed else text).split("|") for text in texts]
    else:
        split = [text.split("\t") if "\t" in text.strip() else _GAP.split(text.rstrip()) for text in texts]
        # Prose may have two spaces after a stop, and a list a tab after its number.
        if len(split) < _FEWEST_LINED_UP or not all(
            any(is_amount(cell.strip()) for cell in row[1:]) for row in split[1:]
        ):
            return None
    if len({len(row) for row in split}) > 1 or len(split[0]) < 2:
        return None
    return Grid([GridRow(list(map(one_line, row)), anchor, number) for number, row in zip(rows, split, strict=True)])
