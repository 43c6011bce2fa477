"""Logistic regression, and the measures of how well it does."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from cocite_synthesis.scoring.scorer import BIAS, Features, Logistic
from cocite_text.english.lexicon import word_set

FOR = word_set(
    "relevance words_in_sentence by_the_holder has_the_cue has_the_years margin lead margin_in_a_short_passage "
    "entailment sentence_logit cell_fit same_as_a_leader in_a_leaders_edition entailment_in_a_short_passage"
)
AGAINST = word_set(
    "search_lag is_a_question lacks_the_kind counts_something_else echoes_the_question of_another_kind "
    "time_not_asked_for sentence_lag name_only_in_other_documents name_in_no_document name_in_other_passages "
    "other_time margin_at_another_time word_replaced rival_in_its_document rival_elsewhere"
)

_FOLDS = 5
_RIDGE = 0.5  # On each weight, for a feature of about 1 where it is set. A larger one's weight is held back more.


class Row(NamedTuple):
    features: Features
    label: bool
    story: str


def fold_of(story: str) -> int:
    return crc32(story.encode()) % _FOLDS


def fit(rows: Sequence[Row], without: Collection[str] = ()) -> Logistic:
    """A feature whose weight would have the wrong sign gets none: that would be a quirk of the examples."""
    model = _fit_freely(rows, without)
    wrong = [name for name, weight in model.weights.items() if weight * _sign_of(name) < 0]
    return fit(rows, [*without, *wrong]) if wrong else model


def _sign_of(name: str) -> int:
    return (name in FOR) - (name in AGAINST)


def _fit_freely(rows: Sequence[Row], without: Collection[str]) -> Logistic:
    """By Newton's method. The loss is convex, so there is nothing to seed."""
    names = [BIAS, *sorted({name for row in rows for name in row.features})]
    inputs = np.array([[1.0, *(row.features.get(name, 0.0) for name in names[1:])] for row in rows])
    inputs[:, [name in without for name in names]] = 0
    labels = np.array([row.label for row in rows], float)
    ridge = _RIDGE * np.maximum((inputs**2).sum(axis=0) / np.maximum((inputs != 0).sum(axis=0), 1), 0.25)
    ridge[0] = 1e-3
    weights = np.zeros(len(names))
    for _ in range(50):
        predicted = (1 + np.tanh(inputs @ weights / 2)) / 2
        curvature = (inputs.T * (predicted * (1 - predicted))) @ inputs + np.diag(ridge)
        step = np.linalg.solve(curvature, inputs.T @ (labels - predicted) - ridge * weights)
        weights += step
        if np.abs(step).max() < 1e-6:
            break
    return Logistic(defaultdict(float, zip(names, weights.round(4).tolist(), strict=True)))


def held_out_models(rows: Sequence[Row], without: Collection[str] = ()) -> list[Logistic]:
    """For each fold, the model that was fitted on the others."""
    return [fit([row for row in rows if fold_of(row.story) != fold], without) for fold in range(_FOLDS)]


def held_out_loss(rows: Sequence[Row], without: Collection[str] = ()) -> float:
    """The mean log loss."""
    models = held_out_models(rows, without)
    logits = np.array([models[fold_of(row.story)].logit(row.features) * (1 if row.label else -1) for row in rows])
    return float(np.logaddexp(0, -logits).mean())
