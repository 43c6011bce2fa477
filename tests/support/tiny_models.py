"""Encoders with random weights, small enough to make in a test, in the Hugging Face layout."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WIDTH, HEADS, LAYERS, POSITIONS, BUCKETS = 16, 2, 2, 40, 8
WORDS = ["[UNK]", "[CLS]", "[SEP]", "the", "mill", "river", "stands", "by", "a", "red", "barn", "burned"]


def tiny_model(folder, family, head, seed=0):
    """Writes the model, and gives its weights without the family's prefix."""
    random = np.random.default_rng(seed)
    weights = {}

    def table(name, rows, columns=WIDTH):
        weights[f"{name}.weight"] = random.normal(0, columns**-0.5, (rows, columns)).astype(np.float32)

    def linear(name, rows=WIDTH, columns=WIDTH):
        table(name, rows, columns)
        weights[f"{name}.bias"] = random.normal(0, 0.1, rows).astype(np.float32)

    def norm(name):
        weights[f"{name}.weight"] = random.normal(1, 0.1, WIDTH).astype(np.float32)
        weights[f"{name}.bias"] = random.normal(0, 0.1, WIDTH).astype(np.float32)

    table("embeddings.word_embeddings", len(WORDS))
    table("embeddings.position_embeddings", POSITIONS)
    table("embeddings.token_type_embeddings", 2)
    table("encoder.rel_embeddings", 2 * BUCKETS)
    norm("embeddings.LayerNorm")
    norm("encoder.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for part in ("query", "key", "value"):
            linear(f"{layer}.attention.self.{part}{'_proj' * (family == 'deberta-v2')}")
        linear(f"{layer}.attention.output.dense")
        linear(f"{layer}.intermediate.dense", 2 * WIDTH)
        linear(f"{layer}.output.dense", WIDTH, 2 * WIDTH)
        norm(f"{layer}.attention.output.LayerNorm")
        norm(f"{layer}.output.LayerNorm")
    for name, rows in [("pooler.dense", WIDTH), ("classifier.dense", WIDTH), ("qa_outputs", 2)]:
        linear(name, rows)
    linear("classifier", 3)
    linear("classifier.out_proj", 3)

    folder.mkdir(parents=True, exist_ok=True)
    prefix = "" if head == "Model" else family.removesuffix("-v2") + "."
    in_encoder = ("embeddings", "encoder")
    stored = {prefix * name.startswith(in_encoder) + name: tensor for name, tensor in weights.items()}
    save_file(stored, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(_config(family, head)))
    _tokenizer().save(str(folder / "tokenizer.json"))
    return weights


def _config(family, head):
    return {
        "model_type": family,
        "architectures": [f"Tiny{head}"],
        "hidden_act": "gelu",
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_hidden_layers": LAYERS,
        "layer_norm_eps": 1e-7,
        "max_position_embeddings": POSITIONS,
        "pad_token_id": 1,
        "position_buckets": BUCKETS,
        "share_att_key": True,
        "norm_rel_ebd": "layer_norm",
    }


def _tokenizer():
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return tokenizer
