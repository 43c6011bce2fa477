"""Learn how far to trust each source from how often it sides with the winning value.

After Accu: Dong, Berti-Equille and Srivastava, "Integrating Conflicting Data: The Role of Source Dependence", 2009,
in the form that allows for popular errors (PopAccu): Dong, Saha and Srivastava, "Less is More", 2012.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cocite_knowledge.model.records import DEFAULT_CONFIDENCE, ConflictType, Decision, Source
from cocite_knowledge.weighing.contests import Contest, loans, with_borrowed
from cocite_knowledge.weighing.strategies import kept_sides
from cocite_knowledge.weighing.support import HIGHEST_TRUST, PRIOR_TRUST, claim_weight, witnesses

LEAST_CONTESTS = 10
"""Sources must disagree this often before anything is learned about them."""
_ROUNDS = 6
_LOWEST_TRUST = 0.01
_PRIOR_CONTESTS = 4  # how much evidence it takes to move trust halfway from its prior
_DIGITS = 2  # so that one more claim seldom changes a trust, and with it all of that source's facts

_Witness = tuple[tuple[int, float], ...]  # the source and confidence of each of its claims


@dataclass(frozen=True, slots=True)
class Ballot:
    """What learning needs of one contest."""

    id: int
    sides: Sequence[Sequence[_Witness]]
    head_starts: Sequence[tuple[float, float]]
    """The parts of each side's score that no trust changes: for its rivals' errors, and for what it borrows."""
    decided: Sequence[float] | None
    """1 for each side that a person kept, and 0 for the others."""


def ballot_of(contest: Contest, sources: Mapping[int, Source], decision: Decision | None) -> Ballot | None:
    """None for a contest that says nothing of who is right."""
    kept = kept_sides(contest, decision) if decision else []
    if len(kept) == len(contest.sides) or (contest.item.type is ConflictType.POSSIBLE_CONTRADICTION and not kept):
        return None
    if len({sources[claim.source_id].origin_id for side in contest.sides for claim in side.claims}) < 2:
        return None
    sides = sorted(contest.sides, key=lambda side: side.drafts[0].id)
    voters = [
        [tuple({(claim.source_id, claim.confidence) for claim in own}) for own in witnesses(s.claims, sources).values()]
        for s in sides
    ]
    decided = [float(side in kept) for side in sides] if kept else None
    counts = list(map(len, voters))
    lent = zip(counts, with_borrowed(counts, loans(contest.item, sides)), strict=True)
    borrowed = [(total - own) * _vote(DEFAULT_CONFIDENCE, PRIOR_TRUST) for own, total in lent]
    return Ballot(contest.id, voters, list(zip(_likelihoods_of_the_errors(counts), borrowed, strict=True)), decided)


def learn_trust(
    ballots: Iterable[Ballot], set_by_user: Mapping[int, float], claim_counts: Mapping[int, int]
) -> dict[int, float]:
    """Starts from the priors every time, so the result depends on nothing that was learned before."""
    ordered = sorted(ballots, key=lambda ballot: ballot.id)
    if len(ordered) < LEAST_CONTESTS:
        return {}
    backers = [[{source for witness in side for source, _ in witness} for side in b.sides] for b in ordered]
    votes = Counter(source for sides in backers for side in sides for source in side)
    # Claims that nobody disputes speak for their source, but faintly: most were never put to the test.
    credit = {source: math.log1p(max(0, claim_counts[source] - count)) for source, count in votes.items()}
    voters = {witness for ballot in ordered for side in ballot.sides for witness in side}
    learned: dict[int, float] = {}
    for _ in range(_ROUNDS):
        trust = learned | dict(set_by_user)
        weights = {witness: _weight(witness, trust) for witness in voters}
        wins = {source: PRIOR_TRUST * _PRIOR_CONTESTS + earned for source, earned in credit.items()}
        for ballot, sides in zip(ordered, backers, strict=True):
            for side, chance in zip(sides, ballot.decided or _chances(ballot, weights), strict=True):
                for source in side:
                    wins[source] += chance
        learned = {source: won / (votes[source] + _PRIOR_CONTESTS + credit[source]) for source, won in wins.items()}
    return {source: _bounded(round(value, _DIGITS)) for source, value in learned.items()}


def _bounded(trust: float) -> float:
    return min(max(trust, _LOWEST_TRUST), HIGHEST_TRUST)


def _weight(witness: _Witness, trust: Mapping[int, float]) -> float:
    return max(_vote(confidence, trust.get(source, PRIOR_TRUST)) for source, confidence in witness)


def _chances(ballot: Ballot, weights: Mapping[_Witness, float]) -> list[float]:
    """The probability that each side is the right one."""
    scores = [
        math.fsum(map(weights.__getitem__, side)) + errors + borrowed
        for side, (errors, borrowed) in zip(ballot.sides, ballot.head_starts, strict=True)
    ]
    most = max(scores)
    odds = [math.exp(score - most) for score in scores]
    total = math.fsum(odds)
    return [part / total for part in odds]


@lru_cache(maxsize=4096)
def _vote(confidence: float, trust: float) -> float:
    accuracy = _bounded(trust)
    firmness = claim_weight(confidence, PRIOR_TRUST) / claim_weight(DEFAULT_CONFIDENCE, PRIOR_TRUST)
    return firmness * math.log(accuracy / (1 - accuracy))


def _likelihoods_of_the_errors(counts: Sequence[int]) -> list[float]:
    """For each side, were it right: the log-likelihood that the others would err as they do.

    Wrong values are taken to be as popular as they look, so sources that share a mistake do not vouch for each other.
    """
    total, terms = sum(counts), [count * math.log(count) for count in counts]
    whole = math.fsum(terms)
    return [whole - term - (total - n) * math.log(total - n) for n, term in zip(counts, terms, strict=True)]
