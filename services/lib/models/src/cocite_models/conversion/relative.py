"""DeBERTa's attention to relative positions (He et al. 2021, "DeBERTa", section 3.1)."""

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from cocite_models.conversion.checkpoint import Checkpoint, Floats
from cocite_models.conversion.graph import Graph, Value


class RelativePositions:
    """The two terms that DeBERTa adds to each attention score: content to position, and position to content."""

    def __init__(self, checkpoint: Checkpoint, graph: Graph, length: Value) -> None:
        _require_third_version(checkpoint)
        self._checkpoint = checkpoint
        self._graph = graph
        self._table = normalised_table(checkpoint)
        span = int(checkpoint.config["position_buckets"])

        # A short input reaches only the middle rows of the table, so the rest are never multiplied.
        middle = graph.integers(span)
        self._first = graph.apply("Max", graph.apply("Sub", middle, length), graph.integers(0))
        self._last = graph.apply("Add", middle, length)

        rows = graph.constant(table_rows(span, int(checkpoint.config["max_position_embeddings"])), np.int16)
        for axis in (0, 1):
            rows = graph.slice(rows, graph.integers(0), length, axis=axis)
        rows = graph.apply("Sub", graph.apply("Cast", rows, to=TensorProto.INT64), self._first)
        shape = graph.apply("Concat", graph.integers(1, checkpoint.heads), length, length, axis=0)
        self._by_query = graph.apply("Expand", rows, shape)
        self._by_key = graph.apply("Expand", graph.apply("Transpose", rows), shape)

    def scores(self, layer: str, queries: Value, keys: Value, scale: float) -> Value:
        """`queries` come already multiplied by `scale`."""
        graph = self._graph
        to_position = self._term(queries, self._projected(f"{layer}.key_proj"), self._by_query)
        to_content = self._term(keys, self._projected(f"{layer}.query_proj") * np.float32(scale), self._by_key)
        return graph.apply("Add", to_position, graph.apply("Transpose", to_content, perm=(0, 1, 3, 2)))

    def _term(self, content: Value, positions: Floats, rows: Value) -> Value:
        graph = self._graph
        reachable = graph.slice(graph.constant(positions), self._first, self._last, axis=2)
        return graph.apply("GatherElements", graph.apply("MatMul", content, reachable), rows, axis=-1)

    def _projected(self, projection: str) -> Floats:
        """The table through one layer's projection, as [head, feature, row]. It does not depend on the input."""
        weight, bias = self._checkpoint.affine(projection)
        projected: Floats = self._table @ weight.T + bias
        return projected.reshape(len(projected), self._checkpoint.heads, -1).transpose(1, 2, 0)


def _require_third_version(checkpoint: Checkpoint) -> None:
    config = checkpoint.config
    older = any(config.get(option) for option in ("position_biased_input", "conv_kernel_size", "type_vocab_size"))
    if older or not config.get("share_att_key") or config.get("norm_rel_ebd") != "layer_norm":
        raise ValueError("of the DeBERTa models, only version 3 can be converted")


def normalised_table(checkpoint: Checkpoint) -> Floats:
    table = checkpoint.tensor("encoder.rel_embeddings.weight")
    gain, bias = checkpoint.affine("encoder.LayerNorm")
    deviation = np.sqrt(table.var(axis=1, keepdims=True) + checkpoint.epsilon)
    return np.asarray((table - table.mean(axis=1, keepdims=True)) / deviation * gain + bias, dtype=np.float32)


def table_rows(span: int, positions: int) -> NDArray[np.int64]:
    """The table's row for each query and key: one for each distance nearby, and logarithmic buckets beyond."""
    offsets = np.subtract.outer(np.arange(positions), np.arange(positions))
    near = span // 2
    distances = np.abs(offsets)
    growth = np.log(np.maximum(distances, near) / near) / np.log((positions - 1) / near)
    buckets = np.where(distances <= near, distances, near + np.ceil(growth * (near - 1)))
    return np.asarray(np.clip(span + np.sign(offsets) * buckets, 0, 2 * span - 1), dtype=np.int64)
