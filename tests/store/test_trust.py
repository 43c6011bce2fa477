"""Learned trust against a plain vote, on generated sources of many kinds."""

import random
from collections import defaultdict

import pytest

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.weighing.ballots import Ballot
from cocite_knowledge.weighing.support import PRIOR_TRUST, claim_weight
from cocite_knowledge.weighing.trust import learn_trust

TRUE = 0


def world(seed, accuracies, blocs=(), *, items=200, wrong_values=5, fidelity=1.0, coverage=lambda _rank: 0.8):
    """For each item, the sources that give each value. A bloc is a number of copiers and their original's accuracy."""
    chance = random.Random(seed)

    def guess(accuracy):
        popular_mistake = 1 + min(int(chance.expovariate(1)), wrong_values - 1)
        return TRUE if chance.random() < accuracy else popular_mistake

    for _ in range(items):
        values = [guess(accuracy) for accuracy in accuracies]
        for size, accuracy in blocs:
            original = guess(accuracy)
            values += [original if chance.random() < fidelity else guess(accuracy) for _ in range(size)]
        sides = defaultdict(list)
        for source, value in enumerate(values):
            if chance.random() < coverage(source):
                sides[value].append(source)
        if sides:
            yield sides


def learned(items, set_by_user=(), kept=lambda _sides: []):
    ballots = [
        Ballot(
            content_id(n), [[(source, 1) for source in side] for side in sides.values()], [[]] * len(sides), kept(sides)
        )
        for n, sides in enumerate(items)
        if len(sides) > 1
    ]
    return learn_trust(ballots, dict(set_by_user), {})


def share_right(items, trust):
    """A tie scores its mean."""
    right = 0
    for sides in items:
        weights = {
            v: round(sum(claim_weight(0.8, trust.get(s, PRIOR_TRUST)) for s in own), 9) for v, own in sides.items()
        }
        leaders = [value for value, weight in weights.items() if weight == max(weights.values())]
        right += (TRUE in leaders) / len(leaders)
    return right / len(items)


def gain_over_a_vote(*kinds, **options):
    worlds = [list(world(seed, *kinds, **options)) for seed in range(3)]
    return sum(share_right(items, learned(items)) - share_right(items, {}) for items in worlds) / len(worlds)


@pytest.mark.parametrize(
    ("accuracies", "blocs", "options"),
    [
        pytest.param([0.7] * 7, [], {}, id="equals"),
        pytest.param([0.6] * 9, [], {"wrong_values": 1}, id="poor equals on yes or no"),
        pytest.param([0.8, 0.75, 0.7], [], {}, id="only three"),
        pytest.param([0.7] * 5, [], {"items": 30}, id="few items"),
        pytest.param([0.75] * 150, [], {"coverage": lambda rank: 2 / (rank + 1)}, id="a long tail"),
        pytest.param([0.6] * 6, [(4, 0.9)], {}, id="copiers of a good source"),
    ],
)
def test_where_there_is_little_to_learn_it_stays_with_the_vote(accuracies, blocs, options):
    assert gain_over_a_vote(accuracies, blocs, **options) > -0.02  # Ties that it breaks fall either way by chance.


@pytest.mark.parametrize(
    ("accuracies", "blocs", "options"),
    [
        pytest.param([0.95, 0.9, 0.7, 0.6, 0.5, 0.4, 0.3], [], {}, id="mixed"),
        pytest.param([0.95, 0.95] + [0.6] * 5, [], {"wrong_values": 1}, id="two good ones on yes or no"),
        pytest.param([0.99] * 3 + [0.4] * 8, [], {}, id="experts in a crowd"),
        pytest.param([0.8] * 5, [(4, 0.5)], {}, id="a few copiers"),
        pytest.param([0.8] * 5, [(7, 0.5)], {}, id="copiers in the majority"),
        pytest.param([0.85] * 4, [(5, 0.5), (5, 0.6)], {}, id="two blocs"),
        pytest.param([0.8] * 5, [(5, 0.5)], {"fidelity": 0.8}, id="loose copiers"),
    ],
)
def test_where_sources_differ_or_copy_it_beats_the_vote(accuracies, blocs, options):
    assert gain_over_a_vote(accuracies, blocs, **options) > 0.03


def test_sources_that_agree_because_they_are_right_are_not_copiers():
    trust = learned(list(world(1, [0.99] * 3 + [0.6] * 6, [(3, 0.6)])))
    assert min(trust[expert] for expert in range(3)) > 0.85
    assert max(trust[copier] for copier in range(9, 12)) < min(trust[other] for other in range(3, 9))


def test_decisions_and_set_trust_anchor_it():
    items = [{0: [0], 1: [1, 2]}] * 60
    assert learned(items)[0] < 0.5
    assert learned(items, kept=lambda _sides: [0])[0] > 0.9
    assert learned(items, {0: 0.99})[1] < 0.5
