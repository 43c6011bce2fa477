"""A trained encoder as Hugging Face stores it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from cocite_models.sources import read_config

Floats = NDArray[np.float32]

# Each family, with the prefix that a model with a head puts before the encoder's weights.
_PREFIXES = {"bert": "bert.", "roberta": "roberta.", "xlm-roberta": "roberta.", "deberta-v2": "deberta."}


class Checkpoint:
    """Reads one tensor at a time, so that conversion never holds the whole model in float32."""

    def __init__(self, folder: Path, changes: Mapping[str, Floats] | None = None) -> None:
        """`changes` are added to the tensors of their names."""
        self._changes = changes or {}
        self.config = read_config(folder)
        self.family = str(self.config["model_type"])
        if self.family not in _PREFIXES:
            raise ValueError(f"its type is {self.family}, and only {', '.join(_PREFIXES)} can be converted")
        if self.config["hidden_act"] != "gelu":
            raise ValueError(f"its activation is {self.config['hidden_act']}, and only gelu can be converted")
        self.architecture = str(self.config["architectures"][0])
        self.width = int(self.config["hidden_size"])
        self.heads = int(self.config["num_attention_heads"])
        self.layers = int(self.config["num_hidden_layers"])
        self.epsilon = float(self.config["layer_norm_eps"])
        self._file: Any = safe_open(folder / "model.safetensors", framework="numpy")
        stored = self._file.keys()  # type: ignore[no-untyped-call]
        self._names = {name.removeprefix(_PREFIXES[self.family]): name for name in stored}
        if unknown := sorted(self._changes.keys() - self._names.keys()):
            raise ValueError(f"its adapter changes {unknown[0]}, which it does not have")

    def tensor(self, name: str) -> Floats:
        if name not in self._names:
            raise ValueError(f"it has no tensor named {name}")
        stored = np.asarray(self._file.get_tensor(self._names[name]), dtype=np.float32)
        return stored + self._changes[name] if name in self._changes else stored

    def affine(self, name: str) -> tuple[Floats, Floats]:
        """The weight and the bias of a linear layer or a layer norm."""
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
