"""Settings of the local models, to be mixed into a service's own."""

import os
from pathlib import Path
from typing import Literal

from pydantic import DirectoryPath, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from cocite_runtime.cores import default_workers


def _user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cocite" / "models"


class ModelSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COCITE_", env_ignore_empty=True, extra="ignore")

    model_cache: Path = Field(default_factory=_user_cache, description="Where fetched and converted models are kept.")
    models_dir: DirectoryPath | None = Field(
        default=None,
        description="A folder of your own models, in subfolders named embedder, reranker, entailment, reader, parser.",
    )
    parser_url: str | None = Field(default=None, pattern="^https?://", description="A mirror of the parser's wheel.")
    offline: bool = Field(default=False, description="Never download a model; fail if one is not in the cache.")
    embedding_model: Literal["english", "multilingual"] = Field(
        default="english", description="Which of the two standard embedding models to use."
    )
    embedding_languages: str = Field(
        default="en",
        pattern=r"^[a-z]{2,3}(,[a-z]{2,3})*$",
        description="The languages that an embedder in models_dir knows, as comma-separated ISO codes.",
    )
    model_threads: int = Field(
        default_factory=default_workers, ge=1, description="How many inputs of one call a model works on at once."
    )
