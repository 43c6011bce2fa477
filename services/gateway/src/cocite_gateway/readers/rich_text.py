"""Rich Text Format, through striprtf."""

import re
from itertools import groupby

from striprtf.striprtf import rtf_to_text

from cocite_gateway.readers.model import Block, Content, Grid, GridRow
from cocite_gateway.readers.scripts import as_shown, lowered, raised

# Word processors write each run as a group that opens with its formatting.
_RUN = re.compile(r"\{((?:\s*\\(?!par\b|cell\b|row\b|u-?\d)[a-z]+-?\d* ?)+)((?:[^{}\\]|\\.)*+)\}", re.DOTALL)
_TAKEN_BACK = re.compile(r"\\(?:strike|striked1|v|deleted)1?(?![a-z\d])")
_SCRIPT = re.compile(r"\\(super|sub)(?![a-z])")
_BREAKS = re.compile(r"\\(?:par|cell|row)\b")
_CELL_END = "\ufdd3"
_CELL = re.compile(r"(?<!\\)\\cell(?![a-z]) ?")
_BREAK_IN_A_CELL = re.compile(
    r"\\(?:par|line)(?![a-z])(?=(?:(?!\\(?:pard|trowd|row)(?![a-z])).){0,2000}?\\cell(?![a-z]))", re.DOTALL
)


def read_rich_text(markup: str) -> Content:
    source = _BREAK_IN_A_CELL.sub(r"\\tab", markup)
    source = _CELL.sub(_CELL_END, _RUN.sub(_as_formatted, source))
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # A character beyond the basic plane is written as two surrogates.
    lines = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")
    blocks: list[Block | Grid] = []
    for is_table, run in groupby(filter(str.strip, lines), key=lambda line: _CELL_END in line):
        if is_table:
            blocks.append(Grid([GridRow([as_shown(cell) for cell in line.split(_CELL_END)]) for line in run]))
        else:
            blocks += (Block(as_shown(line)) for line in run)
    return Content(blocks)


def _as_formatted(run: re.Match[str]) -> str:
    formatting, text = run.groups()
    if _TAKEN_BACK.search(formatting):
        return "{" + " ".join(_BREAKS.findall(text)) + "}"
    if script := _SCRIPT.search(formatting):
        return "{" + formatting + (raised if script[1] == "super" else lowered)(text) + "}"
    return run[0]
