"""Line up the sides of an item on each occasion."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.records import Claim, ConflictType, Source
from cocite_knowledge.weighing import timeline
from cocite_knowledge.weighing.corrections import withdrawn
from cocite_knowledge.weighing.items import Item, Timing
from cocite_knowledge.weighing.support import Draft, weigh
from cocite_knowledge.weighing.timeline import Occasion

# A list of people that leaves some out still speaks for the fuller list, though never for most of its weight.
SHARE_LENT = 0.5
MOST_BORROWED = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    """The facts that give one answer, and their support on one occasion."""

    drafts: Sequence[Draft]
    claims: Sequence[Claim]
    origins: int
    weight: float
    latest: date | None


@dataclass(frozen=True, slots=True)
class Contest:
    """An item on one occasion. Once ruled on, it is stored as a Conflict."""

    id: int
    item: Item
    sides: Sequence[Side]
    """Weightiest first. Each is at odds with at least one other."""
    starts: Sequence[str] = ()
    """The times by which its occasion may have been known."""

    def agree(self, one: Side, other: Side) -> bool:
        return one is other or self.item.reconcilable(one.drafts[0], other.drafts[0])


def occasions_of(
    item: Item, sources: Mapping[int, Source], same_time_days: int, decided: Collection[int]
) -> list[Occasion]:
    match item.timing:
        case Timing.ANY_TIME:
            return timeline.at_any_time(item.drafts)
        case Timing.STATED_TIME:
            return timeline.by_stated_time(item.drafts)
        case Timing.WIDEST_TIME:
            return timeline.by_widest_time(item.drafts)
        case Timing.SEQUENCE:
            return timeline.in_sequence(
                item.drafts,
                sources,
                same_time_days,
                lambda start: bool(decided) and conflict_id(item.name, start) in decided,
            )


def contest_on(
    item: Item, occasion: Occasion, sources: Mapping[int, Source], decided: Collection[int]
) -> Contest | None:
    """None if the facts of this occasion can all be true."""
    by_answer: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in sorted(occasion.claims, key=lambda draft: draft.id):
        by_answer[item.answer(draft)].append(draft)
    if len(by_answer) < 2:
        return None
    if item.type is ConflictType.POSSIBLE_CONTRADICTION and _one_origin_gives_several(item, occasion, sources):
        return None
    groups = list(by_answer.values())
    parties = [own for own in groups if not all(item.agree(own[0], other[0]) for other in groups)]
    if not parties:
        return None
    is_correctable = item.timing is not Timing.SEQUENCE and item.type is not ConflictType.POSSIBLE_CONTRADICTION
    void = withdrawn(occasion.claims, item.agree, sources) if is_correctable else set()
    sides = _with_loans(item, [side_of(drafts, occasion.claims, sources, void) for drafts in parties])
    sides.sort(key=lambda side: (-side.weight, side.drafts[0].id))
    starts = (occasion.start, *occasion.other_starts, *(_idle_dates(item, sides, sources) if decided else ()))
    ids = [conflict_id(item.name, start) for start in starts]
    # A conflict keeps the id under which a person decided it, even if a new source has dated it differently since.
    return Contest(next((own for own in ids if own in decided), ids[0]), item, sides, starts)


def _idle_dates(item: Item, sides: Sequence[Side], sources: Mapping[int, Source]) -> list[str]:
    """Those of its sources that mark no occasion. One may have, before a file's date or a relation's sort was known."""
    in_use = {draft.time for draft in item.drafts}
    if item.timing is Timing.SEQUENCE:
        in_use |= {sources[claim.source_id].date for draft in item.drafts for claim in draft.backing}
    return sorted({sources[claim.source_id].shown_date for side in sides for claim in side.claims} - in_use - {""})


def conflict_id(name: tuple[object, ...], start: str) -> int:
    return content_id("conflict", *name, start)


def _one_origin_gives_several(item: Item, occasion: Occasion, sources: Mapping[int, Source]) -> bool:
    """Then the item plainly has many values, whatever is still unknown about its relation."""
    first_said: dict[int, Hashable] = {}
    return any(
        first_said.setdefault(sources[claim.source_id].origin_id, item.answer(draft)) != item.answer(draft)
        for draft, claims in occasion.claims.items()
        for claim in claims
    )


def side_of(
    drafts: Sequence[Draft], told: Mapping[Draft, Sequence[Claim]], sources: Mapping[int, Source], void: Collection[int]
) -> Side:
    """`void` has the ids of the claims that were withdrawn, which weigh nothing."""
    said = [(draft, claim) for draft in drafts for claim in told.get(draft, ())]
    claims = [claim for _, claim in said]
    days = [moment.day for draft, claim in said if (moment := timeline.moment_of(draft, claim, sources))]
    return Side(
        drafts, claims, *weigh([claim for claim in claims if claim.id not in void], sources), max(days, default=None)
    )


def loans(item: Item, sides: Sequence[Side]) -> list[list[int]]:
    """For each side, the indexes of the others that give a part of its list of people."""
    values = [item.value(side.drafts[0]) for side in sides] if item.value else []
    if not any(value.people for value in values):
        return [[] for _ in sides]
    return [
        [index for index, part in enumerate(values) if len(part.people) < len(whole.people) and part.is_part_of(whole)]
        for whole in values
    ]


def _with_borrowed(weights: Sequence[float], lenders: Sequence[Sequence[int]]) -> list[float]:
    return [
        own + min(own * MOST_BORROWED, SHARE_LENT * math.fsum(weights[index] for index in parts)) if parts else own
        for own, parts in zip(weights, lenders, strict=True)
    ]


def _with_loans(item: Item, sides: Sequence[Side]) -> list[Side]:
    weights = _with_borrowed([side.weight for side in sides], loans(item, sides))
    return [
        side if weight == side.weight else replace(side, weight=weight)
        for side, weight in zip(sides, weights, strict=True)
    ]
