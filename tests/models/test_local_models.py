"""The standard models, and a user's own."""

import subprocess
import sys

import numpy as np
import pytest

from cocite_models import LocalModels, ModelSettings, ModelUnavailable, fetch_all, local_models
from cocite_models.conversion import convert
from tests.support.tiny_models import WIDTH, tiny_model

TEXTS = ["The mill stands by the river.", "A watermill was built on the bank of a stream.", "Tax is due in May. " * 20]


@pytest.fixture
def models():
    return local_models()


def test_texts_that_mean_the_same_have_the_nearest_vectors(models):
    vectors = models.embedder.embed(TEXTS)
    assert vectors.shape == (3, models.embedder.dimensions)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > 0.5 > 0.2 > vectors[0] @ vectors[2]


def test_no_result_depends_on_its_batch(models):
    np.testing.assert_array_equal(models.embedder.embed(TEXTS), [models.embedder.embed([text])[0] for text in TEXTS])
    question = "Where is the mill?"
    assert models.reranker.score(question, TEXTS) == [models.reranker.score(question, [text])[0] for text in TEXTS]
    assert models.reader.read(question, TEXTS) == [models.reader.read(question, [text])[0] for text in TEXTS]
    pairs = [(text, TEXTS[0]) for text in TEXTS]
    assert models.entailment.judge(pairs) == [models.entailment.judge([pair])[0] for pair in pairs]


def test_the_reranker_puts_the_answer_first(models):
    answer, _, unrelated = models.reranker.score("Where does the mill stand?", TEXTS)
    assert answer > 0 > unrelated


def test_entailment_tells_the_three_relations_apart(models):
    hypotheses = ["A woman bought a boat.", "Nobody bought a boat.", "The woman is a doctor."]
    follows, clashes, unknown = models.entailment.judge([("A woman bought a red boat.", each) for each in hypotheses])
    assert min(follows.entailment, clashes.contradiction, unknown.neutral) > 0.9


def test_the_reader_gives_offsets_in_code_points_far_into_a_long_passage(models):
    passage = "🌧 It rained in Malmö. " * 70 + "The mill was built by Åsa Lindqvist in 1871."
    found, absent, empty = models.reader.read("Who built the mill?", [passage, TEXTS[2], " "])
    assert passage[found.start : found.end] == found.text == "Åsa Lindqvist"
    assert found.margin > 0 > absent.margin > empty.margin


def test_the_parser_has_its_name_tagger_only_on_request(models):
    assert [token.lemma_ for token in models.parser()("She bought mills")] == ["she", "buy", "mill"]
    assert "ner" not in models.parser().pipe_names
    assert "ner" in models.parser(names=True).pipe_names


def test_an_embedder_knows_its_languages_without_being_fetched(tmp_path):
    english = LocalModels(ModelSettings(model_cache=tmp_path)).embedder
    multilingual = LocalModels(ModelSettings(model_cache=tmp_path, embedding_model="multilingual")).embedder
    assert [english.covers(code) for code in ("en-GB", "ar")] == [True, False]
    assert [multilingual.covers(code) for code in ("pt-BR", "ar", "sw")] == [True, True, False]
    assert english.name != multilingual.name
    assert not any(tmp_path.iterdir())


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, cocite_models; cocite_models.local_models().embedder.name; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "onnxruntime", "spacy", "huggingface_hub", "tokenizers"} & set(loaded)


def test_running_a_model_leaves_no_device_id_or_usage_reports(models, tmp_path):
    models.embedder.embed(TEXTS)  # Fills the cache.
    # Only these: ONNX Runtime is also silent where it finds the variables of a build server.
    environment = {"HOME": str(tmp_path), "COCITE_MODEL_CACHE": str(ModelSettings().model_cache)}
    code = "import cocite_models; cocite_models.local_models().embedder.embed(['A mill.'])"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert list(tmp_path.rglob("*")) == []


def test_services_that_agree_on_the_settings_share_the_models():
    assert local_models(ModelSettings()) is local_models()
    assert local_models(ModelSettings(embedding_model="multilingual")) is not local_models()


def test_offline_every_missing_model_is_named_with_what_to_do(tmp_path):
    with pytest.raises(ModelUnavailable, match=r"embedder: .*cocite models fetch.*reader: .*roberta"):
        fetch_all(ModelSettings(model_cache=tmp_path, offline=True))


def own_models(tmp_path, **settings):
    folders = {"models_dir": tmp_path / "own", "model_cache": tmp_path / "cache"}
    return LocalModels(ModelSettings(offline=True, **folders, **settings))


def test_a_users_own_model_takes_the_place_of_the_standard_one(tmp_path):
    folder = tmp_path / "own" / "embedder"
    tiny_model(folder, "bert", "Model")
    embedder = own_models(tmp_path, embedding_languages="sw,fi").embedder
    vectors = embedder.embed(["the red barn " * 100])
    assert vectors.shape == (1, WIDTH)
    assert embedder.covers("sw")
    assert not embedder.covers("en")

    convert(folder, folder / "model.onnx")
    (folder / "model.safetensors").unlink()
    np.testing.assert_array_equal(own_models(tmp_path).embedder.embed(["the red barn " * 100]), vectors)


def test_an_own_model_is_named_by_its_weights_so_that_an_index_notices_a_change(tmp_path):
    names = []
    for seed in (1, 2, 1):
        tiny_model(tmp_path / "own" / "embedder", "bert", "Model", seed)
        names.append(own_models(tmp_path).embedder.name)
    assert names[0] == names[2] != names[1]


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [("tokenizer.json", None, "must hold"), ("model.onnx", "junk", "cannot load"), ("config.json", "{", "cannot read")],
)
def test_a_broken_own_model_is_named(tmp_path, file, content, cause):
    folder = tmp_path / "own" / "reranker"
    tiny_model(folder, "bert", "ForSequenceClassification")
    (folder / file).write_text(content) if content else (folder / file).unlink()
    with pytest.raises(ModelUnavailable, match=f"{cause}.*reranker|reranker.*{cause}"):
        own_models(tmp_path).reranker.score("the mill", ["a barn"])


def test_a_classifier_of_something_else_is_not_taken_for_entailment(tmp_path):
    tiny_model(tmp_path / "own" / "entailment", "bert", "ForSequenceClassification")
    with pytest.raises(ModelUnavailable, match="no label named entailment"):
        own_models(tmp_path).entailment.judge([("the mill", "a barn")])


def test_a_users_own_parser_is_used_before_any_other(tmp_path):
    import spacy

    (tmp_path / "own" / "parser").mkdir(parents=True)
    with pytest.raises(ModelUnavailable, match="holds no spaCy pipeline"):
        own_models(tmp_path).parser()
    spacy.blank("en").to_disk(tmp_path / "own" / "parser")
    assert own_models(tmp_path).parser().pipe_names == []
