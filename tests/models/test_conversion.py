"""The converter against a slow, obvious NumPy encoder, on small random models of every family."""

import json
import math

import numpy as np
import onnxruntime
import pytest

from cocite_models import ModelUnavailable
from cocite_models.conversion import convert
from tests.support.tiny_models import BUCKETS, HEADS, LAYERS, POSITIONS, WIDTH, tiny_model


def gelu(x):
    return x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2


def bucket(distance):
    near = BUCKETS // 2
    if abs(distance) > near:
        growth = math.log(abs(distance) / near) / math.log((POSITIONS - 1) / near)
        distance = int(math.copysign(near + math.ceil(growth * (near - 1)), distance))
    return min(max(distance + BUCKETS, 0), 2 * BUCKETS - 1)


def reference(family, head, weights, ids, segments):
    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        centred = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-7)
        return centred * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    relative = family == "deberta-v2"
    x = weights["embeddings.word_embeddings.weight"][ids]
    if not relative:
        first = 2 if family == "roberta" else 0
        x = x + weights["embeddings.position_embeddings.weight"][first : first + len(ids)]
        x = x + weights["embeddings.token_type_embeddings.weight"][segments if family == "bert" else 0]
    x = norm(x, "embeddings.LayerNorm")
    size = WIDTH // HEADS
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        names = [f"{layer}.attention.self.{part}{'_proj' * relative}" for part in ("query", "key", "value")]
        mixed = np.zeros_like(x)
        for columns in (slice(start, start + size) for start in range(0, WIDTH, size)):
            q, k, v = (linear(x, name)[:, columns] for name in names)
            scores = q @ k.T
            if relative:
                table = norm(weights["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
                as_query, as_key = (linear(table, name)[:, columns] for name in names[:2])
                for i, j in np.ndindex(scores.shape):
                    scores[i, j] += q[i] @ as_key[bucket(i - j)] + k[j] @ as_query[bucket(i - j)]
            attention = np.exp(scores / math.sqrt(size * (3 if relative else 1)))
            mixed[:, columns] = attention / attention.sum(1, keepdims=True) @ v
        x = norm(x + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output.LayerNorm")
        widened = gelu(linear(x, f"{layer}.intermediate.dense"))
        x = norm(x + linear(widened, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
    if head == "ForQuestionAnswering":
        return linear(x, "qa_outputs")
    if head == "ForSequenceClassification" and family == "roberta":
        return linear(np.tanh(linear(x[0], "classifier.dense")), "classifier.out_proj")
    if head == "ForSequenceClassification":
        return linear((gelu if relative else np.tanh)(linear(x[0], "pooler.dense")), "classifier")
    return x


@pytest.mark.parametrize("family", ["bert", "roberta", "deberta-v2"])
@pytest.mark.parametrize("head", ["Model", "ForSequenceClassification", "ForQuestionAnswering"])
@pytest.mark.parametrize(("quantize", "tolerance"), [(False, 1e-4), (True, 0.15)])
def test_a_converted_model_computes_what_the_weights_mean(tmp_path, family, head, quantize, tolerance):
    weights = tiny_model(tmp_path, family, head)
    convert(tmp_path, tmp_path / "model.onnx", quantize=quantize)
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    for length in (1, 5, 30):
        ids = np.random.default_rng(length).integers(0, 12, length)
        inputs = {"input_ids": ids, "token_type_ids": ids % 2}
        [[output]] = session.run(None, {each.name: inputs[each.name][None] for each in session.get_inputs()})
        np.testing.assert_allclose(output, reference(family, head, weights, ids, ids % 2), atol=tolerance)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"model_type": "t5"}, "its type is t5"), ({"hidden_act": "relu"}, "relu"), ({"num_hidden_layers": 3}, "layer.2")],
)
def test_a_model_that_cannot_be_converted_is_refused_with_the_cause(tmp_path, change, cause):
    tiny_model(tmp_path, "bert", "Model")
    config = tmp_path / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(ModelUnavailable, match=cause):
        convert(tmp_path, tmp_path / "model.onnx")
    assert not (tmp_path / "model.onnx").exists()


def test_whoever_may_read_a_converted_graph_may_read_its_weights(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiny_model(tmp_path, "bert", "Model")
    convert(tmp_path, tmp_path / "model.onnx", quantize=False)
    graph, weights = ((tmp_path / name).stat() for name in ("model.onnx", "model.weights"))
    assert weights.st_size > 0
    assert weights.st_mode == graph.st_mode


def test_weights_cut_short_are_refused(tmp_path):
    tiny_model(tmp_path, "bert", "Model")
    weights = tmp_path / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(ModelUnavailable, match="cannot convert"):
        convert(tmp_path, tmp_path / "model.onnx")
