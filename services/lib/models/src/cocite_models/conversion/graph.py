"""A small builder of ONNX graphs, which stores large weights in eight bits."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from cocite_models.conversion.checkpoint import Floats

Value = str
"""The name of a tensor in the graph."""

_RUNTIME_OPERATORS = "com.microsoft"


class Graph:
    def __init__(self, *, quantize: bool) -> None:
        self._quantize = quantize
        self._inputs: list[ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self._nodes: list[NodeProto] = []

    def tokens(self, name: str) -> Value:
        """Declare an input that has one integer for each token."""
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]))
        return name

    def constant(self, values: ArrayLike, dtype: DTypeLike = np.float32) -> Value:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values, dtype=dtype), name))
        return name

    def integers(self, *values: int) -> Value:
        return self.constant(values, np.int64)

    def apply(self, operator: str, *inputs: Value, **attributes: Any) -> Value:
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def slice(self, value: Value, start: Value, stop: Value, *, axis: int) -> Value:
        return self.apply("Slice", value, start, stop, self.integers(axis))

    def lookup(self, table: Floats, indices: Value) -> Value:
        """The rows of an embedding table."""
        if not self._quantize:
            return self.apply("Gather", self.constant(table), indices)
        levels, scales = _round_rows(table, 127)
        rows = self.apply("Cast", self.apply("Gather", self.constant(levels, np.int8), indices), to=TensorProto.FLOAT)
        return self.apply("Mul", rows, self.apply("Gather", self.constant(scales), indices))

    def exact_linear(self, value: Value, weight: Floats, bias: Floats) -> Value:
        return self.apply("Add", self.apply("MatMul", value, self.constant(weight.T)), self.constant(bias))

    def linear(self, value: Value, weight: Floats, bias: Floats) -> Value:
        if not self._quantize:
            return self.exact_linear(value, weight, bias)
        # Seven bits: x86 processors without VNNI add pairs of products in sixteen bits, which eight would overflow.
        levels, scales = _round_rows(weight, 63)
        operands = (self.constant(levels.T, np.int8), self.constant(scales.ravel()), "", self.constant(bias))
        return self.apply("DynamicQuantizeMatMul", value, *operands, domain=_RUNTIME_OPERATORS)

    def finish(self, output: Value) -> ModelProto:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", self._inputs, [result], self._constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)


def _round_rows(matrix: Floats, largest: int) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers within ±`largest`, and for each row the scale that restores it."""
    peaks = np.maximum(matrix.max(axis=1, keepdims=True), -matrix.min(axis=1, keepdims=True))
    scales = np.where(peaks > 0, peaks / largest, 1).astype(np.float32)
    scaled = matrix / scales
    return np.rint(scaled, out=scaled).astype(np.int8), scales
