"""Sides for a caller who has not had KnowledgeTier weigh them. They know only the origins that sources state."""

from collections.abc import Iterable
from dataclasses import replace

from more_itertools import map_reduce, unique_everseen

from cocite_synthesis.model.inquiry import Status
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.resolved import Resolved, Shape
from cocite_synthesis.model.witnesses import Found, Side, Witness
from cocite_synthesis.sides.standing import Contest
from cocite_text.values.sameness import grouped_by_value


def tallied(found: Found) -> list[Side]:
    """Without trust or dates nothing can be overruled, so rivals are a dispute."""
    groups = grouped_by_value(found.candidates, lambda candidate: candidate.value)
    contenders = [group for group in groups if not group[0].distinction]
    status = Status.DISPUTED if len(contenders) > 1 and not found.asked.many else Status.ACCEPTED
    sides = [
        replace(
            _side(
                group[0].value, status if group in contenders else Status.OTHER, (c.quote.as_evidence() for c in group)
            ),
            distinction=group[0].distinction,
        )
        for group in groups
    ]
    return sorted(sides, key=lambda side: (side.status.value, 0 if found.asked.many else -side.origin_count))


def as_resolved(result: Resolved) -> list[Side]:
    """The resolver's items and their rivals, with the standing and the counts that the store gave them."""
    items, sides, rivals = result.items if result.shape is Shape.ITEMS else (), [], {}
    for item in items:
        # A superseded item was matched only because it held at the time that was asked about.
        status = Status.DISPUTED if item.status is Status.DISPUTED else Status.ACCEPTED
        side = _side(item.name, status, (evidence for fact in item.facts for evidence in fact.evidence))
        fact = item.facts[0] if item.facts else None
        count = max([side.source_count, *(each.source_count for each in item.facts)])
        sides.append(replace(side, origin_count=item.origin_count, source_count=count, tier=item.tier, fact=fact))
        for rival in item.rivals if fact else ():
            value = Contest(rival, item.facts[:1]).value_of(rival)
            is_later = rival.status is Status.ACCEPTED
            rivals[rival.id] = replace(
                _side(value, Status.OTHER if is_later else rival.status, rival.evidence),
                origin_count=rival.origin_count,
                tier=rival.tier,
                distinction="now" if is_later else "",
                fact=rival,
            )
    return [*sides, *(side for side in rivals.values() if side.value not in {item.name for item in items})]


def _side(value: str, status: Status, evidence: Iterable[Chunk]) -> Side:
    witnesses = [Witness(each) for each in unique_everseen(evidence, key=lambda each: each.document_id)]
    by_origin = map_reduce(witnesses, lambda witness: witness.origin)
    return Side(value, status, [each for own in by_origin.values() for each in own], len(by_origin), len(witnesses))
