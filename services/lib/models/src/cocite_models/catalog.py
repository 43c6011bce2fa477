"""The standard models, each pinned to a revision so that an answer never changes behind the user's back."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["embedder", "reranker", "entailment", "reader"]


@dataclass(frozen=True)
class ModelRecord:
    role: Role
    repository: str
    revision: str
    licence: str
    download_megabytes: int
    max_tokens: int
    weights: str = "model.safetensors"
    languages: frozenset[str] = frozenset({"en"})
    dimensions: int = 0
    tokenizer: tuple[str, str] | None = None
    """The repository and revision to take `tokenizer.json` from, if the model's own has none."""

    @property
    def name(self) -> str:
        return f"{self.repository}@{self.revision[:8]}"


ENGLISH_EMBEDDER = ModelRecord(
    role="embedder",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    licence="Apache-2.0",
    download_megabytes=23,
    max_tokens=256,
    weights="onnx/model_quantized.onnx",
    dimensions=384,
)

_FIFTY_LANGUAGES = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl no "
    "pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
)

MULTILINGUAL_EMBEDDER = ModelRecord(
    role="embedder",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    licence="Apache-2.0",
    download_megabytes=480,
    max_tokens=128,
    languages=frozenset(_FIFTY_LANGUAGES.split()),
    dimensions=384,
)

RERANKER = ModelRecord(
    role="reranker",
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    licence="Apache-2.0",
    download_megabytes=91,
    max_tokens=384,
)

ENTAILMENT = ModelRecord(
    role="entailment",
    repository="cross-encoder/nli-deberta-v3-xsmall",
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    licence="Apache-2.0",
    download_megabytes=292,
    max_tokens=512,
)

READER = ModelRecord(
    role="reader",
    repository="deepset/roberta-base-squad2",
    revision="adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    licence="CC BY 4.0",
    download_megabytes=498,
    max_tokens=384,
    # Its distilled twin, which has the same vocabulary.
    tokenizer=("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf"),
)
