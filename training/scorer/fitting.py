"""From trials to the scorer's three regressions, and what they do on stories that they were not fitted on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cocite_synthesis.answering.choosing import Group, groups_of
from cocite_synthesis.scoring.features import Scored
from cocite_synthesis.scoring.scorer import Logistic, Scorer
from training.scorer.collecting import Trial
from training.scorer.examples import Example
from training.scorer.regression import Row, fit, fold_of, held_out_models

_CONTENDERS = 3
_BY_THE_BEST = Logistic(defaultdict(float, best_reading=1.0))


class Rows(NamedTuple):
    """For each part of the scorer."""

    sentence: list[Row]
    reading: list[Row]
    answer: list[Row]

    def fitted(self) -> Scorer:
        return Scorer(*map(fit, self))


def rows_of(trials: Sequence[Trial]) -> Rows:
    """An answer's features come from held-out readings, as they will on documents that were not seen."""
    sentences = [row for trial in trials for row in _sentence_rows(trial)]
    readings = [
        Row(each.features, label, trial.example.story)
        for trial in trials
        for each in trial.readings
        if not each.veto and (label := is_a_witness(trial.example, each)) is not None
    ]
    models = held_out_models(readings)
    answers = [
        Row(group.features, is_right(trial.example, group), trial.example.story)
        for trial in trials
        for group in groups_of(_scored_anew(trial, models), _BY_THE_BEST)[:_CONTENDERS]
    ]
    return Rows(sentences, readings, answers)


def held_out_answers(trials: Sequence[Trial], rows: Rows) -> Iterator[tuple[Trial, list[Group]]]:
    readings, answers = held_out_models(rows.reading), held_out_models(rows.answer)
    for trial in trials:
        yield trial, groups_of(_scored_anew(trial, readings), answers[fold_of(trial.example.story)])


def is_right(example: Example, group: Group) -> bool:
    return example.is_answerable and example.is_right(group.best.value)


def is_a_witness(example: Example, reading: Scored) -> bool | None:
    return example.is_answerable and example.is_right(reading.value) and example.answers_in(reading.sentence)


def _sentence_rows(trial: Trial) -> Iterator[Row]:
    example = trial.example
    for each in trial.sentences:
        label = example.is_answerable and example.is_in(each.quote.text) and example.answers_in(each.quote)
        if label is not None:
            yield Row(each.features, label, example.story)


def _scored_anew(trial: Trial, models: Sequence[Logistic]) -> list[Scored]:
    model = models[fold_of(trial.example.story)]
    scored = (replace(each, probability=model.probability(each.features)) for each in trial.readings if not each.veto)
    return sorted(scored, key=lambda each: -each.probability)
