"""What two documents say differently, by sentence and by row."""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from cocite_runtime import calls
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.surveying.differences import Difference, differences
from cocite_synthesis.surveying.units import Unit, units_of

# Of the cosine of their words: for two sentences anywhere, and for two that stand in the same place.
_ALIKE, _ALIKE_IN_PLACE = 0.5, 0.2
_MOST_HOLDERS = (
    200  # A word that more of the unmatched sentences have tells nothing, and would make the work quadratic.
)
_OPENING = 3
_FIGURE = re.compile(r"\d[\d.,]*")


@dataclass(frozen=True, slots=True)
class Change:
    """An addition has no `before`, and a removal no `after`."""

    before: Chunk | None
    after: Chunk | None
    differences: Sequence[Difference] = ()


def changes_between(old_chunks: Sequence[Chunk], new_chunks: Sequence[Chunk]) -> list[Change]:
    old, new = units_of(old_chunks), units_of(new_chunks)
    matching = _Matching(old, new)
    matching.by(lambda unit: (unit.heading, unit.key))
    # Before text counts as moved, so that two sections which exchange their figures have both changed.
    matching.by(lambda unit: (unit.heading, unit.columns, _frame(unit)))
    matching.by(lambda unit: unit.key)
    matching.rewrapped()
    matching.by(lambda unit: (unit.heading, _frame(unit)))
    matching.by_likeness()
    return [change for _, change in sorted(_placed(matching), key=lambda placed: placed[0])]


def _frame(unit: Unit) -> Hashable:
    """What stays when only the values change: a row's label, or a sentence without its figures."""
    return (tuple(unit.row.sections), *unit.row.cells[:1]) if unit.row else _FIGURE.sub("0", unit.key)


def _opening(units: Sequence[Unit], first: int) -> str:
    return "".join(unit.run_on for unit in units[first : first + _OPENING])[:_OPENING]


class _Matching:
    """Which of the old units became which of the new, by their numbers."""

    def __init__(self, old: Sequence[Unit], new: Sequence[Unit]) -> None:
        self.old, self.new = old, new
        self.became: dict[int, int] = {}
        self.rewrapped_new: set[int] = set()

    def left(self) -> tuple[list[int], list[int]]:
        taken = {*self.became.values(), *self.rewrapped_new}
        return (
            [number for number in range(len(self.old)) if number not in self.became],
            [number for number in range(len(self.new)) if number not in taken],
        )

    def by(self, key: Callable[[Unit], Hashable]) -> None:
        olds, news = self.left()
        waiting = defaultdict[Hashable, deque[int]](deque)
        for number in news:
            waiting[key(self.new[number])].append(number)
        for number in olds:
            if queue := waiting.get(key(self.old[number])):
                self.became[number] = queue.popleft()

    def rewrapped(self) -> None:
        """Matches runs of the same text that are only divided differently. A short piece may have a match already."""
        olds, news = self.left()
        by_opening = defaultdict(list)
        for number in news:
            by_opening[_opening(self.new, number)].append(number)
        for first in olds:
            for start in by_opening[_opening(self.old, first)][:_MOST_HOLDERS]:
                if (
                    first not in self.became
                    and start not in self.rewrapped_new
                    and (ends := self._same_run(first, start))
                ):
                    self.rewrapped_new.update(self.became.get(each, start) for each in range(first, ends[0]))
                    self.rewrapped_new.update(range(start, ends[1]))
                    self.became |= dict.fromkeys(range(first, ends[0]), ends[1] - 1)

    def _same_run(self, old: int, new: int) -> tuple[int, int] | None:
        """Where the two runs end."""
        ours = theirs = ""
        single = old + 1, new + 1
        while not ours or ours != theirs:
            if len(ours) <= len(theirs) and old < len(self.old):
                ours, old = ours + self.old[old].run_on, old + 1
            elif len(ours) > len(theirs) and new < len(self.new):
                theirs, new = theirs + self.new[new].run_on, new + 1
            else:
                return None
            if not (ours.startswith(theirs) or theirs.startswith(ours)):
                return None
        return None if (old, new) == single else (old, new)  # Between two whole sentences, a comma counts.

    def by_likeness(self) -> None:
        olds, news = self.left()
        holders = Counter(term for unit in (*self.old, *self.new) for term in unit.terms)

        def weights(unit: Unit) -> Iterator[tuple[Hashable, float]]:
            own = {term: math.log(2 + (len(self.old) + len(self.new)) / max(holders[term], 2)) for term in unit.terms}
            norm = math.hypot(*own.values())
            return (((unit.row is None, term), weight / norm) for term, weight in own.items())

        postings, cosines = defaultdict(list), defaultdict[tuple[int, int], float](float)
        for number in news:
            for term, weight in weights(self.new[number]):
                postings[term].append((number, weight))
        for number in olds:
            calls.checkpoint()
            for term, weight in weights(self.old[number]):
                for other, theirs in postings[term] if len(postings[term]) <= _MOST_HOLDERS else ():
                    cosines[number, other] += weight * theirs
        taken = set()
        likeliest = sorted(cosines, key=lambda pair: (-round(cosines[pair], 6), pair))
        for old, new in (pair for pair in likeliest if cosines[pair] >= _ALIKE_IN_PLACE):
            is_in_place = self.became.get(old - 1, -1 if old == 0 else None) == new - 1 or (
                self.became.get(old + 1) == new + 1
            )
            if old not in self.became and new not in taken and (is_in_place or cosines[old, new] >= _ALIKE):
                self.became[old] = new
                taken.add(new)


def _placed(matching: _Matching) -> Iterator[tuple[tuple[float, int], Change]]:
    """Each change with its place among the new units."""
    old, new, became = matching.old, matching.new, matching.became
    for number in matching.left()[1]:
        yield (number, 0), Change(None, new[number].evidence)
    kept = iter(sorted(became))
    previous, following = None, next(kept, None)
    for number, unit in enumerate(old):
        if number in became:
            previous, following = number, next(kept, None)
            if became[number] not in matching.rewrapped_new and (found := differences(unit, new[became[number]])):
                yield (became[number], 0), Change(unit.evidence, new[became[number]].evidence, found)
            continue
        # A removal goes with its own section, which may have moved.
        opens_section = previous is None or old[previous].heading != unit.heading
        if following is not None and opens_section and old[following].heading == unit.heading:
            place = became[following] - 0.5
        else:
            place = -1 if previous is None else became[previous] + 0.5
        yield (place, number), Change(unit.evidence, None)
