import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_synthesis.search.local.postings import Postings, highest, pack

TERMS = [0, 1, 2, 2**32 - 1]
CHANGES = st.lists(st.tuples(st.sets(st.integers(0, 20)), st.lists(st.lists(st.sampled_from(TERMS)), max_size=5)))


def obvious_bm25(rows, row, term):
    holders = sum(term in terms for terms in rows.values())
    mean_length = sum(map(len, rows.values())) / len(rows)
    count = rows[row].count(term)
    idf = math.log(1 + (len(rows) - holders + 0.5) / (holders + 0.5))
    return count and idf * count / (count + 1.2 * (0.25 + 0.75 * len(rows[row]) / mean_length))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(CHANGES)
def test_scores_after_any_changes_equal_the_formula_over_the_survivors(changes):
    postings, rows = Postings(), {}
    for removed, added in changes:
        size = len(postings.alive)
        rows = {row: terms for row, terms in rows.items() if row not in removed} | dict(enumerate(added, size))
        postings = postings.changed(np.isin(np.arange(size), list(removed)), [pack(terms) for terms in added])
    scores = postings.summed(postings.bm25([[term] for term in TERMS]))
    expected = [sum(obvious_bm25(rows, row, t) for t in TERMS) if row in rows else 0 for row in range(len(scores))]
    assert scores.tolist() == pytest.approx(expected)


def test_adding_one_row_at_a_time_keeps_segments_few():
    postings = Postings()
    for row in range(500):
        postings = postings.changed(np.zeros(row, bool), [pack([row, 7000])])
    assert len(postings.segments) <= 10
    assert postings.frequency(7000) == 500


def test_many_rows_at_once_keep_their_numbers():
    postings = Postings().changed(np.zeros(0, bool), [pack([row % 20_000] * 2) for row in range(60_000)])
    assert [found.tolist() for found in postings.holding([7])] == [[7, 20_007, 40_007], [2, 2, 2]]


def test_the_highest_include_every_tie_with_the_last():
    assert highest(np.array([1.0, 3.0, 0.0, 2.0, np.nan, 2.0]), 2).tolist() == [1, 3, 5]


@pytest.mark.parametrize("count", [1, 10, 500])
def test_the_highest_of_many_are_those_of_a_full_sort(count):
    scores = np.random.default_rng(3).integers(-200, 900, 20_000).astype(float)
    scores[::7] = np.nan
    last = sorted(scores[scores > 0])[-count]
    assert highest(scores, count).tolist() == np.flatnonzero(scores >= last).tolist()
