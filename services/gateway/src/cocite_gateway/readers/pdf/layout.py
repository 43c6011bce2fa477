"""Where lines stand on a page: running headers and columns. Units are points, from the top left."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from cocite_text.tables import scale_in

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u0750-\u077f\ufb1d-\ufdff\ufe70-\ufefc]")
_NUMBERED_FOOTER = re.compile(r"(.{3,200}(?:[|·•–—-]|\b[Pp]age)) ?(\d{1,5})")
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:(\d{1,4})|x{0,3}(?:ix|iv|v?i{0,3}))(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_NUMBER_SET_OFF = re.compile(r"^(\d{1,4}) [|·•–—-] |(?: [|·•–—-] |[|·•])(\d{1,4})$")
_MARGIN = 0.15  # Of the page's height.
_GUTTER = 0.7  # Of the line's height, like the next.
_PROSE_CHARACTERS = 20
_FEWEST_COLUMN_LINES = 3


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


Place = Callable[[Sequence[float]], Box]
"""From PDFium's left, bottom, right and top to the upright page."""


class Word(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    bottom: float


@dataclass(frozen=True)
class Line:
    words: Sequence[Word]

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def left(self) -> float:
        return min(word.left for word in self.words)

    @cached_property
    def right(self) -> float:
        return max(word.right for word in self.words)

    @cached_property
    def bottom(self) -> float:
        return median(word.bottom for word in self.words)

    @cached_property
    def height(self) -> float:
        return max(median(word.bottom - word.top for word in self.words), 1)

    @cached_property
    def widest_gap(self) -> float:
        """At most this much parts two neighbours."""
        return max(
            (max(word.left - before.right, before.left - word.right) for before, word in pairwise(self.words)),
            default=0,
        )

    def parts(self, gap: float) -> list["Line"]:
        """The line, divided wherever words stand more than `gap` times its height apart."""
        if self.widest_gap <= gap * self.height:
            return [self]
        parts = [[self.words[0]]]
        # Mixed directions put words far from their neighbours, so look for white space across the whole line.
        edge, gaps = self.left, []
        for word in sorted(self.words, key=lambda word: word.left):
            if word.left - edge > gap * self.height:
                gaps.append(word.left)
            edge = max(edge, word.right)
        for before, word in pairwise(self.words):
            if any((before.left < start) != (word.left < start) for start in gaps):
                parts.append([])
            parts[-1].append(word)
        return [Line(part) for part in parts] if gaps else [self]


@dataclass(frozen=True, slots=True)
class Page:
    lines: Sequence[Line]
    height: float
    rules: Sequence[Box] = ()
    """What is drawn, on a page that may hold a table."""
    fields: Sequence[str] = ()
    """The filled fields of a form, each with its label."""
    is_illegible: bool = False
    stamps: Sequence[str] = ()
    """What is written sideways."""
    losses: Sequence[str] = ()
    """What was left out, as a warning with a place for the numbers of the pages."""
    turn: int | None = None
    """For a scan, the degrees anticlockwise by which its picture was turned to be read."""
    is_unread: bool = False
    """It is a scan, and there is nothing to read one with."""
    pictures: Sequence[tuple[int, ...]] = ()
    """What tells apart those that may hold text: the same on each page for a logo."""


class Parted(NamedTuple):
    header: list[str]
    body: list[Line]
    footer: list[str]


def running_lines_apart(pages: Sequence[Page]) -> Iterator[Parted]:
    """Each page less its number, with what other pages repeat at the same place in the margin set apart."""
    edges = [{id(line): _identities(line, index) for line in _edge_lines(page)} for index, page in enumerate(pages)]
    for index, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        if last := max(page.lines, key=lambda line: line.bottom, default=None):
            edge.setdefault(id(last), set()).update(_as_a_footer(last, index, len(pages)))
    seen = Counter(identity for edge in edges for identity in set[Hashable]().union(*edge.values()))
    often = 2 if len(pages) <= 4 else 3

    def is_running(line: Line, index: int) -> bool:
        identities = edges[index].get(id(line), ())
        if identities and line.text.startswith("(") and scale_in(line.text):  # The unit of the table below.
            return False
        return any(seen[each] >= often for each in identities) or bool(identities and _is_page(line.text, len(pages)))

    for index, page in enumerate(pages):
        body = [line for line in page.lines if not is_running(line, index)]
        worded = [line for line in page.lines if not _PAGE_NUMBER.fullmatch(line.text)]
        parted = Parted([], body or worded, [])
        for line in (line for line in worded if body and is_running(line, index)):
            # A number that stays the same is not that of the page.
            text = line.text if seen[_level(line), line.text] > 1 else _unnumbered(line, len(pages))
            (parted.header if line.bottom < _MARGIN * page.height else parted.footer).append(text)
        yield parted


def _is_page(text: str, pages: int) -> bool:
    number = _PAGE_NUMBER.fullmatch(text)
    return bool(number and int(number[1] or 0) <= pages)


def _unnumbered(line: Line, pages: int) -> str:
    """A page's number is set off by a gap or a sign. That of "Lot 2" is not, and tells its page from the others."""
    text = " ".join(part.text for part in line.parts(_GUTTER) if not _is_page(part.text, pages))
    return _NUMBER_SET_OFF.sub(lambda found: "" if int(found[1] or found[2]) <= pages else found[0], text)


def _edge_lines(page: Page) -> Iterator[Line]:
    """Up to three lines at the top and at the bottom that white space sets apart from the body."""
    downwards = sorted(page.lines, key=lambda line: line.bottom)
    for lines in (downwards, downwards[::-1]):
        for count, (line, following) in enumerate(pairwise(lines[:4]), start=1):
            in_margin = not _MARGIN < line.bottom / page.height < 1 - _MARGIN
            if not in_margin and not _PAGE_NUMBER.fullmatch(line.text):
                break
            if abs(following.bottom - line.bottom) > 1.8 * min(line.height, following.height):
                yield from lines[:count]
                break


def _level(line: Line) -> int:
    return round(line.bottom / 8)


def _identities(line: Line, page_index: int) -> set[Hashable]:
    """What stays the same from page to page: the text, or the text but for a number that counts with the pages."""
    place = _level(line)
    counting = (
        (place, line.text[: number.start()], int(number[0]) - page_index, line.text[number.end() :])
        for number in re.finditer(r"\d{1,5}", line.text[:200])
    )
    return {(place, line.text), *counting}


def _as_a_footer(line: Line, page_index: int, pages: int) -> set[Hashable]:
    """A page that was printed from the web has its footer wherever its text ends, but it still ends in its number."""
    found = _NUMBERED_FOOTER.fullmatch(line.text)
    return {(found[1], int(found[2]) - page_index)} if found and int(found[2]) <= pages else set()


def columns_of(lines: Sequence[Line], depth: int = 0) -> list[list[Line]]:
    """In reading order. Most files store their text so already, but some draw each row across the page."""
    gutter = _gutter(lines) if depth < 3 else None
    if gutter is None:
        return [list(lines)]
    ordered: list[list[Line]] = []
    for crosses, group in groupby(lines, key=lambda line: _crosses(line, gutter)):
        run = list(group)
        if crosses:
            ordered.append(run)
            continue
        left = [Line(words) for line in run if (words := [word for word in line.words if word.left < gutter])]
        right = [Line(words) for line in run if (words := [word for word in line.words if word.left >= gutter])]
        starts_right = sum(bool(RIGHT_TO_LEFT.search(line.text)) for line in run) * 2 > len(run)
        for column in (right, left) if starts_right else (left, right):
            ordered += columns_of(column, depth + 1)
    return ordered


def _crosses(line: Line, gutter: float) -> bool:
    return any(part.left < gutter < part.right for part in line.parts(_GUTTER))


def _gutter(lines: Sequence[Line]) -> float | None:
    """A place just left of an edge where many lines of prose begin, with prose beside them."""
    parts = [part for line in lines for part in line.parts(_GUTTER)]
    edges = Counter(round(part.left) for part in parts if len(part.text) >= _PROSE_CHARACTERS)
    for edge, count in edges.most_common(4):
        column = [part for part in parts if abs(part.left - edge) <= 1]
        top, bottom = min(part.bottom for part in column), max(part.bottom for part in column)
        beside = [part for part in parts if part.right < edge - 2 and top - 5 <= part.bottom <= bottom + 5]
        if min(count, len(beside)) >= _FEWEST_COLUMN_LINES and _is_prose(column) and _is_prose(beside):
            return edge - 2
    return None


def _is_prose(lines: Sequence[Line]) -> bool:
    """A table's cells are short, or each begins with a capital or a digit."""
    running_on = sum(
        len(line.text) >= _PROSE_CHARACTERS and line.text[0].isalpha() and not line.text[0].isupper() for line in lines
    )
    return running_on * 3 >= len(lines)
