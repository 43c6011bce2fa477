"""Cutting blocks into passages of whole sentences or rows that never cross an anchor."""

import hashlib
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from cocite_gateway.readers.model import Block, Grid, Passage
from cocite_gateway.readers.surroundings import (
    leads_on,
    led_in_by,
    list_depth,
    under_their_headings,
    with_lead_ins,
    with_speakers,
    without_scraps,
)
from cocite_gateway.readers.tables.cutting import cut_table
from cocite_gateway.readers.tables.lead_ins import take_caption, unit_in
from cocite_gateway.readers.tables.structure import tables_in
from cocite_text.sentences import sentence_spans

# In words. A passage may end once it has enough, and must once it is full.
ENOUGH = 100
FULL = 160
LONGEST_UNCUT = 190
LONGEST_SENTENCE = 300
_SCRAP = 25
_BYTES_IN_A_WORD = 8


@dataclass(frozen=True, slots=True)
class _Piece:
    """A whole block, or some sentences of a long one."""

    text: str
    size: int
    first_line: int
    last_line: int
    continues: bool = False
    depth: int = 0
    leads_on: bool = False
    lead_in: str = ""


def size_of(text: str) -> int:
    """The length in words, or its equivalent for scripts that use few spaces or many bytes."""
    return max(text.count(" ") + 1, len(text.encode()) // _BYTES_IN_A_WORD)


def cut_into_passages(blocks: Iterable[Block | Grid]) -> list[Passage]:
    passages, offset = [], 0
    for passage in with_speakers(without_scraps(_passages(under_their_headings(blocks)))):
        passages.append(replace(passage, offset=offset))
        offset += len(passage.text) + 1
    return passages


def _passages(blocks: Iterable[Block | Grid]) -> Iterator[Passage]:
    prose: list[Block] = []
    number = 0
    for block in blocks:
        for part in tables_in(block) if isinstance(block, Grid) else [block]:
            if isinstance(part, Block):
                prose += [part] if part.text else []
                continue
            number += 1
            caption = take_caption(prose, part.rows[0][0].anchor) + part.titles
            for piece in cut_table(part, caption, part.unit or unit_in(caption), number):
                if isinstance(piece, Block):
                    prose.append(piece)
                else:
                    yield from _prose_passages(prose)
                    yield piece
                    prose = []
    yield from _prose_passages(prose)


def _prose_passages(blocks: Iterable[Block]) -> Iterator[Passage]:
    for anchor, run in groupby(blocks, key=lambda block: block.anchor):
        for pieces in _packed(piece for block, lead_in in with_lead_ins(run) for piece in _pieces(block, lead_in)):
            text = "\n".join(piece.text for piece in pieces)
            yield Passage(text, 0, led_in_by(pieces[0].lead_in, anchor), pieces[0].first_line, pieces[-1].last_line)


def _packed(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    held: list[_Piece] = []
    size = 0
    for piece in pieces:
        # A scrap, such as a heading, stays with what follows even if that overfills the passage.
        is_in_a_list = bool(held and piece.depth)
        is_full = size + piece.size > (LONGEST_UNCUT if is_in_a_list else FULL) and size > _SCRAP
        may_end = size >= ENOUGH and not is_in_a_list and not held[-1].leads_on and _is_landmark(piece)
        if held and (piece.continues or is_full or may_end):
            # An introduction or a question goes along with what it leads to.
            last = held[-1]
            goes_along = len(held) > 1 and not piece.continues and (last.leads_on or last.depth < piece.depth)
            kept = [held.pop()] if goes_along and last.size + piece.size <= LONGEST_UNCUT else []
            yield held
            held, size = kept, sum(each.size for each in kept)
        held.append(piece)
        size += piece.size
    if held:
        yield held


def _is_landmark(piece: _Piece) -> bool:
    """Cuts chosen by content fall in the same places again after an edit, so later passages keep their vectors."""
    return hashlib.blake2s(piece.text.encode()).digest()[0] % 4 == 0


def _pieces(block: Block, lead_in: str) -> Iterator[_Piece]:
    def line_at(offset: int) -> int:
        return block.first_line and block.first_line + bisect_right(block.line_breaks, offset)

    size = size_of(block.text)
    for start, end in [(0, len(block.text))] if size <= LONGEST_UNCUT else _even_spans(block.text, size):
        text = block.text[start:end]
        lines = line_at(start), line_at(end - 1)
        yield _Piece(text, size_of(text), *lines, start > 0, list_depth(block), leads_on(block), lead_in)


def _even_spans(text: str, size: int) -> Iterator[tuple[int, int]]:
    """Runs of sentences of about equal length, so that no stub is left at the end."""
    length = len(text) / math.ceil(size / ((ENOUGH + FULL) / 2 + 10))
    longest = len(text) * LONGEST_SENTENCE // size
    start = end = 0
    for sentence in sentence_spans(text):
        for first, last in _bounded(text, sentence[0], sentence[1], longest, int(length)):
            is_stub = len(text) - first < length / 4
            if end > start and (first + last) / 2 - start > length and not is_stub:
                yield start, end
                start = first
            end = last
    yield start, len(text)


def _bounded(text: str, start: int, end: int, longest: int, wanted: int) -> Iterator[tuple[int, int]]:
    """A sentence, in parts if it never ends: cut at a clause if possible, else at a space, else anywhere."""
    while end - start > longest:
        window = (start + wanted // 2, start + wanted)
        gaps = (found + len(mark) - 1 for mark in ("; ", ", ", " ") if (found := text.rfind(mark, *window)) > start)
        cut = next(gaps, start + wanted)
        yield start, cut
        start = cut + (text[cut] == " ")
    yield start, end
