"""Whisper's weights as CTranslate2 takes them. Its own converter needs PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

from ctranslate2.converters.utils import fuse_linear
from ctranslate2.specs import WhisperSpec
from ctranslate2.specs.common_spec import LinearSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

FILES = ["config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json", "model.safetensors"]


def convert_whisper(source: Path, target: Path) -> None:
    """From a folder in the Hugging Face layout, to int8."""
    config, generation = (json.loads((source / name).read_text(encoding="utf-8")) for name in FILES[:2])
    weights = load_file(source / "model.safetensors")

    def fill(spec: Any, name: str, weight: str = "weight", bias: str = "bias") -> Any:
        setattr(spec, weight, weights[f"model.{name}.weight"])
        if f"model.{name}.bias" in weights:
            setattr(spec, bias, weights[f"model.{name}.bias"])
        return spec

    def attention(spec: Any, name: str, *fused: str) -> None:
        for linear, group in zip(spec.linear, fused, strict=False):
            fuse_linear(linear, [fill(LinearSpec(), f"{name}.{each}_proj") for each in group])
        fill(spec.linear[-1], f"{name}.out_proj")
        fill(spec.layer_norm, f"{name}_layer_norm", "gamma", "beta")

    sizes = (config[f"{half}_{size}"] for half in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    model = WhisperSpec(*sizes)
    for half, spec in (("encoder", model.encoder), ("decoder", model.decoder)):
        fill(spec.position_encodings, f"{half}.embed_positions", "encodings")
        fill(spec.layer_norm, f"{half}.layer_norm", "gamma", "beta")
        for number, layer in enumerate(spec.layer):
            name = f"{half}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if half == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
            fill(layer.ffn.linear_0, f"{name}.fc1")
            fill(layer.ffn.linear_1, f"{name}.fc2")
            fill(layer.ffn.layer_norm, f"{name}.final_layer_norm", "gamma", "beta")
    fill(model.encoder.conv1, "encoder.conv1")
    fill(model.encoder.conv2, "encoder.conv2")
    fill(model.decoder.embeddings, "decoder.embed_tokens")
    fill(model.decoder.projection, "decoder.embed_tokens")

    vocabulary = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    times = (f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(vocabulary)))
    model.register_vocabulary([*sorted(vocabulary, key=vocabulary.__getitem__), *times])
    model.config.suppress_ids = generation["suppress_tokens"]
    model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    model.config.lang_ids = sorted(generation["lang_to_id"].values())
    model.config.alignment_heads = generation["alignment_heads"]
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    for name in ("preprocessor_config.json", "tokenizer.json"):
        shutil.copyfile(source / name, target / name)
