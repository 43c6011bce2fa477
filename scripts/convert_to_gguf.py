"""Fetches SmolLM2-135M-Instruct (Apache-2.0) and writes it in llama.cpp's format, without PyTorch.

Usage: convert_to_gguf.py OUTPUT
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import deserialize

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"


def fetch(name: str, folder: str) -> bytes:
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder)).read_bytes()


def describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])


def describe_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any], chat_template: str) -> None:
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    control = {token["id"] for token in tokenizer["added_tokens"]}
    ids = range(len(by_id))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[number] for number in ids])
    writer.add_token_types([gguf.TokenType.CONTROL if number in control else gguf.TokenType.NORMAL for number in ids])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat_template)


def interleaved(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Transformers rotates a head's first half against its second, and llama.cpp each row against its neighbour."""
    rows = np.arange(len(weight)).reshape(heads, 2, -1)
    return weight[rows.transpose(0, 2, 1).ravel()]


def add_weights(writer: gguf.GGUFWriter, config: dict[str, Any], safetensors: bytes) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, stored in sorted(deserialize(safetensors)):  # type: ignore[no-untyped-call]
        weight = np.frombuffer(stored["data"], ml_dtypes.bfloat16).reshape(stored["shape"]).astype(np.float32)
        layer = name.removesuffix(".weight")
        if heads := rotated.get(layer.rpartition(".")[2]):
            weight = interleaved(weight, heads)
        writer.add_tensor(f"{names[layer]}.weight", weight.astype(np.float16) if weight.ndim == 2 else weight)


def main(output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        config, tokenizer, chat = (
            json.loads(fetch(f"{name}.json", scratch)) for name in ("config", "tokenizer", "tokenizer_config")
        )
        partial = Path(scratch, output.name)
        writer = gguf.GGUFWriter(partial, "llama")
        describe_network(writer, config)
        describe_tokenizer(writer, tokenizer, chat["chat_template"])
        add_weights(writer, config, fetch("model.safetensors", scratch))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        partial.replace(output)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
