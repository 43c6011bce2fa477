"""What a contest says of its origins, apart from any trust."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, Claim, ConflictType, Decision, Source
from cocite_knowledge.weighing.contests import Contest, loans
from cocite_knowledge.weighing.strategies import kept_sides
from cocite_knowledge.weighing.support import PRIOR_TRUST, claim_weight, witnesses


class Ballot(NamedTuple):
    id: int
    sides: Sequence[Sequence[tuple[int, float]]]
    """Each origin, with how firmly it speaks: 1 for the default confidence."""
    lenders: Sequence[Sequence[int]]
    """For each side, those that give a part of its list."""
    kept: Sequence[int]
    """The sides that a person kept."""


def ballot_of(contest: Contest, sources: Mapping[int, Source], decision: Decision | None) -> Ballot | None:
    """None for a contest that says nothing of who is right."""
    kept = kept_sides(contest, decision) if decision else []
    if len(kept) == len(contest.sides) or (contest.item.type is ConflictType.POSSIBLE_CONTRADICTION and not kept):
        return None
    sides = sorted(contest.sides, key=lambda side: side.drafts[0].id)
    votes = [sorted((origin, _firmness(own)) for origin, own in witnesses(s.claims, sources).items()) for s in sides]
    if len({origin for side in votes for origin, _ in side}) < 2:
        return None
    return Ballot(contest.id, votes, loans(contest.item, sides), [n for n, side in enumerate(sides) if side in kept])


def _firmness(claims: Sequence[Claim]) -> float:
    surest = max(claim.confidence for claim in claims)
    return round(claim_weight(surest, PRIOR_TRUST) / claim_weight(DEFAULT_CONFIDENCE, PRIOR_TRUST), 2)
