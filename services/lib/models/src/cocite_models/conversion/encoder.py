"""The transformer encoder that BERT, RoBERTa and DeBERTa share, and the heads that sit on it.

The graph takes one sequence at a time, so it needs neither padding nor an attention mask.
"""

import numpy as np
from onnx import ModelProto

from cocite_models.conversion.checkpoint import Checkpoint
from cocite_models.conversion.graph import Graph, Value
from cocite_models.conversion.relative import RelativePositions


def build_model(checkpoint: Checkpoint, graph: Graph) -> ModelProto:
    encoder = _Encoder(checkpoint, graph)
    classifies = checkpoint.architecture.endswith("ForSequenceClassification")
    states = encoder.embeddings()
    for number in range(checkpoint.layers):
        layer = f"encoder.layer.{number}"
        attended = encoder.attention(f"{layer}.attention.self", states)
        if classifies and number == checkpoint.layers - 1:
            # A classifier reads the first token alone, so most of the last layer's work can be left out.
            attended, states = encoder.first_token(attended), encoder.first_token(states)
        states = encoder.add_and_norm(f"{layer}.attention.output", attended, states)
        widened = graph.apply("Gelu", graph.linear(states, *checkpoint.affine(f"{layer}.intermediate.dense")))
        states = encoder.add_and_norm(f"{layer}.output", widened, states)

    if classifies:
        return graph.finish(encoder.class_scores(states))
    if checkpoint.architecture.endswith("ForQuestionAnswering"):
        return graph.finish(graph.exact_linear(states, *checkpoint.affine("qa_outputs")))
    return graph.finish(states)


class _Encoder:
    def __init__(self, checkpoint: Checkpoint, graph: Graph) -> None:
        self._checkpoint = checkpoint
        self._graph = graph
        self._ids = graph.tokens("input_ids")
        self._length = graph.apply("Shape", self._ids, start=1)
        is_deberta = checkpoint.family == "deberta-v2"
        self._relative = RelativePositions(checkpoint, graph, self._length) if is_deberta else None

    def embeddings(self) -> Value:
        checkpoint, graph = self._checkpoint, self._graph
        states = graph.lookup(checkpoint.tensor("embeddings.word_embeddings.weight"), self._ids)
        if self._relative is None:
            positions = checkpoint.tensor("embeddings.position_embeddings.weight")
            segments = checkpoint.tensor("embeddings.token_type_embeddings.weight")
            if checkpoint.family == "bert":
                segment = graph.apply("Gather", graph.constant(segments), graph.tokens("token_type_ids"))
                states = graph.apply("Add", states, segment)
            else:
                # RoBERTa has one segment, and numbers its positions from after the padding token's id.
                positions = positions[checkpoint.config["pad_token_id"] + 1 :] + segments[0]
            used = graph.slice(graph.constant(positions), graph.integers(0), self._length, axis=0)
            states = graph.apply("Add", states, used)
        return self._norm("embeddings.LayerNorm", states)

    def attention(self, name: str, states: Value) -> Value:
        checkpoint, graph = self._checkpoint, self._graph
        suffix, terms = ("_proj", 3) if self._relative else ("", 1)
        scale = (terms * checkpoint.width / checkpoint.heads) ** -0.5

        def by_head(projection: str, factor: float = 1.0) -> Value:
            weight, bias = (part * np.float32(factor) for part in checkpoint.affine(f"{name}.{projection}{suffix}"))
            split = graph.apply(
                "Reshape", graph.linear(states, weight, bias), graph.integers(1, 0, checkpoint.heads, -1)
            )
            return graph.apply("Transpose", split, perm=(0, 2, 1, 3))

        queries, keys, values = by_head("query", scale), by_head("key"), by_head("value")
        scores = graph.apply("MatMul", queries, graph.apply("Transpose", keys, perm=(0, 1, 3, 2)))
        if self._relative:
            scores = graph.apply("Add", scores, self._relative.scores(name, queries, keys, scale))
        mixed = graph.apply("MatMul", graph.apply("Softmax", scores, axis=-1), values)
        by_token = graph.apply("Transpose", mixed, perm=(0, 2, 1, 3))
        return graph.apply("Reshape", by_token, graph.integers(1, -1, checkpoint.width))

    def add_and_norm(self, name: str, update: Value, residual: Value) -> Value:
        projected = self._graph.linear(update, *self._checkpoint.affine(f"{name}.dense"))
        return self._norm(f"{name}.LayerNorm", self._graph.apply("Add", projected, residual))

    def first_token(self, states: Value) -> Value:
        return self._graph.slice(states, self._graph.integers(0), self._graph.integers(1), axis=1)

    def class_scores(self, first_token: Value) -> Value:
        checkpoint, graph = self._checkpoint, self._graph
        is_roberta = checkpoint.family.endswith("roberta")
        pooler, classifier = (
            ("classifier.dense", "classifier.out_proj") if is_roberta else ("pooler.dense", "classifier")
        )
        pooled = graph.exact_linear(graph.apply("Flatten", first_token), *checkpoint.affine(pooler))
        activated = graph.apply("Gelu" if self._relative else "Tanh", pooled)
        return graph.exact_linear(activated, *checkpoint.affine(classifier))

    def _norm(self, name: str, states: Value) -> Value:
        gain, bias = map(self._graph.constant, self._checkpoint.affine(name))
        return self._graph.apply("LayerNormalization", states, gain, bias, epsilon=self._checkpoint.epsilon)
