"""Learn how far to trust each source from how often it sides with the winning value.

After Accu: Dong, Berti-Equille and Srivastava, "Integrating Conflicting Data: The Role of Source Dependence", 2009.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cocite_knowledge.records import ConflictType, Decision, Source
from cocite_knowledge.weighing.contests import Contest, loans, with_borrowed
from cocite_knowledge.weighing.strategies import kept_sides
from cocite_knowledge.weighing.support import PRIOR_TRUST, claim_weight, witnesses

LEAST_CONTESTS = 10
"""Sources must disagree this often before anything is learned about them."""
_ROUNDS = 6
_PRIOR_CONTESTS = 4  # how much evidence it takes to move trust halfway from its prior
_DIGITS = 2  # so that one more claim seldom changes a trust, and with it all of that source's facts

_Witness = tuple[tuple[int, float], ...]  # the source and confidence of each of its claims


@dataclass(frozen=True, slots=True)
class Ballot:
    """What learning needs of one contest."""

    id: int
    sides: Sequence[Sequence[_Witness]]
    lenders: Sequence[Sequence[int]]
    decided: Sequence[float] | None
    """1 for each side that a person kept, and 0 for the others."""


def ballot_of(contest: Contest, sources: Mapping[int, Source], decision: Decision | None) -> Ballot | None:
    """None for a contest that says nothing of who is right."""
    kept = kept_sides(contest, decision) if decision else []
    if len(kept) == len(contest.sides) or (contest.item.type is ConflictType.POSSIBLE_CONTRADICTION and not kept):
        return None
    sides = sorted(contest.sides, key=lambda side: side.drafts[0].id)
    voters = [
        [tuple({(claim.source_id, claim.confidence) for claim in own}) for own in witnesses(s.claims, sources).values()]
        for s in sides
    ]
    decided = [float(side in kept) for side in sides] if kept else None
    return Ballot(contest.id, voters, loans(contest.item, sides), decided)


def learn_trust(ballots: Iterable[Ballot], set_by_user: Mapping[int, float]) -> dict[int, float]:
    """Starts from the priors every time, so the result depends on nothing that was learned before."""
    ordered = sorted(ballots, key=lambda ballot: ballot.id)
    if len(ordered) < LEAST_CONTESTS:
        return {}
    backers = [[{source for witness in side for source, _ in witness} for side in b.sides] for b in ordered]
    votes = Counter(source for sides in backers for side in sides for source in side)
    learned: dict[int, float] = {}
    for _ in range(_ROUNDS):
        trust = learned | dict(set_by_user)
        wins: dict[int, float] = defaultdict(float)
        for ballot, sides in zip(ordered, backers, strict=True):
            for side, chance in zip(sides, ballot.decided or _chances(ballot, trust), strict=True):
                for source in side:
                    wins[source] += chance
        learned = {
            source: (wins[source] + PRIOR_TRUST * _PRIOR_CONTESTS) / (count + _PRIOR_CONTESTS)
            for source, count in votes.items()
        }
    return {source: max(round(value, _DIGITS), 10**-_DIGITS) for source, value in learned.items()}


def _chances(ballot: Ballot, trust: Mapping[int, float]) -> list[float]:
    """The probability that each side is the right one."""

    def weight(witness: _Witness) -> float:
        return max(claim_weight(confidence, trust.get(source, PRIOR_TRUST)) for source, confidence in witness)

    weights = with_borrowed([math.fsum(map(weight, side)) for side in ballot.sides], ballot.lenders)
    most = max(weights)
    odds = [math.exp(weight - most) for weight in weights]
    total = math.fsum(odds)
    return [part / total for part in odds]
