"""Where a model's files come from: the model hub, or a folder of the user's own."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from cocite_models.adapter import Adapter
from cocite_models.cache import ModelCache, announce
from cocite_models.catalog import ModelRecord
from cocite_models.errors import ModelUnavailable
from cocite_models.recipes import trained_length

# Part of every cache entry's name. Raise it whenever conversion writes a different graph.
_CONVERSION = 1
_DESCRIPTIONS = ("config.json", "tokenizer.json")
_ADAPTED = "adapted.onnx"
_OWN_WEIGHTS = ("model.onnx", "onnx/model.onnx", "model.safetensors")


@dataclass(frozen=True)
class ModelFiles:
    """A model that is ready to run: an ONNX graph, and a folder with its config.json and tokenizer.json."""

    graph: Path
    folder: Path


class ModelSource(Protocol):
    @property
    def name(self) -> str:
        """Changes whenever the model's results may."""

    @property
    def dimensions(self) -> int: ...

    @property
    def languages(self) -> frozenset[str]: ...

    @property
    def max_tokens(self) -> int: ...

    def files(self) -> ModelFiles:
        """Fetch and convert whatever is missing."""


class HubModel:
    """With an adapter, its one download is converted twice: as it is, and for `AdaptedModel`."""

    def __init__(self, record: ModelRecord, cache: ModelCache, adapter: Adapter | None = None) -> None:
        self._adapter = adapter
        self._record = record
        self._cache = cache
        self.name = record.name
        self.dimensions = record.dimensions
        self.languages = record.languages
        self.max_tokens = record.max_tokens

    def files(self) -> ModelFiles:
        adapted = f"+{self._adapter.digest}" if self._adapter else ""
        entry = f"{self.name.replace('/', '--')}{adapted}.{_CONVERSION}"
        if not (self._cache.root / entry).is_dir():
            self._cache.require_network(self.name)
        folder = self._cache.provide(entry, self._build)
        return ModelFiles(folder / "model.onnx", folder)

    def _build(self, scratch: Path, target: Path) -> None:
        record = self._record
        changes = self._adapter.changes() if self._adapter else None
        announce(
            f"Fetching the {record.role} model {record.repository} "
            f"({record.download_megabytes} MB, {record.licence}). This happens once."
        )
        download(record.repository, record.revision, ["config.json", record.weights], scratch)
        download(*record.tokenizer or (record.repository, record.revision), ["tokenizer.json"], scratch)
        for name in _DESCRIPTIONS:
            shutil.copyfile(scratch / name, target / name)
        if record.weights.endswith(".onnx"):
            shutil.copyfile(scratch / record.weights, target / "model.onnx")
        else:
            _convert(scratch, target / "model.onnx")
        if changes:
            _convert(scratch, target / _ADAPTED, changes)


class AdaptedModel:
    """A model of the hub with its adapter merged in."""

    def __init__(self, record: ModelRecord, cache: ModelCache, adapter: Adapter) -> None:
        self.plain = HubModel(record, cache, adapter)
        self._adapter = adapter
        self.dimensions = record.dimensions
        self.languages = record.languages
        self.max_tokens = record.max_tokens

    @property
    def name(self) -> str:
        return f"{self.plain.name}+{self._adapter.digest}"

    def files(self) -> ModelFiles:
        folder = self.plain.files().folder
        return ModelFiles(folder / _ADAPTED, folder)


class OwnModel:
    """A folder in the Hugging Face layout, with ONNX or safetensors weights."""

    def __init__(self, folder: Path, standard: ModelRecord, languages: frozenset[str], cache: ModelCache) -> None:
        self._folder = folder
        self._standard = standard
        self._cache = cache
        self.languages = languages

    @cached_property
    def name(self) -> str:
        with self._weights.open("rb") as file:
            return f"own-{self._standard.role}@{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"

    @cached_property
    def dimensions(self) -> int:
        config = read_config(self._folder)
        if not (width := config.get("hidden_size") or config.get("dim")):
            raise ModelUnavailable(f"{self._folder / 'config.json'} gives no hidden_size")
        return int(width)

    @cached_property
    def max_tokens(self) -> int:
        # RoBERTa keeps two of its positions for padding.
        positions = int(read_config(self._folder).get("max_position_embeddings", 514)) - 2
        return min(self._standard.max_tokens, positions, trained_length(self._folder) or positions)

    def files(self) -> ModelFiles:
        if self._weights.suffix == ".onnx":
            return ModelFiles(self._weights, self._folder)
        converted = self._cache.provide(
            f"{self.name}.{_CONVERSION}", lambda _, target: _convert(self._folder, target / "model.onnx")
        )
        return ModelFiles(converted / "model.onnx", self._folder)

    @cached_property
    def _weights(self) -> Path:
        weights = [self._folder / name for name in _OWN_WEIGHTS if (self._folder / name).is_file()]
        if not weights or not all((self._folder / name).is_file() for name in _DESCRIPTIONS):
            raise ModelUnavailable(
                f"{self._folder} must hold config.json, tokenizer.json and one of {', '.join(_OWN_WEIGHTS)}"
            )
        return weights[0]


def read_config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_text(encoding="utf-8")))
    except (OSError, TypeError, ValueError) as error:
        raise ModelUnavailable(f"cannot read {folder / 'config.json'}: {error}") from error


def download(repository: str, revision: str, names: list[str], folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    try:
        for name in names:
            hf_hub_download(repository, name, revision=revision, local_dir=folder)
    except Exception as error:  # The hub's client lets through the errors of whichever HTTP library it has.
        raise ModelUnavailable(
            f"cannot download {repository} ({first_line(error)}); "
            "check the network, or put the model in COCITE_MODELS_DIR"
        ) from error


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _convert(source: Path, graph: Path, changes: dict[str, Any] | None = None) -> None:
    from cocite_models.conversion import convert

    convert(source, graph, changes)
