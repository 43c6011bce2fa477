"""What a reading has to show besides its answer: the sentences that came closest, and how it scored each value."""

from collections.abc import Sequence

from more_itertools import interleave_longest, unique_everseen

from cocite_synthesis.answering.choosing import Group
from cocite_synthesis.answering.examination import Reading
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.scoring.features import Scored
from cocite_synthesis.scoring.scorer import Features
from cocite_synthesis.sentences.excerpts import distinct

NEAREST = 3


def nearest_in(reading: Reading) -> list[Quote]:
    """By turns, the sentence of a likely value and a likely sentence, since the two rankings miss different ones."""
    read = unique_everseen(each.sentence for each in reading.scored if not each.veto)
    both = interleave_longest(read, (each.quote for each in reading.ranker.ranked))
    return distinct((each.tied_to(reading.question.text) for each in both), NEAREST)


def trace_of(scored: Sequence[Scored], groups: Sequence[Group]) -> list[str]:
    lines = [
        f"READ: “{each.value}” in {each.document}: "
        + (f"vetoed, as {each.veto}" if each.veto else _worded(each.probability, each.features))
        for each in scored
    ]
    return lines + [f"VALUE: “{each.best.value}”: {_worded(each.probability, each.features)}" for each in groups]


def _worded(probability: float, features: Features) -> str:
    return f"{probability:.2f} ({', '.join(f'{name} {value:.2g}' for name, value in features.items() if value)})"
