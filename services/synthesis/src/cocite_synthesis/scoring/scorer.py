"""The fitted scorer: three logistic regressions, whose weights `make fit` writes to `weights.json`."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cocite_models import LocalModels, ModelUnavailable
from cocite_models.sources import OwnModel

Features = Mapping[str, float]

WEIGHTS = Path(__file__).with_name("weights.json")
PARTS = ("sentence", "reading", "answer")
BIAS = "bias"


@dataclass(frozen=True, slots=True)
class Logistic:
    weights: Mapping[str, float]

    def logit(self, features: Features) -> float:
        """A feature that is left out counts as 0."""
        try:
            return self.weights[BIAS] + math.fsum(self.weights[name] * value for name, value in features.items())
        except KeyError as error:
            raise ModelUnavailable(_unusable(WEIGHTS, f"it has no weight for {error}")) from error

    def probability(self, features: Features) -> float:
        return sigmoid(self.logit(features))


@dataclass(frozen=True, slots=True)
class Scorer:
    sentence: Logistic
    """That a sentence holds the answer."""
    reading: Logistic
    """That a sentence gives a proposed value in answer to the question."""
    answer: Logistic
    """That a value is right, given all its readings and those of its rivals."""


def load_scorer(models: LocalModels, path: Path = WEIGHTS) -> Scorer:
    """A user's own model runs with the standard one's weights, which `COCITE_ANSWER_MARGIN` can then shift."""
    try:
        fitted = json.loads(path.read_text(encoding="utf-8"))
        scorer = Scorer(*(Logistic(fitted[part]) for part in PARTS))
        fitted_for = {role: fitted["models"][role] for role in ("reader", "reranker")}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelUnavailable(_unusable(path, repr(error))) from error
    for role, name in fitted_for.items():
        model = getattr(models, role)
        if model.name != name and not isinstance(model.source, OwnModel):
            raise ModelUnavailable(_unusable(path, f"it was fitted for {name}, and the {role} is {model.name}"))
    return scorer


def sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def logit_of(probability: float) -> float:
    """Within about 7 of 0: the models' surest verdicts are no better than their sure ones."""
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))


def _unusable(path: Path, cause: str) -> str:
    return f"cannot use the scorer in {path}: {cause}; install cocite again, or run `make fit`"
