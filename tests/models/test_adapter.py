"""The checker's adapter: what conversion makes of it, and what happens when it is not right."""

import numpy as np
import onnxruntime
import pytest
from safetensors.numpy import save_file

from cocite_models import LocalModels, ModelSettings, ModelUnavailable, catalog, local_models
from cocite_models.adapter import Adapter
from cocite_models.cache import ModelCache
from cocite_models.conversion import convert
from cocite_models.sources import AdaptedModel
from tests.models.test_conversion import reference
from tests.support.tiny_models import WIDTH, tiny_model

KIND = ("deberta-v2", "ForSequenceClassification")
QUERY = "encoder.layer.1.attention.self.query_proj"


def adapter(tmp_path, tensors, fitted_to="tiny"):
    save_file(tensors, tmp_path / "adapter.safetensors", {"model": fitted_to})
    return Adapter(tmp_path / "adapter.safetensors", "tiny")


def test_conversion_adds_the_adapter_to_the_weights(tmp_path):
    weights, chance = tiny_model(tmp_path, *KIND), np.random.default_rng(0)
    up, down, shift = (chance.normal(size=shape).astype("float32") for shape in ((WIDTH, 2), (2, WIDTH), WIDTH))
    stored = adapter(tmp_path, {f"{QUERY}.weight.up": up, f"{QUERY}.weight.down": down, "pooler.dense.bias": shift})
    convert(tmp_path, tmp_path / "model.onnx", stored.changes(), quantize=False)
    ids = np.arange(9)
    [[output]] = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"input_ids": ids[None]})
    weights[f"{QUERY}.weight"] = weights[f"{QUERY}.weight"] + up @ down
    weights["pooler.dense.bias"] = weights["pooler.dense.bias"] + shift
    np.testing.assert_allclose(output, reference(*KIND, weights, ids, ids), atol=1e-4)


def test_an_adapter_of_another_model_is_refused(tmp_path):
    tensors = {"encoder.layer.40.output.dense.bias": np.ones(WIDTH)}
    with pytest.raises(ModelUnavailable, match="was fitted to other, and not to tiny"):
        adapter(tmp_path, tensors, "other").changes()
    tiny_model(tmp_path, *KIND)
    with pytest.raises(ModelUnavailable, match=r"its adapter changes encoder\.layer\.40"):
        convert(tmp_path, tmp_path / "model.onnx", adapter(tmp_path, tensors).changes())


@pytest.mark.parametrize("content", [None, b"cut short"])
def test_an_adapter_that_is_missing_or_damaged_is_named_before_any_download(tmp_path, content):
    file = tmp_path / "adapter.safetensors"
    if content:
        file.write_bytes(content)
    cache = ModelCache(tmp_path / "cache", offline=False)
    with pytest.raises(ModelUnavailable, match=r"adapter\.safetensors cannot be read .*install cocite again"):
        AdaptedModel(catalog.ENTAILMENT, cache, Adapter(file, catalog.ENTAILMENT.name)).files()


def test_another_adapter_is_not_served_from_the_cache(tmp_path):
    standard = local_models().checker.source.files()
    other = AdaptedModel(catalog.ENTAILMENT, ModelCache(standard.folder.parent, offline=True), adapter(tmp_path, {}))
    with pytest.raises(ModelUnavailable, match="cocite models fetch"):
        other.files()


def test_the_checker_takes_silence_for_silence_where_the_plain_model_does_not():
    models, pair = local_models(), ("Mette works in Bergen.", "Joao works in Lisbon.")
    assert models.checker.judge([pair])[0].contradiction < 0.5 < models.entailment.judge([pair])[0].contradiction


def test_a_users_own_model_is_the_checker_as_it_is(tmp_path):
    tiny_model(tmp_path / "own" / "entailment", *KIND)
    models = LocalModels(ModelSettings(models_dir=tmp_path / "own", model_cache=tmp_path / "cache", offline=True))
    assert models.checker.source.files() == models.entailment.source.files()
