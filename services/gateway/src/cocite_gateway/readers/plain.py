"""Plain text. Its anchors are the headings that it seems to have, and line numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cocite_gateway.readers.chats import read_chat
from cocite_gateway.readers.cleaning import one_line, split_lines, without_footnote_marks
from cocite_gateway.readers.front_matter import split_front_matter
from cocite_gateway.readers.model import Block, Content, Grid
from cocite_gateway.readers.tables.typed import typed_table
from cocite_gateway.readers.wrapping import paragraphs, wrap_width
from cocite_text.documents import Anchor, Metadata

_DIVISION = re.compile(
    r"(?P<kind>(?i:section|chapter|part|book|article|appendix|annex|schedule|act|scene|canto|volume)|§) ?"
    r"(?P<number>(?<=[ §])(?:[IVXLCDM]+(?:-[IVXLCDM]+)?|\d+(?:\.\d+)*|[A-Z]))"
    r"(?:\.|(?:[.:] | [-–—] | (?=[A-Z(]))(?P<name>.*[^.,;:]))?"
)
_NUMBER = re.compile(r"([0-9]{1,4})\.?")
_RULE = re.compile(r"([-=~*_#] ?)\1{2,}[-=~*_#]?")
_LONGEST_HEADING = 80


@dataclass(frozen=True, slots=True)
class _Run:
    """Lines between blank ones."""

    first_line: int
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class _Heading:
    label: str
    words: str = ""
    """What it says beyond its number, which belongs in the text."""
    is_numbered: bool = False


def read_plain(text: str) -> Content:
    metadata, source = split_front_matter(split_lines(text))
    lines = [without_footnote_marks(one_line(line)) for line in source]
    if chat := read_chat(lines):
        return replace(chat, metadata=metadata.over(chat.metadata))
    runs, width = list(_runs(lines)), wrap_width(lines)
    counted = _section_numbers(runs)
    blocks: list[Block | Grid] = []
    anchor, follows_number = Anchor(), False
    for run in runs:
        heading = _heading(run, counted)
        if heading and (heading.is_numbered or not follows_number):
            anchor = Anchor(heading=heading.label)
            blocks.append(Block(heading.words, anchor, run.first_line))
        elif table := typed_table(
            source[run.first_line - 1 : run.first_line - 1 + len(run.lines)], anchor, run.first_line
        ):
            blocks.append(table)
        else:
            wording = ["" if _RULE.fullmatch(line) else line for line in run.lines] if _has_rule(run) else run.lines
            for part in _runs(wording):
                blocks += paragraphs(part.lines, width, anchor, run.first_line + part.first_line - 1)
        follows_number = bool(heading and heading.is_numbered)
    return Content(blocks, metadata.over(Metadata(title=_title(runs))))


def unanchored_paragraphs(text: str, anchor: Anchor) -> Iterator[Block]:
    """The paragraphs of a text that is part of a file, where its own lines and headings locate nothing."""
    lines = [one_line(line) for line in split_lines(text)]
    width = wrap_width(lines)
    for run in _runs(lines):
        yield from paragraphs(run.lines, width, anchor)


def _runs(lines: Sequence[str]) -> Iterator[_Run]:
    start = 0
    for index, line in enumerate([*lines, ""]):
        ends_underlined = (
            index == start + 2
            and lines[index - 1][:3] in ("===", "---")
            and "|" not in lines[start]
            and _RULE.fullmatch(lines[index - 1])
        )
        ends_division = index == start + 1 and not line[:1].islower() and _is_bare_division(lines[start])
        if not line or ends_underlined or ends_division:
            if index > start:
                yield _Run(start + 1, lines[start:index])
            start = index + (not line)


def _is_bare_division(line: str) -> bool:
    return bool((match := _DIVISION.fullmatch(line)) and not match["name"] and line[0].isupper())


def _has_rule(run: _Run) -> bool:
    return any(line[0] in "-=~*_#" for line in run.lines)


def _section_numbers(runs: Sequence[_Run]) -> set[int]:
    """The lines that hold a lone number which counts on from the one before. Any other lone number is a value."""
    counted, last = set(), 0
    for run, following in pairwise(runs):
        match = _NUMBER.fullmatch(run.lines[0]) if len(run.lines) == 1 else None
        opens_prose = " " in following.lines[0] and not following.lines[0][0].islower()
        if match and opens_prose and (last < int(match[1]) <= last + 3 or match[1] == "1"):
            counted.add(run.first_line)
            last = int(match[1])
    return counted if len(counted) > 1 else set()


def _heading(run: _Run, counted: set[int]) -> _Heading | None:
    line, *rest = run.lines
    is_underlined = len(rest) == 1 and bool(_RULE.fullmatch(rest[0])) and not _RULE.fullmatch(line)
    if len(line) > _LONGEST_HEADING or (rest and not is_underlined):
        return None
    if run.first_line in counted:
        return _Heading(f"Section {line.rstrip('.')}", is_numbered=True)
    if (match := _DIVISION.fullmatch(line)) and not line[0].islower():
        return _Heading(f"{match['kind'].capitalize()} {match['number']}", line if match["name"] else "", True)
    is_shouted = line.isupper() and line[0].isalnum() and line[-1].isalnum() and sum(map(str.isalpha, line)) > 3
    return _Heading(line, line) if is_underlined or is_shouted else None


def _title(runs: Sequence[_Run]) -> str:
    """A short first line that stands alone and is no sentence."""
    if len(runs) < 2 or not all(_RULE.fullmatch(line) for line in runs[0].lines[1:]):
        return ""
    line = runs[0].lines[0]
    is_name = len(line) <= _LONGEST_HEADING and line[0].isalpha() and line[-1] not in '.,:;!?"”。'
    return line if is_name and not _DIVISION.fullmatch(line) else ""
