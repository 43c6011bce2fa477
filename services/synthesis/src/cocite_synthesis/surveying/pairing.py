"""How likely two values, in different documents, are to be of the same thing. The values themselves play no part.

`python -m training.pairing` fits the weights.
"""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cocite_models import LocalModels
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.scoring.scorer import Features, Logistic, logit_of
from cocite_synthesis.surveying.slots import Slot

WEIGHTS = Path(__file__).with_name("pairing.json")
LEAST_OVERLAP = 0.1

_NEAR = 3
_WIDEST_MARGIN = 30.0
_MOST_HOLDERS = 200  # A word near more values than this tells nothing, and would make the work quadratic.


@dataclass(frozen=True, slots=True)
class Pair:
    one: Slot
    other: Slot
    overlap: float
    """The cosine of the words around them."""


def paired(ones: Sequence[Slot], others: Sequence[Slot], sentences: Sequence[Quote]) -> list[Pair]:
    """Values of one dimension that share a word nearby, the closest first. Words common in `sentences` count less."""
    holders = Counter(term for sentence in sentences for term in content_terms(sentence.text))

    def weights(slot: Slot) -> Iterable[tuple[int, float]]:
        own = {term: near * math.log(1 + len(sentences) / max(holders[term], 2)) for term, near in slot.context.items()}
        norm = math.hypot(*own.values())
        return ((term, weight / norm) for term, weight in own.items())

    postings = defaultdict(list)
    for other in others:
        for term, weight in weights(other):
            postings[other.dimension, term].append((other, weight))
    cosines = defaultdict[tuple[Slot, Slot], float](float)
    for one in ones:
        for term, weight in weights(one):
            holding = postings[one.dimension, term]
            for other, theirs in holding if len(holding) <= _MOST_HOLDERS else ():
                cosines[one, other] += weight * theirs
    return sorted((Pair(*slots, cosine) for slots, cosine in cosines.items()), key=lambda pair: -pair.overlap)


def sameness(pair: Pair, models: LocalModels) -> float:
    """In logits."""
    return _model().logit(features(pair, models))


def features(pair: Pair, models: LocalModels) -> Features:
    """Each is the same either way round. The models are asked of each sentence in the other's words."""
    one, other = pair.one, pair.other
    ways = ((one, other), (other, one))
    (before, after), (their_before, their_after) = one.neighbours, other.neighbours
    vectors = models.embedder.embed([_near_words(one), _near_words(other)])
    scans = models.reader.scan([(asker.question, holder.sentence.text) for asker, holder in ways])
    margins = [scan.best(holder.start, holder.end).margin for scan, (_, holder) in zip(scans, ways, strict=True)]
    lag = sum(scan.best().margin for scan in scans) - sum(margins)
    swapped = models.entailment.judge(
        [(holder.sentence.text, f"{asker.filled(holder.written)}.") for asker, holder in ways]
    )
    return {
        "overlap": math.log(pair.overlap),
        "same word before": float(one.word_before == other.word_before),
        "same term before": float(bool(before) and before[:1] == their_before[:1]),
        "same term after": float(bool(after) and after[:1] == their_after[:1]),
        "likeness of near words": float(vectors[0] @ vectors[1]),
        "reader's margin": max(*margins, -_WIDEST_MARGIN) / 10,
        "reader's lag": math.log1p(min(2 * _WIDEST_MARGIN, max(lag, 0))),
        "contradiction": max(logit_of(each.contradiction) for each in swapped) / 5,
    }


def _near_words(slot: Slot) -> str:
    before, after = slot.clause
    return " ".join([*before.split()[-_NEAR:], *after.split()[:_NEAR]])


@cache
def _model() -> Logistic:
    return Logistic(json.loads(WEIGHTS.read_bytes()))
