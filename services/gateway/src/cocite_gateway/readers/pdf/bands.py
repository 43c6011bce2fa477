"""A page's words as level bands of cells, whatever order they were drawn in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from cocite_gateway.readers.pdf.layout import RIGHT_TO_LEFT, Line, Word
from cocite_gateway.readers.scripts import as_shown
from cocite_gateway.readers.wrapping import LIST_MARK
from cocite_text.tables import figure_in, is_amount, is_nothing

CELL_GAP = 0.55  # Of a line's height. A space is about 0.25.
_WIDE_GAP = 0.9
_STRETCHED_SPACE, _MOST_STRETCHED_SPACE = 0.36, 3
_OPENING = frozenset("$€£¥₹(")
_CLOSING = frozenset({")", "%", ")%", "%)"})


@dataclass(frozen=True)
class Band:
    lines: Sequence[Line]
    """As they were read."""

    @cached_property
    def whole(self) -> Line:
        words = [word for line in self.lines for word in line.words]
        if not any(RIGHT_TO_LEFT.search(line.text) for line in self.lines):
            words.sort(key=lambda word: word.left)
        return Line(words)

    @cached_property
    def cells(self) -> list[Line]:
        parts = Line(_without_leaders(self.whole.words)).parts(CELL_GAP)
        cells: list[Line] = []
        for part in sorted((each for part in parts for each in _figures_apart(part)), key=lambda part: part.left):
            is_marker = len(cells) == 1 and LIST_MARK.fullmatch(cells[0].text + " ") and cells[0].text != "–"
            if cells and (is_marker or _are_one_figure(cells[-1].text, part.text)):
                cells[-1] = Line([*cells[-1].words, *part.words])
            else:
                cells.append(part)
        return cells

    @cached_property
    def has_amounts(self) -> bool:
        texts = [text_of(cell) for cell in self.cells[1:]]
        return any(map(is_amount, texts)) or (len(texts) > 1 and all(map(is_nothing, texts)))

    @cached_property
    def is_row(self) -> bool:
        """Its gaps are wider than those of justified prose, or part figures."""
        if len(self.lines) == 1 and self.lines[0].widest_gap <= CELL_GAP * self.lines[0].height:
            return False
        height, rest = self.whole.height, self.cells[1:]
        if not rest or all(is_amount(text_of(cell)) for cell in rest):
            return bool(rest)
        widest = max(right.left - left.right for left, right in pairwise(self.cells))
        usual = median(right.left - left.right for left, right in pairwise(self.whole.words))
        is_stretched = usual > _STRETCHED_SPACE * height and widest < _MOST_STRETCHED_SPACE * height
        is_justified = is_stretched and len(self.whole.words) > 3 and sum(cell.text.islower() for cell in rest) > 1
        return widest > _WIDE_GAP * height and not is_justified


def bands_of(lines: Iterable[Line]) -> list[Band]:
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.bottom):
        if groups and line.bottom - groups[-1][0].bottom < 0.4 * max(line.height, groups[-1][0].height):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [Band(group) for group in groups]


def text_of(cell: Line) -> str:
    text = as_shown(cell.text)
    tight = text.replace(" ", "")
    is_signed = text[:1] in _OPENING or text[-1:] in _CLOSING
    return tight if is_signed and not any(map(str.isalpha, text)) and (figure_in(text) or is_nothing(tight)) else text


def _are_one_figure(left: str, right: str) -> bool:
    value = right if left in _OPENING else left if right in _CLOSING else ""
    return bool(value) and (figure_in(as_shown(value)) is not None or value[0] in "-–—")


def _without_leaders(words: Sequence[Word]) -> Sequence[Word]:
    """Rows of dots lead the eye across a gap."""
    return [word for word in words if word.text.strip(".…_")] or words


def _figures_apart(part: Line) -> list[Line]:
    """A column's "$" may stand as close to the figure before it as a word would."""
    groups: list[list[Word]] = [[]]
    for word in part.words:
        if groups[-1] and word.text in _OPENING and figure_in(groups[-1][-1].text):
            groups.append([])
        groups[-1].append(word)
    return [Line(group) for group in groups] if len(groups) > 1 else [part]
