"""How an embedder is meant to be used, from the files that sentence-transformers keeps beside its weights."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cocite_models.errors import ModelUnavailable

# The older spelling, a flag for each. A mean over the root of the length has the direction of the plain one.
_FLAGS = {"cls_token": "cls", "mean_tokens": "mean", "max_tokens": "max", "mean_sqrt_len_tokens": "mean"}
_POOLINGS = ("mean", "cls", "max", "lasttoken")
_E5_PREFIXES = ("query: ", "passage: ")


@dataclass(frozen=True)
class Recipe:
    pooling: str = "mean"
    query_prefix: str = ""
    passage_prefix: str = ""


def recipe_in(folder: Path) -> Recipe:
    return Recipe(_pooling(folder / "1_Pooling/config.json"), *_prefixes(folder))


def trained_length(folder: Path) -> int | None:
    """In tokens. A model has positions beyond it, but never learned to use them."""
    stated = _read(folder / "sentence_bert_config.json").get("max_seq_length")
    length = stated or _read(folder / "tokenizer_config.json").get("model_max_length")
    return int(length) if length else None


def _pooling(path: Path) -> str:
    config = _read(path)
    flagged = [key.removeprefix("pooling_mode_") for key in config if key.startswith("pooling_mode_") and config[key]]
    stated = config.get("pooling_mode") or flagged or "mean"
    modes = [_FLAGS.get(mode, mode) for mode in ([stated] if isinstance(stated, str) else stated)]
    if len(modes) != 1 or modes[0] not in _POOLINGS:
        raise ModelUnavailable(f"{path} pools by {' and '.join(modes)}; cocite knows one of {', '.join(_POOLINGS)}")
    return str(modes[0])


def _prefixes(folder: Path) -> tuple[str, str]:
    prompts = _read(folder / "config_sentence_transformers.json").get("prompts") or {}
    if any(prompts.values()):
        return prompts.get("query", ""), prompts.get("document") or prompts.get("passage", "")
    # The E5 family states its own only in its model card.
    card = (folder / "README.md").read_bytes() if (folder / "README.md").is_file() else b""
    return _E5_PREFIXES if all(f'"{prefix}"'.encode() in card for prefix in _E5_PREFIXES) else ("", "")


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (OSError, TypeError, ValueError) as error:
        raise ModelUnavailable(f"cannot read {path}: {error}") from error
