"""Learn how far to trust each origin: how often it is right, and how many others merely repeat it.

Who is right and who is accurate are estimated in turns, after Accu, and origins that share their mistakes share one
vote, after AccuCopy: Dong, Berti-Equille and Srivastava, "Integrating Conflicting Data: The Role of Source Dependence",
2009. Agreeing on what is right is no sign of copying.

Such estimates feed on themselves, and a narrow lead can grow into certainty. So they are made on many random parts of
the ballots and averaged (bagging: Breiman, 1996). What the parts disagree on cancels out, which leaves the plain vote.

The constants were chosen on generated sources like those in tests/store/test_trust.py, and on the public sets in
docs/figures.md. After changing one, compare with a plain vote on both.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.weighing.ballots import Ballot
from cocite_knowledge.weighing.contests import MOST_BORROWED, SHARE_LENT
from cocite_knowledge.weighing.support import HIGHEST_TRUST, PRIOR_TRUST

_PARTS = 4
_SHUFFLES = 8
_ROUNDS = 15
_LOWEST_TRUST = 0.01
_PRIOR_VOTES = 4  # how many votes it takes to move accuracy halfway from its prior
_PRIOR_MISTAKES = 2  # how many mistakes two origins must share to look half alike
_LEAST_VOTES_TO_COMPARE = 10
_MOST_COMPARED = 256  # origins, the busiest first: comparing costs the square of their number
_DIGITS = 2  # so that one more claim seldom changes a trust, and with it all of that origin's facts

_Floats = NDArray[np.float64]


def learn_trust(
    ballots: Sequence[Ballot], set_by_user: Mapping[int, float], experience: Mapping[int, int]
) -> dict[int, float]:
    """By origin. It starts from the vote every time, so the result depends on nothing that was learned before.

    `experience` is the binary logarithm of the number of an origin's other claims. They speak for it, but faintly:
    most were never put to the test.
    """
    ordered = sorted(ballots, key=lambda ballot: ballot.id)
    estimates: dict[int, list[float]] = {}
    for shuffle in range(_SHUFFLES):
        parts: dict[int, list[Ballot]] = {}
        for ballot in ordered:
            parts.setdefault(content_id(shuffle, ballot.id) % _PARTS, []).append(ballot)
        for part in parts.values():
            for origin, weight in _Election(part, set_by_user, experience).weights().items():
                estimates.setdefault(origin, []).append(math.log(weight))
    # A weight is -ln(1 - trust), so origins that share one vote give together the confidence that one would alone.
    weights = {origin: math.exp(math.fsum(logs) / len(logs)) for origin, logs in estimates.items()}
    return {origin: max(round(-math.expm1(-weight), _DIGITS), _LOWEST_TRUST) for origin, weight in weights.items()}


class _Election:
    """Ballots as arrays. Each vote has a voter and a side, and each side a ballot."""

    def __init__(
        self, ballots: Sequence[Ballot], set_by_user: Mapping[int, float], experience: Mapping[int, int]
    ) -> None:
        sides = [(n, ballot, place) for n, ballot in enumerate(ballots) for place in range(len(ballot.sides))]
        votes = [(s, *vote) for s, (_, ballot, place) in enumerate(sides) for vote in ballot.sides[place]]
        loans = [(s, s - place + lender) for s, (_, b, place) in enumerate(sides) for lender in b.lenders[place]]
        self.side, origins, self.firmness = map(np.array, zip(*votes, strict=True))
        self.origins, self.voter = np.unique(origins, return_inverse=True)
        self.ballot = np.array([n for n, _, _ in sides])
        self.borrower, self.lender = np.array(loans, int).reshape(-1, 2).T
        self.vote_counts = np.bincount(self.voter)
        self.decided = np.array([place in b.kept if b.kept else np.nan for _, b, place in sides], float)
        self.fixed = np.array([set_by_user.get(origin, np.nan) for origin in self.origins.tolist()])
        self.credit = np.array([experience.get(origin, 0) for origin in self.origins.tolist()])

        busiest = np.argsort(-self.vote_counts, kind="stable")[:_MOST_COMPARED]
        self.compared = np.sort(busiest[self.vote_counts[busiest] >= _LEAST_VOTES_TO_COMPARE])
        is_compared = np.isin(self.voter, self.compared)
        self.on_side = np.zeros((len(self.compared), len(sides)))
        self.on_side[np.searchsorted(self.compared, self.voter[is_compared]), self.side[is_compared]] = 1
        self.first_sides = np.flatnonzero(np.diff(self.ballot, prepend=-1))
        self.on_ballot = np.maximum.reduceat(self.on_side, self.first_sides, axis=1)
        self.meetings = self.on_ballot @ self.on_ballot.T
        np.fill_diagonal(self.meetings, 0)

    def weights(self) -> dict[int, float]:
        chances = self._as_shares(np.bincount(self.side).astype(float))
        accuracy = self._bounded(np.full(len(self.origins), PRIOR_TRUST))
        for _ in range(_ROUNDS):
            crowds = self._crowds(chances)
            chances = self._chances(accuracy, crowds)
            wins = np.bincount(self.voter, chances[self.side]) + self.credit + PRIOR_TRUST * _PRIOR_VOTES
            accuracy = self._bounded(wins / (self.vote_counts + self.credit + _PRIOR_VOTES))
        return dict(zip(self.origins.tolist(), (-np.log1p(-accuracy) / crowds).tolist(), strict=True))

    def _crowds(self, chances: _Floats) -> _Floats:
        """For each origin, how many cast its vote when it votes: itself, and those that make the same mistakes."""
        wrong = self.on_side * (1 - chances)
        shared = wrong @ self.on_side.T
        own = np.add.reduceat(wrong, self.first_sides, axis=1) @ self.on_ballot.T
        # Jaccard's index of their mistakes. Squaring it leaves little of what independent origins share by chance.
        likeness = (shared / np.maximum(own + own.T - shared + _PRIOR_MISTAKES, shared)) ** 2
        crowds = np.ones(len(self.origins))
        crowds[self.compared] += (likeness * self.meetings).sum(axis=1) / self.vote_counts[self.compared]
        return crowds

    def _chances(self, accuracy: _Floats, crowds: _Floats) -> _Floats:
        """The probability that each side is the right one."""
        heads = np.bincount(self.side, 1 / crowds[self.voter]).astype(float)
        lent = SHARE_LENT * np.bincount(self.borrower, heads[self.lender], len(heads))
        scores = (
            np.bincount(self.side, self.firmness * (_log_odds(accuracy) / crowds)[self.voter])
            + np.minimum(lent, MOST_BORROWED * heads) * _log_odds(np.array(PRIOR_TRUST))
            + self._likelihoods_of_the_mistakes(heads)
        )
        return self._as_shares(np.exp(scores - np.maximum.reduceat(scores, self.first_sides)[self.ballot]))

    def _likelihoods_of_the_mistakes(self, heads: _Floats) -> _Floats:
        """For each side, were it right: the log-likelihood that the others would err as they do, less a constant.

        A mistake is as likely to be repeated as it is popular (Ewens's sampling formula), so many that agree on one
        wrong value are no great surprise.
        """
        others = np.bincount(self.ballot, heads)[self.ballot] - heads
        likelihoods: _Floats = np.log(np.maximum(heads, 1)) - _log_factorial(heads) - _log_factorial(others)
        return likelihoods

    def _as_shares(self, odds: _Floats) -> _Floats:
        return np.where(np.isnan(self.decided), odds / np.bincount(self.ballot, odds)[self.ballot], self.decided)

    def _bounded(self, accuracy: _Floats) -> _Floats:
        return np.where(np.isnan(self.fixed), accuracy, self.fixed).clip(_LOWEST_TRUST, HIGHEST_TRUST)


def _log_odds(accuracy: _Floats) -> _Floats:
    return np.log(accuracy / (1 - accuracy))


def _log_factorial(numbers: _Floats) -> _Floats:
    return np.fromiter(map(math.lgamma, (numbers + 1).tolist()), float, len(numbers))
