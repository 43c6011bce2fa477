"""The words or cells in which two sentences or rows differ."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from cocite_synthesis.surveying.units import NUMBERING, Unit
from cocite_text.english.tokens import NO_CONTENT
from cocite_text.folding import fold
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import Span, find_quantities

_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+(?:[-'’.@]\w+)*|\S")

_Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Difference:
    """See the message of this name."""

    before: str
    after: str
    before_start: int
    after_start: int
    column: str = ""


def differences(old: Unit, new: Unit) -> list[Difference]:
    if old.key == new.key:
        return []
    return list(_of_cells(old, new) if old.row and new.row else _of_words(old.evidence.text, new.evidence.text))


def _of_words(old: str, new: str) -> Iterator[Difference]:
    ours, theirs = _tokens(old), _tokens(new)
    words = [[_plain(text[start:end]) for start, end in spans] for text, spans in ((old, ours), (new, theirs))]
    edits: list[list[int]] = []
    for tag, first, last, start, end in SequenceMatcher(None, words[0], words[1], autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        # Edits with only "the" or a comma between them read better as one, unless that would hide a figure.
        between = words[0][edits[-1][1] : first] if edits else []
        is_trivial = len(between) == 1 and (between[0] in NO_CONTENT or not between[0][0].isalnum())
        if is_trivial and not re.search(
            r"\d", "".join((*words[0][edits[-1][0] : last], *words[1][edits[-1][2] : end]))
        ):
            edits[-1][1], edits[-1][3] = last, end
        else:
            edits.append([first, last, start, end])
    for first, last, start, end in edits:
        (before, at), (after, now_at) = _run(old, ours, first, last), _run(new, theirs, start, end)
        yield Difference(before, after, at, now_at)


def _tokens(text: str) -> list[_Span]:
    """A date or a figure is one token, with its unit."""
    dates = find_dates(text)
    values: list[Span] = [*find_quantities(text, skip=dates), *dates]
    ends = {each.start: each.end for each in values}
    spans, position = [], len(text) - len(NUMBERING.sub("", text, count=1))
    while token := _TOKEN.search(text, position):
        position = max(token.end(), ends.get(token.start(), 0))
        spans.append((token.start(), position))
    return spans


def _run(text: str, spans: Sequence[_Span], first: int, last: int) -> tuple[str, int]:
    start = spans[first][0] if first < len(spans) else len(text)
    return text[start : spans[last - 1][1]] if last > first else "", start


def _of_cells(old: Unit, new: Unit) -> Iterator[Difference]:
    """Columns meet by their headings, and those that were renamed by their order."""
    ours, theirs = list(_cells(old)), list(_cells(new))
    pairs, renamed = [], []
    for cell in theirs:
        if same := next((each for each in ours if _plain(each[0]) == _plain(cell[0])), None):
            ours.remove(same)
            pairs.append((same, cell))
        else:
            renamed.append(cell)
    pairs += zip_longest(ours, renamed, fillvalue=("", "", 0))
    for (was_called, before, at), (column, after, now_at) in sorted(pairs, key=lambda pair: pair[1][2]):
        if _plain(before) != _plain(after):
            yield Difference(before, after, at, now_at, column or was_called)


def _cells(unit: Unit) -> Iterator[tuple[str, str, int]]:
    """The heading, the text and the start of each."""
    position = 0
    for column, cell in zip_longest(unit.columns, unit.row.cells if unit.row else (), fillvalue=""):
        text = " ".join(cell.split())
        start = max(unit.evidence.text.find(text, position), position)
        yield column, text, start
        position = start + len(text)


def _plain(text: str) -> str:
    return "".join(fold(text).split())
