"""Rich Text Format, through striprtf, which knows nothing of how text looks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from cocite_gateway.readers.illustrations import may_hold_text
from cocite_gateway.readers.margins import COMMENTS_LEFT_OUT, running_text
from cocite_gateway.readers.model import Block, Content, Grid, GridRow
from cocite_gateway.readers.scripts import as_shown, lowered, raised

_CHARACTERS = r"u-?\d+|tab|e[mn]dash|bullet|[lr](?:dbl)?quote"
_TOKEN = re.compile(
    rf"(?P<text>(?:[^{{}}\\]+|\\(?:{_CHARACTERS})(?![a-z]) ?|\\[^a-zA-Z*\r\n])+)"
    r"|\\(?P<word>[a-zA-Z]+)(?P<number>-?\d+)? ?|\\?.",
    re.DOTALL,
)
_TAKING_BACK = {"strike": "strike", "striked": "strike", "v": "hidden", "deleted": "deleted"}
_MARGINS = frozenset(part + pages for part in ("header", "footer") for pages in ("", "l", "r", "f"))
# Word writes each picture twice, the second time for older programs.
_PICTURE = re.compile(r"(?<!\\nonshppict\{)\\pict(?![a-z])(?=((?:(?!\\pict(?![a-z])).){0,2000}))", re.DOTALL)
_PICTURE_SIDE = re.compile(r"\\pic([wh])goal(\d{1,9})")
_CELL_END, _IN_THE_MARGIN = "\ufdd3", "\ufdd4"
_BREAK_IN_A_CELL = re.compile(
    r"\\(?:par|line)(?![a-z])(?=(?:(?!\\(?:pard|trowd|row)(?![a-z])).){0,2000}?\\cell(?![a-z]))", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class _Look:
    """It holds until a switch changes it, or its group ends."""

    taken_back: frozenset[str] = frozenset()
    script: str = ""
    place: str = "body"

    def after(self, word: str, is_on: bool) -> "_Look":
        if reason := _TAKING_BACK.get(word):
            return replace(self, taken_back=self.taken_back | {reason} if is_on else self.taken_back - {reason})
        if word in ("super", "sub", "up", "dn", "nosupersub"):
            return replace(self, script=word if is_on and word != "nosupersub" else "")
        if word == "footnote" or word in _MARGINS:
            return _Look(place="note" if word == "footnote" else "margin")
        return _Look(place=self.place) if word == "plain" else self


def read_rich_text(markup: str) -> Content:
    source = _BREAK_IN_A_CELL.sub(r"\\tab ", remove_pict_groups(markup))  # type: ignore[no-untyped-call]
    text = rtf_to_text("".join(_as_seen(source)), errors="replace")  # type: ignore[no-untyped-call]
    # A character beyond the basic plane is written as two surrogates.
    body, _, margins = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").partition(_IN_THE_MARGIN)
    blocks: list[Block | Grid] = []
    for is_table, run in groupby(filter(str.strip, body.split("\n")), key=lambda line: _CELL_END in line):
        if is_table:
            blocks.append(Grid([GridRow([as_shown(cell) for cell in line.split(_CELL_END)]) for line in run]))
        else:
            blocks += (Block(as_shown(line)) for line in run)
    blocks += running_text(map(as_shown, margins.replace(_CELL_END, " ").split("\n")))
    return Content(blocks, warning=COMMENTS_LEFT_OUT * (r"\*\annotation" in source), pictures=list(_pictures(markup)))


def _pictures(markup: str) -> Iterator[str]:
    """They have no names, and so are counted."""
    for number, found in enumerate(_PICTURE.finditer(markup), start=1):
        points = {side: int(twips) / 20 for side, twips in _PICTURE_SIDE.findall(found[1])}
        if may_hold_text(points.get("w"), points.get("h")):
            yield f"picture {number}"


def _as_seen(source: str) -> Iterator[str]:
    """Without what is struck or hidden, with each note after its paragraph, and the margins at the end."""
    looks, places = [_Look()], {"body": list[str](), "note": [], "margin": []}
    for token in _TOKEN.finditer(source):
        look, word, piece = looks[-1], token["word"], token[0]
        out = places[look.place]
        if piece == "{":
            looks.append(look)
        elif piece == "}" and len(looks) <= 2:
            break
        elif piece == "}" and looks.pop().place != looks[-1].place:
            piece = r"\par }"
        elif word and (after := look.after(word, token["number"] != "0")).place != look.place:
            while out and out.pop() != "{":  # The group moves with its opening, and without its `\*`.
                pass
            looks[-1], out, piece = after, places[after.place], "{"
        elif word:
            looks[-1], piece = after, _CELL_END if word == "cell" else piece
        elif token["text"] and look.taken_back:
            piece = "{}"  # It still ends the word before it.
        elif token["text"] and look.script and piece.strip():
            piece = (raised if look.script in ("super", "up") else lowered)(piece)
        out.append(piece)
        if word == "par" and look.place == "body":
            out += places["note"]
            places["note"].clear()
    yield from (*places["body"], r"\par ", *places["note"], _IN_THE_MARGIN, *places["margin"], "}")
