"""A PDF's lines as paragraphs, with broken words mended."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cocite_gateway.readers.cleaning import without_footnote_marks
from cocite_gateway.readers.model import Anchor, Block
from cocite_gateway.readers.pdf.layout import Line, Page, in_reading_order, without_running_lines
from cocite_gateway.readers.wrapping import SOFT_HYPHEN, paragraphs, wrap_width

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ALWAYS_HYPHENATED = frozenset({"self", "well", "non", "half", "twenty", "thirty", "forty", "fifty", "so"})


def blocks_of(pages: Sequence[Page]) -> Iterator[Block]:
    bodies = [in_reading_order(lines) for lines in without_running_lines(pages)]
    vocabulary = _whole_words([line.text for body in bodies for line in body])
    for number, body in enumerate(bodies, start=1):
        width = wrap_width([line.text for line in body])
        for run in _runs(body):
            lines = _mended([without_footnote_marks(line.with_cells()) for line in run], vocabulary)
            # A column beside a picture is narrower than the page, and its lines are not short on purpose.
            yield from paragraphs(lines, wrap_width(lines) if len(lines) > 3 else width, Anchor(page=number))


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
