"""An embedder is used as its makers say, and the standard models are credited."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from cocite_models import LocalModels, ModelSettings, ModelUnavailable
from cocite_models.catalog import MULTILINGUAL_EMBEDDER
from cocite_models.recipes import Recipe, recipe_in
from tests.support.tiny_models import tiny_model


def embedder_with(root, files):
    tiny_model(root / "embedder", "bert", "Model")
    for name, content in files.items():
        (root / "embedder" / name).parent.mkdir(exist_ok=True)
        (root / "embedder" / name).write_text(json.dumps(content))
    return LocalModels(ModelSettings(offline=True, models_dir=root, model_cache=root / "cache")).embedder


def test_both_spellings_of_the_pooling_are_followed(tmp_path):
    configs = {"plain": {}, "new": {"pooling_mode": "cls"}, "old": {"pooling_mode_cls_token": True}}
    plain, new, old = (embedder_with(tmp_path / k, {"1_Pooling/config.json": v}) for k, v in configs.items())
    np.testing.assert_array_equal(new.embed(["the mill"]), old.embed(["the mill"]))
    assert not np.allclose(new.embed(["the mill"]), plain.embed(["the mill"]))
    assert new.name == old.name != plain.name
    with pytest.raises(ModelUnavailable, match="pools by weightedmean"):
        embedder_with(tmp_path / "odd", {"1_Pooling/config.json": {"pooling_mode": "weightedmean"}}).embed(["a"])


def test_queries_and_passages_get_their_prefixes_and_are_cut_at_the_trained_length(tmp_path):
    files = {
        "config_sentence_transformers.json": {"prompts": {"query": "red ", "document": "river "}},
        "sentence_bert_config.json": {"max_seq_length": 5},
    }
    own, plain = embedder_with(tmp_path / "own", files), embedder_with(tmp_path / "plain", {})
    np.testing.assert_array_equal(own.embed(["the barn burned"]), plain.embed(["red the barn"]))
    np.testing.assert_array_equal(own.embed(["the barn"], as_passages=True), plain.embed(["river the barn"]))


def test_prefixes_that_only_the_model_card_states_are_used(tmp_path):
    (tmp_path / "README.md").write_text('Begin each text with "query: " or else "passage: ".')
    assert recipe_in(tmp_path) == Recipe("mean", "query: ", "passage: ")


def test_vectors_that_were_made_from_longer_texts_are_made_again():
    embedder = LocalModels(ModelSettings(embedding_model="multilingual", offline=True)).embedder
    assert embedder.source.max_tokens == 128
    assert embedder.name != MULTILINGUAL_EMBEDDER.name


def test_the_hubs_client_reports_nothing():
    code = "import cocite_models, huggingface_hub.constants as c; print(c.HF_HUB_DISABLE_TELEMETRY)"
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name and "TRACK" not in name}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip() == "True"


def test_a_notice_credits_the_models_that_were_fetched(tmp_path):
    subprocess.run([sys.executable, "-m", "cocite_models", "reader", "parser", "--notice", tmp_path / "N"], check=True)
    notice = (tmp_path / "N").read_text()
    assert all(part in notice for part in ("by deepset", "creativecommons.org/licenses/by/4.0", "8 bits", "Explosion"))
    assert "MiniLM" not in notice
