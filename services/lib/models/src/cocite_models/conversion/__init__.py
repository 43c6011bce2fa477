"""Turns a Hugging Face encoder's safetensors into an int8 ONNX graph, without PyTorch."""

from pathlib import Path

from safetensors import SafetensorError

from cocite_models.conversion.checkpoint import Checkpoint
from cocite_models.conversion.encoder import build_model
from cocite_models.conversion.graph import Graph
from cocite_models.errors import ModelUnavailable

__all__ = ["convert"]


def convert(folder: Path, destination: Path, *, quantize: bool = True) -> None:
    """Write the model in `folder` as a graph that takes one unpadded sequence of tokens."""
    try:
        model = build_model(Checkpoint(folder), Graph(quantize=quantize))
    except (KeyError, SafetensorError, TypeError, ValueError) as error:
        cause = f"its config.json lacks {error}" if isinstance(error, KeyError) else error
        raise ModelUnavailable(f"cannot convert the model in {folder}: {cause}; supply it as model.onnx") from error
    destination.write_bytes(model.SerializeToString())
