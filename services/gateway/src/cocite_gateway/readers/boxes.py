"""Ticked and unticked boxes, in words. What stands beside an empty box must not read as a statement."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cocite_gateway.readers.model import Block, Grid

_TICKED, _EMPTY = "☒☑🗹🗷⊠", "☐"
_BOX = re.compile(rf"([{_TICKED}{_EMPTY}]|(?<!\S)\[[ xX✓✔]\](?!\S))\ufe0f?")
_BULLET = re.compile(r"[-*+•] ?")
_STOPS = " .,;/|"

_Option = tuple[str, bool]


def box(is_ticked: bool) -> str:
    return _TICKED[0] if is_ticked else _EMPTY


def with_boxes_in_words(blocks: Sequence[Block | Grid]) -> list[Block | Grid]:
    done: list[Block | Grid] = []
    parsed = ((block, _options(block.text) if isinstance(block, Block) else None) for block in blocks)
    for is_a_list, group in groupby(parsed, key=lambda pair: bool(pair[1] and not pair[1][0])):
        run = list(group)
        lead = done[-1] if is_a_list and done and isinstance(done[-1], Block) else None
        ticked = [name for _, found in run if found for name, is_ticked in found[1] if is_ticked]
        is_a_choice = bool(lead and lead.text.endswith((":", "?")) and ticked and all(map(_is_short, ticked)))
        if lead and is_a_choice:
            done[-1] = replace(lead, text=_chosen(lead.text, ticked))
        for block, found in run:
            if isinstance(block, Grid):
                done.append(_in_cells(block))
            elif found:
                lines = _lines(*found, ticks_are_told=is_a_choice)
                done += (replace(block, text=line, line_breaks=(), depth=0) for line in lines)
            else:
                done.append(block)
    return done


def _options(text: str) -> tuple[str, list[_Option]] | None:
    """What comes before the boxes, and each with its words."""
    if not _may_hold_a_box(text):
        return None
    first, *rest = (part.strip() for part in _BOX.split(text))
    if not rest:
        return None
    marks, names, label = rest[::2], rest[1::2], "" if _BULLET.fullmatch(first) else first
    if label and all(mark[0] == "[" for mark in marks) and not re.search("[:?]", label):
        return None  # Brackets in running text, as in "a list [x] of one".
    if label and not names[-1].strip(_STOPS):  # Each box follows its words: "Insured: Yes ☐ No ☒".
        question = re.match(r".*[:?.](?= )" if len(marks) > 1 else r".*[:?](?= )", label)
        label, names = question[0] if question else "", [label[question.end() if question else 0 :], *names[:-1]]
    return label, [
        (name.strip(_STOPS + ":"), mark not in (_EMPTY, "[ ]")) for name, mark in zip(names, marks, strict=True)
    ]


def _may_hold_a_box(text: str) -> bool:
    return "[" in text or not text.isascii()


def _lines(label: str, options: Sequence[_Option], *, ticks_are_told: bool) -> Iterator[str]:
    ticked = [name for name, is_ticked in options if is_ticked and name]
    if label:
        yield _chosen(label, ticked) if ticked else label
    elif not ticks_are_told:
        yield from (f"{name} Yes." if name.endswith("?") else f"{name} (ticked)." for name in ticked)
    # As a question, it asserts nothing.
    yield from (f"{name.rstrip('?!')}? Not ticked." for name, is_ticked in options if name and not is_ticked)


def _chosen(label: str, ticked: Sequence[str]) -> str:
    return f"{label}{'' if label.endswith((':', '?', '.')) else ':'} {', '.join(ticked)}."


def _is_short(name: str) -> bool:
    return name.count(" ") < 8


def _in_cells(grid: Grid) -> Grid:
    def in_words(cell: str) -> str:
        if not (found := _options(cell)):
            return cell
        label, options = found
        if not any(name for name, _ in options):
            return f"{label} {', '.join('yes' if is_ticked else 'no' for _, is_ticked in options)}".lstrip()
        ticked = ", ".join(name for name, is_ticked in options if is_ticked)
        return f"{label} {ticked}".strip() if ticked else " ".join(_lines(label, options, ticks_are_told=False))

    def has_boxes(cells: Sequence[str]) -> bool:
        return _may_hold_a_box(text := " ".join(cells)) and bool(_BOX.search(text))

    rows = [replace(row, cells=list(map(in_words, row.cells))) if has_boxes(row.cells) else row for row in grid.rows]
    return replace(grid, rows=rows)
