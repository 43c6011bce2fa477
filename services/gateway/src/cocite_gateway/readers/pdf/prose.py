"""A PDF's lines as paragraphs and tables, with what the ends of lines and pages broke made whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from cocite_gateway.readers.cleaning import without_footnote_marks
from cocite_gateway.readers.margins import running_text
from cocite_gateway.readers.model import Block, Grid
from cocite_gateway.readers.pdf.grids import with_tables
from cocite_gateway.readers.pdf.layout import Line, Page, Parted, columns_of, running_lines_apart
from cocite_gateway.readers.scripts import as_shown
from cocite_gateway.readers.wrapping import LIST_MARK, SOFT_HYPHEN, paragraphs, unwrapped, wrap_width
from cocite_text.documents import Anchor
from cocite_text.sentences import sentence_spans
from cocite_text.tables import is_amount

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ALWAYS_HYPHENATED = frozenset({"self", "well", "non", "half", "twenty", "thirty", "forty", "fifty", "so"})


def blocks_of(pages: Sequence[Page]) -> list[Block | Grid]:
    parted = list(running_lines_apart(pages))
    bodies = [columns_of(page.body) for page in parted]
    vocabulary = _whole_words([line.text for body in bodies for column in body for line in column])
    blocks: list[Block | Grid] = []
    for number, (page, body) in enumerate(zip(pages, bodies, strict=True), start=1):
        anchor = Anchor(page=number)
        parts = [part for column in body for part in with_tables(column, page.rules, anchor)]
        own = list(_page_blocks(parts, vocabulary, anchor))
        if blocks and own:
            blocks[-1:], own = _across_the_break(blocks[-1], own[0], vocabulary), own[1:]
        blocks += own
        blocks += (Block(field, anchor) for field in page.fields)
    blocks = _with_running_lines(blocks, parted)
    # Last, so that they come between no halves of a sentence; and once, as a watermark is on every page.
    stamps = {
        stamp: number for number, page in reversed(list(enumerate(pages, start=1))) for stamp in page.stamps[::-1]
    }
    blocks += (Block(stamp, Anchor(page=number)) for stamp, number in reversed(stamps.items()))
    return blocks


def _with_running_lines(blocks: Sequence[Block | Grid], pages: Sequence[Parted]) -> list[Block | Grid]:
    """Each once, around the text of its first page. What crosses a page's end must be whole by now."""
    headers: list[Block] = []
    footers: list[Block] = []
    seen: set[str] = set()
    for number, page in enumerate(pages, start=1):
        for kept, lines in ((headers, page.header), (footers, page.footer)):
            texts = [block.text.rstrip(",") for block in running_text(map(as_shown, lines))]
            kept += (Block(text, Anchor(page=number)) for text in texts if text not in seen)
            seen.update(texts)
    every: list[Block | Grid] = [*headers, *blocks, *footers]
    return sorted(every, key=lambda block: (block.rows[0].anchor if isinstance(block, Grid) else block.anchor).page)


def _page_blocks(parts: Sequence[Line | Grid], vocabulary: set[str], anchor: Anchor) -> Iterator[Block | Grid]:
    width = wrap_width([part.text for part in parts if isinstance(part, Line)])
    for _, group in groupby(parts, key=type):
        alike = list(group)
        yield from (part for part in alike if isinstance(part, Grid))
        for run in _runs([part for part in alike if isinstance(part, Line)]):
            texts = (without_footnote_marks(as_shown(line.text)) for line in run)
            lines = _mended([text for text in texts if text], vocabulary)
            # A column beside a picture is narrower than the page, and its lines are not short on purpose.
            yield from paragraphs(lines, wrap_width(lines) if len(lines) > 3 else width, anchor)


def _across_the_break(last: Block | Grid, first: Block | Grid, vocabulary: set[str]) -> list[Block | Grid]:
    """The end of one page and the start of the next, with a table or a sentence that runs on made whole."""
    if isinstance(last, Grid) and isinstance(first, Grid):
        is_same = len(last.rows[-1].cells) == len(first.rows[0].cells)
        is_headed = not any(map(is_amount, first.rows[0].cells)) and any(map(is_amount, last.rows[-1].cells))
        if is_same and (not is_headed or first.rows[0].cells == last.rows[0].cells or not any(first.rows[0].cells[1:])):
            return [Grid([*last.rows, *first.rows])]
    if isinstance(last, Grid) or isinstance(first, Grid) or first.anchor.page != last.anchor.page + 1:
        return [last, first]
    start, end = sentence_spans(last.text)[-1][0], sentence_spans(first.text)[0][1]
    head, tail = last.text[start:], first.text[:end]
    is_open = head[-1] not in '.!?:;”"’)。' and not LIST_MARK.match(tail)
    awaits_more = head.count(" ") > 2 and (head[-1] == "," or head.rpartition(" ")[2].islower()) and tail[-1] in ".!?;:"
    if not is_open or not (tail[0].islower() or awaits_more):
        return [last, first]
    whole = unwrapped(_mended([head, tail], vocabulary), replace(last.anchor, last_page=first.anchor.page))
    parts = (Block(last.text[:start].strip(), last.anchor), whole, Block(first.text[end:].strip(), first.anchor))
    return [part for part in parts if part.text]


def _runs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Lines that no extra space or change of size parts."""
    steps = sorted(
        (below.bottom - line.bottom) / line.height for line, below in pairwise(lines) if below.bottom > line.bottom + 1
    )
    usual_step = min(steps[len(steps) // 3], 2.4) if steps else 0
    start = 0
    for index, (line, below) in enumerate(pairwise(lines), start=1):
        is_spaced = below.bottom - line.bottom > 1.35 * usual_step * line.height
        is_resized = not 0.7 < below.height / line.height < 1.4
        if (is_spaced or is_resized) and not below.text[0].islower():
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def _whole_words(lines: Sequence[str]) -> set[str]:
    vocabulary: set[str] = set()
    for before, line in pairwise(["", *lines]):
        words = _WORD.findall(line.lower())
        vocabulary.update(words[before.endswith("-") : len(words) - line.endswith("-")])
    return vocabulary


def _mended(lines: Sequence[str], vocabulary: set[str]) -> list[str]:
    """The lines, with a soft hyphen wherever a word was only broken to fit."""
    return [
        line[:-1] + SOFT_HYPHEN if _is_broken_word(line, following, vocabulary) else line
        for line, following in pairwise([*lines, ""])
    ]


def _is_broken_word(line: str, following: str, vocabulary: set[str]) -> bool:
    """Whether the hyphen is the typesetter's. The rest of the document shows how a word is spelled."""
    if not (line.endswith("-") and line[-2:-1].isalpha() and following[:1].islower()):
        return False
    head, tail = _WORD.findall(line[-60:].lower()), _WORD.match(following.lower())
    if not head or not tail or tail[0] in ("and", "or"):
        return False
    if head[-1] + tail[0] in vocabulary:
        return True
    are_words = all(len(part) > 2 and part in vocabulary for part in (head[-1], tail[0]))
    return not (f"{head[-1]}-{tail[0]}" in vocabulary or are_words or head[-1] in _ALWAYS_HYPHENATED)
