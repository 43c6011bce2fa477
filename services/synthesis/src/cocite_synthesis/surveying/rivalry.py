"""What two values alone say of whether they are rivals, before any model reads their sentences."""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from cocite_synthesis.model.matters import DisputeKind
from cocite_synthesis.surveying.slots import Slot, Sort
from cocite_text.english.inflection import noun_stem
from cocite_text.english.lexicon import COPULAS
from cocite_text.english.names import name_words
from cocite_text.values.dates import Grain, Period, read_date
from cocite_text.values.quantities import Bound, bound_before, find_quantities
from cocite_text.values.reporting import periods_in
from cocite_text.values.sameness import same_value

NEVER = -math.inf

# The priors, in logits, are set by judgment. Sources that tell of one thing seldom differ by much, and far more often
# use two names for one person than give a deed to two.
_NEAR_MISS, _FARTHEST = 1.0, -2.5
_ALMOST_EQUAL, _UNEQUAL, _FOR_EACH_DOUBLING = 1.7, 0.5, -1.6
_WITHIN, _LEAST_LARGE = 1.1, 20  # Large figures this close are seldom so by chance.
_ROUNDED = 1.01
_MET_BOUND = -0.5
_OTHER_NAME, _OTHER_GIVEN_NAME = -2.0, 1.0
_TOLD_FROM_THE_DAY_OF_WRITING = -1.0
_NEAR_DAYS = {Grain.DAY: 7, Grain.MONTH: 31, Grain.YEAR: 183}
_STEEPNESS = {Grain.DAY: 2.0, Grain.MONTH: 1.0}  # Two days that are months apart are two occasions.
_INDEFINITE = re.compile(r"(?: [a-z]+){1,2} (?:an?|some|another)\b")
_SHORTEST_SPELLING = 4


def agree(one: Slot, other: Slot) -> bool:
    """The same words agree, though each document's date may place them in another year."""
    return one.written == other.written or same_value(one.value, other.value)


def kind_of_dispute(one: Slot, other: Slot) -> DisputeKind:
    if one.sort is Sort.NAME:
        return DisputeKind.SPELLING if _are_spellings(one.written, other.written) else DisputeKind.NAME
    return DisputeKind.DATE if one.sort is Sort.DATE else DisputeKind.FIGURE


def prior(one: Slot, other: Slot) -> float:
    """How much likelier it is, for these values, that the same words around them mean a dispute."""
    if agree(one, other):
        return NEVER
    if one.period and other.period:
        return _of_dates(one, one.period, other, other.period)
    if one.sort is Sort.FIGURE:
        if one.dimension == "count" and "." in one.written + other.written and not _count_one_thing(one, other):
            return NEVER  # Such as versions.
        return _of_figures(one.written, other.written)
    if _are_spellings(one.written, other.written):
        return _NEAR_MISS
    ours, theirs = name_words(one.written), name_words(other.written)
    if ours[-1] == theirs[-1]:
        # A title may stand before either given name.
        givens = ((first, second) for first in ours[:-1] for second in theirs[:-1])
        is_one = any(same_value(*(f"{each} {ours[-1]}".title() for each in pair)) for pair in givens)
        return NEVER if is_one else _OTHER_GIVEN_NAME
    # Many may report "a loss", and only one can have designed "the bridge".
    return NEVER if any(_INDEFINITE.match(slot.clause[1]) for slot in (one, other)) else _OTHER_NAME


def are_of_different_occasions(
    one: Slot, beside_one: Sequence[Slot], other: Slot, beside_other: Sequence[Slot]
) -> bool:
    """Whether their clauses give different times; or two times, or two names, each have figures of their own."""
    figures = [
        [each for each in beside if each.sort is Sort.FIGURE and each.written in slot.filled("")]
        for slot, beside in ((one, beside_one), (other, beside_other))
    ]
    alike = [pair for pair in product(*figures) if pair[0].dimension == pair[1].dimension]
    have_own_figures = bool(alike) and not any(agree(*pair) for pair in alike)
    if one.period and other.period:
        are_far = _days_apart(one.period, other.period) > _NEAR_DAYS[Grain.DAY]
        return have_own_figures and (are_far or _are_successive([one.period], [other.period]))
    if have_own_figures and kind_of_dispute(one, other) is DisputeKind.NAME and not agree(one, other):
        return True
    ours, theirs = _times_of(one, beside_one), _times_of(other, beside_other)
    days = [_days_apart(first, second) for first in ours for second in theirs]
    quarters = [{each.ordinal for each in periods_in(slot.filled(""))[0]} - {0} for slot in (one, other)]
    is_near = any(each <= _NEAR_DAYS[Grain.DAY] for each in days) and not _are_successive(ours, theirs)
    return (bool(days) and not is_near) or (all(quarters) and quarters[0].isdisjoint(quarters[1]))


def _times_of(slot: Slot, beside: Sequence[Slot]) -> list[Period]:
    clause = slot.filled("")
    return [each.period for each in beside if each.period and each.written in clause]


def _are_successive(ours: Sequence[Period], theirs: Sequence[Period]) -> bool:
    """Two years or months that touch are different times. Two days may be a slip."""
    are_long = all(each.grain < Grain.DAY for each in (*ours, *theirs))
    return are_long and not any(first.overlaps(second) for first in ours for second in theirs)


def _days_apart(one: Period, other: Period) -> int:
    return max((one.first - other.last).days, (other.first - one.last).days, 0)


def _of_dates(one: Slot, ours: Period, other: Slot, theirs: Period) -> float:
    (early, first), (late, second) = sorted(((one, ours), (other, theirs)), key=lambda dated: dated[1])
    written, rewritten = (read_date(slot.sentence.source.chunk.metadata.date) for slot in (early, late))
    if (
        written
        and rewritten
        and _is_recent(first, written)
        and _is_recent(second, rewritten)
        and written.precedes(second)
    ):
        return NEVER  # Each tells of its own days, and the one was written before the other's had come.
    grain = min(ours.grain, theirs.grain)
    is_a_slip = (
        grain is Grain.DAY and ours.day == theirs.day and (ours.month == theirs.month or ours.year == theirs.year)
    )
    doublings = 0 if is_a_slip else math.log2(max(_days_apart(ours, theirs) / _NEAR_DAYS[grain], 1))
    unstated = sum(not any(map(str.isdigit, slot.written)) for slot in (one, other))
    nearness = (
        max(_NEAR_MISS - doublings, _FARTHEST) if grain is Grain.YEAR else _NEAR_MISS - _STEEPNESS[grain] * doublings
    )
    return nearness + _TOLD_FROM_THE_DAY_OF_WRITING * (unstated + (ours.grain != theirs.grain))


def _is_recent(period: Period, written: Period) -> bool:
    return not written.precedes(period) and _days_apart(period, written) <= _NEAR_DAYS[Grain.MONTH]


def _count_one_thing(one: Slot, other: Slot) -> bool:
    are_stated = all(slot.word_before in COPULAS | {"of", "at"} for slot in (one, other))
    return are_stated or one.neighbours[1][:1] == other.neighbours[1][:1] != []


def _of_figures(one: str, other: str) -> float:
    ours, theirs = ([float(each.quantity.amount) for each in find_quantities(text)] for text in (one, other))
    if not (ours and theirs):  # Times of day.
        return 0.0
    if min(ours) <= max(theirs) and min(theirs) <= max(ours) and len(ours) != len(theirs):
        return NEVER  # One lies in the other's range.
    small, large = sorted((abs(ours[-1]), abs(theirs[-1])))
    if len(ours) == 1 and large <= _ROUNDED * small and (_rounds_to(large, small) or _rounds_to(small, large)):
        return NEVER
    if small >= _LEAST_LARGE and large <= _WITHIN * small:
        nearness = _ALMOST_EQUAL
    else:
        nearness = max(_UNEQUAL + _FOR_EACH_DOUBLING * math.log2(large / small), _FARTHEST) if small else _FARTHEST
    return nearness + _MET_BOUND * (_allows(one, ours[0], theirs[0]) or _allows(other, theirs[0], ours[0]))


def _rounds_to(exact: float, rounded: float) -> bool:
    """As 27,150 does to 27,000. Answers tell the two apart, but nobody would want them listed unasked."""
    digits = f"{rounded:.0f}"
    return digits.endswith("00") and round(exact, len(digits.rstrip("0")) - len(digits)) == rounded


def _allows(text: str, stated: float, amount: float) -> bool:
    bound, _ = bound_before(text, find_quantities(text)[0].start)
    return bound is (Bound.LOWER if amount > stated else Bound.UPPER)


def _are_spellings(one: str, other: str) -> bool:
    """Whether one word differs, by a letter or two that are not an ending."""
    differing = [pair for pair in zip(name_words(one)[::-1], name_words(other)[::-1], strict=False) if len({*pair}) > 1]
    if len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=len)
    if (
        len(short) < _SHORTEST_SPELLING
        or noun_stem(short) == noun_stem(long)
        or long == f"{short}n"
        or not (short + long).isalpha()
    ):
        return False
    kept = sum(block.size for block in SequenceMatcher(None, short, long).get_matching_blocks())
    return len(long) - kept <= 1 + (len(short) > 2 * _SHORTEST_SPELLING)
