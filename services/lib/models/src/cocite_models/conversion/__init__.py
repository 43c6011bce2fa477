"""Turns a Hugging Face encoder's safetensors into an int8 ONNX graph, without PyTorch."""

from collections.abc import Mapping
from pathlib import Path

import onnx
from onnx.external_data_helper import set_external_data
from safetensors import SafetensorError

from cocite_models.conversion.checkpoint import Checkpoint, Floats
from cocite_models.conversion.encoder import build_model
from cocite_models.conversion.graph import Graph
from cocite_models.errors import ModelUnavailable

__all__ = ["convert"]

_LARGEST_KEPT_IN_THE_GRAPH = 1024  # Bytes. Shapes and axes must stay, since the runtime plans by them.


def convert(
    folder: Path, destination: Path, changes: Mapping[str, Floats] | None = None, *, quantize: bool = True
) -> None:
    """Write the model in `folder`, with any `changes`, as a graph that takes one unpadded sequence of tokens."""
    try:
        model = build_model(Checkpoint(folder, changes), Graph(quantize=quantize))
    except (KeyError, SafetensorError, TypeError, ValueError) as error:
        cause = f"its config.json lacks {error}" if isinstance(error, KeyError) else error
        raise ModelUnavailable(f"cannot convert the model in {folder}: {cause}; supply it as model.onnx") from error
    # In a file of their own the weights are mapped, not parsed and copied: half the time to load, and less memory.
    weights = destination.with_suffix(".weights")
    weights.write_bytes(b"")  # The library appends, and would make a new file for its owner's eyes alone.
    # Its own `save_as_external_data` fails if the working directory has a file of that name.
    for tensor in model.graph.initializer:
        if tensor.ByteSize() > _LARGEST_KEPT_IN_THE_GRAPH:
            set_external_data(tensor, weights.name)
    onnx.save(model, destination)
