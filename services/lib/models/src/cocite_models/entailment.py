"""Whether one text follows from another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cocite_models.errors import ModelUnavailable
from cocite_models.loading import LocalModel


@dataclass(frozen=True)
class Inference:
    """Three probabilities that sum to one.

    Without the checker's adapter, the model also gives `contradiction` to statements about different things.
    """

    entailment: float
    neutral: float
    contradiction: float


class Entailment(LocalModel):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """For each (premise, hypothesis), how the hypothesis stands to the premise. The longer text is cut to fit."""
        if not pairs:
            return []
        network = self._network.get()
        columns = {str(label).lower(): int(column) for column, label in network.config.get("id2label", {}).items()}
        if "entailment" not in columns:
            raise ModelUnavailable(f"{network.folder / 'config.json'} has no label named entailment in id2label")
        outputs = network.run([network.tokenizer.encode(premise, hypothesis) for premise, hypothesis in pairs])
        return [_inference(logits.tolist(), columns) for logits in outputs]


def _inference(logits: list[float], columns: dict[str, int]) -> Inference:
    weights = [math.exp(logit - max(logits)) for logit in logits]
    shares = {label: weights[column] / sum(weights) for label, column in columns.items()}
    entailment, contradiction = shares["entailment"], shares.get("contradiction", 0.0)
    return Inference(entailment, max(0.0, 1 - entailment - contradiction), contradiction)
