"""What the fitted scorer does on stories that it was not fitted on."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from more_itertools import map_reduce

from cocite_synthesis.answering.choosing import WITNESS
from cocite_synthesis.answering.short_answers import LEAST_CONFIDENCE
from training.scorer.collecting import Trial
from training.scorer.fitting import Rows, held_out_answers, is_a_witness, is_right
from training.scorer.regression import Row, fit, held_out_loss


class Outcome(NamedTuple):
    genre: str
    is_answerable: bool
    was_proposed: bool
    confidence: float
    is_right: bool

    @property
    def is_answered(self) -> bool:
        return self.confidence >= LEAST_CONFIDENCE


def report(trials: Sequence[Trial], rows: Rows) -> Iterator[str]:
    outcomes, witnesses = [], []
    for trial, groups in held_out_answers([each for each in trials if each.question.wants_a_value], rows):
        example, rights = trial.example, [is_right(trial.example, group) for group in groups]
        confidence = groups[0].probability if groups else 0.0
        outcomes.append(Outcome(trial.genre, example.is_answerable, any(rights), confidence, any(rights[:1])))
        readings = (each for group in groups[:1] for each in group.readings if each.probability >= WITNESS)
        witnesses += [label for each in readings if (label := is_a_witness(example, each)) is not None]
    yield "| held out | questions | proposed | right | precision | abstained |"
    for genre, own in (*map_reduce(outcomes, lambda each: each.genre).items(), ("all", outcomes)):
        answerable = [each for each in own if each.is_answerable]
        shares = (
            [each.was_proposed for each in answerable],
            [each.is_right and each.is_answered for each in answerable],
            [each.is_right for each in own if each.is_answered],
            [not each.is_answered for each in own if not each.is_answerable],
        )
        yield f"| {genre} | {len(own)} | {' | '.join(map(_share, shares))} |"
    yield f"\nOf {len(witnesses)} witnesses, {_share(witnesses)} state a right value.\n"
    yield "| confidence | answers | stated | right |"
    for low, high in pairwise((LEAST_CONFIDENCE, 0.7, 0.8, 0.9, 1.0)):
        band = [each for each in outcomes if low <= each.confidence < high]
        stated, right = _share([each.confidence for each in band]), _share([each.is_right for each in band])
        yield f"| {low} to {high} | {len(band)} | {stated} | {right} |"
    for part, own_rows in rows._asdict().items():
        yield f"\n| feature of a {part} | weight | held-out log loss is higher without it by |"
        yield from _worths(own_rows)


def _worths(rows: Sequence[Row]) -> Iterator[str]:
    loss, (_, *weights) = held_out_loss(rows), fit(rows).weights.items()
    worths = ((held_out_loss(rows, [name]) / loss - 1, name, weight) for name, weight in weights)
    return (f"| {name} | {weight:.2f} | {worth:.1%} |" for worth, name, weight in sorted(worths, reverse=True))


def _share(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f}" if values else "none"
