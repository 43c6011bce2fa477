"""DeBERTa in PyTorch, with a low-rank change to each linear map of its upper layers (Hu et al. 2021, "LoRA").

It mirrors `cocite_models.conversion`, which merges the change and runs the result without PyTorch.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cocite_models.conversion.checkpoint import Checkpoint, Floats
from cocite_models.conversion.relative import normalised_table, table_rows

FROZEN_LAYERS = 4
_RANK = 16
_MAPS = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


class Change(nn.Module):
    """It starts at nothing."""

    def __init__(self, outputs: int, inputs: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(_RANK, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))
        self.shift = nn.Parameter(torch.zeros(outputs))


class Adapted(nn.Module):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self._checkpoint = checkpoint
        self._affines: dict[str, tuple[Tensor, Tensor]] = {}
        self._words = torch.tensor(checkpoint.tensor("embeddings.word_embeddings.weight"))
        self._positions = torch.tensor(normalised_table(checkpoint))
        config = checkpoint.config
        self._rows = torch.tensor(table_rows(config["position_buckets"], config["max_position_embeddings"]))
        upper = [f"encoder.layer.{n}.{name}" for n in range(FROZEN_LAYERS, checkpoint.layers) for name in _MAPS]
        self._changes = {name: Change(*self._affine(name)[0].shape) for name in [*upper, "pooler.dense", "classifier"]}
        self.changes = nn.ModuleList(self._changes.values())

    @torch.no_grad()
    def lower(self, tokens: Sequence[Sequence[int]]) -> list[Tensor]:
        """Each input's states after the frozen layers, which no training changes."""
        states, padding = _padded([self._words[list(ids)] for ids in tokens])
        states = self._norm("embeddings.LayerNorm", states)
        for number in range(FROZEN_LAYERS):
            states = self._layer(number, states, padding)
        return [each[: len(ids)].half() for each, ids in zip(states, tokens, strict=True)]

    def forward(self, lower: Sequence[Tensor]) -> Tensor:
        states, padding = _padded([each.float() for each in lower])
        for number in range(FROZEN_LAYERS, self._checkpoint.layers):
            states = self._layer(number, states, padding)
        return self._linear("classifier", functional.gelu(self._linear("pooler.dense", states[:, 0])))

    def tensors(self, sharpness: float, offsets: Tensor) -> dict[str, Floats]:
        """The adapter. The classifier's change is given in full, so that it can also scale and offset the logits."""
        parts = {name: (each.up, each.down, each.shift) for name, each in self._changes.items()}
        (weight, bias), (up, down, shift) = self._affine("classifier"), parts["classifier"]
        parts["classifier"] = (
            torch.eye(len(bias)),
            sharpness * (weight + up @ down) - weight,
            sharpness * (bias + shift) + offsets - bias,
        )
        return {
            f"{name}.{role}": tensor.detach().numpy().astype(np.float16)
            for name, tensors in parts.items()
            for role, tensor in zip(("weight.up", "weight.down", "bias"), tensors, strict=True)
        }

    def _layer(self, number: int, states: Tensor, padding: Tensor) -> Tensor:
        layer = f"encoder.layer.{number}"
        attended = self._attention(f"{layer}.attention.self", states, padding)
        if number == self._checkpoint.layers - 1:
            attended, states = attended[:, :1], states[:, :1]
        states = self._add_and_norm(f"{layer}.attention.output", attended, states)
        widened = functional.gelu(self._linear(f"{layer}.intermediate.dense", states))
        return self._add_and_norm(f"{layer}.output", widened, states)

    def _attention(self, name: str, states: Tensor, padding: Tensor) -> Tensor:
        def by_head(projection: str, inputs: Tensor) -> Tensor:
            return self._linear(f"{name}.{projection}_proj", inputs).unflatten(-1, (heads, -1)).transpose(-2, -3)

        heads, length = self._checkpoint.heads, states.shape[1]
        scale = (3 * self._checkpoint.width / heads) ** -0.5
        rows = self._rows[:length, :length]
        reached = self._positions[int(rows.min()) : int(rows.max()) + 1]
        rows = (rows - rows.min()).expand(len(states), heads, -1, -1)
        queries, keys = by_head("query", states) * scale, by_head("key", states)
        to_position = (queries @ by_head("key", reached).mT).gather(-1, rows)
        to_content = (keys @ (by_head("query", reached) * scale).mT).gather(-1, rows.mT)
        weights = (queries @ keys.mT + to_position + to_content.mT + padding).softmax(-1)
        return (weights @ by_head("value", states)).transpose(1, 2).flatten(2)

    def _add_and_norm(self, name: str, update: Tensor, residual: Tensor) -> Tensor:
        return self._norm(f"{name}.LayerNorm", self._linear(f"{name}.dense", update) + residual)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        return functional.layer_norm(states, states.shape[-1:], *self._affine(name), eps=self._checkpoint.epsilon)

    def _linear(self, name: str, inputs: Tensor) -> Tensor:
        outputs = functional.linear(inputs, *self._affine(name))
        if change := self._changes.get(name):
            return outputs + functional.linear(functional.linear(inputs, change.down), change.up, change.shift)
        return outputs

    def _affine(self, name: str) -> tuple[Tensor, Tensor]:
        if name not in self._affines:
            weight, bias = self._checkpoint.affine(name)
            self._affines[name] = torch.tensor(weight), torch.tensor(bias)
        return self._affines[name]


def _padded(inputs: list[Tensor]) -> tuple[Tensor, Tensor]:
    """One batch, and what to add to the attention scores so that padding gets none."""
    states = nn.utils.rnn.pad_sequence(inputs, batch_first=True)
    is_padding = torch.arange(states.shape[1]) >= torch.tensor([[len(each)] for each in inputs])
    return states, is_padding[:, None, None, :] * -1e9
