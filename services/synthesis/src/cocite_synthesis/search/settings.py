"""Settings of retrieval, mixed into those of Synthesis."""

import re
from typing import Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from cocite_models import ModelSettings
from cocite_models.llm import LanguageModelSettings
from cocite_runtime.settings import Limits, SearchStoreSettings

_SERVING_CONFIG = re.compile(
    r"(?P<parent>projects/(?P<project>[^/]+)/locations/(?P<location>[a-z0-9-]+)(?:/collections/[^/]+)?)"
    r"/(?:dataStores/(?P<store>[^/]+)|engines/[^/]+)/servingConfigs/[^/]+"
)
_NEEDS_A_SERVING_CONFIG = (
    "Vertex AI Search needs COCITE_DISCOVERY_SERVING_CONFIG, in the form projects/PROJECT/locations/LOCATION/"
    "collections/default_collection/dataStores/STORE/servingConfigs/default_search"
)


class RetrievalSettings(Limits, SearchStoreSettings, ModelSettings, LanguageModelSettings):
    search_summaries: NonNegativeInt = Field(default=3, le=100, description="The quota of tier 1; k is that of tier 2.")
    search_vectors: bool = Field(default=True, description="Search by meaning as well as by words.")
    embedding_workers: NonNegativeInt = Field(default=1, description="0 leaves embedding to other replicas.")
    vector_index_passages: NonNegativeInt = Field(
        default=20_000, description="On PostgreSQL, a collection this large gets an HNSW index. 0 keeps the exact scan."
    )
    search_cache_passages: PositiveInt = Field(
        default=500_000, description="Past this many passages in memory, the least recently searched collections leave."
    )
    rerank_depth: NonNegativeInt = Field(default=8, le=100, description="The most chunks to rerank; 0 turns it off.")
    summaries: Literal["picked", "model"] = Field(
        default="picked", description="Whether a summary is a document's own sentences, or a language model's."
    )

    discovery_data_store: str = Field(
        default="", pattern=r"^[\w-]*$", description="The id of the store to fill, if the serving config is an app's."
    )
    discovery_results: Literal["documents", "segments", "chunks"] = Field(
        default="documents", description="What to ask of a store that others fill: its records, or parts of its files."
    )
    discovery_url: str | None = Field(
        default=None, pattern=r"^https?://[^\s/@?#]+$", description="Another endpoint. With http, no token is sent."
    )
    discovery_timeout_seconds: PositiveFloat = Field(default=20, description="For one request, with its retries.")
    discovery_import_seconds: PositiveFloat = Field(default=600, description="How long to wait for one import.")

    @property
    def uses_vertex(self) -> bool:
        return self.search_backend == "vertex" or self.store_is_implied

    @property
    def notice(self) -> str:
        """What a serving config has turned on by itself, which the user must hear of: it sends their text to Google."""
        if not self.store_is_implied:
            return ""
        writer = ", and Gemini writes the answers (COCITE_LLM=none turns that off)" if self.llm == "gemini" else ""
        return (
            f"DISCOVERY_SERVING_CONFIG is set, so the collection {self.external_collection} is that "
            f"Vertex AI Search store, read-only{writer}. COCITE_SEARCH_BACKEND=local leaves the store alone."
        )

    @property
    def discovery_project(self) -> str:
        return self.project_id or self._serving_config_parts()["project"]

    @property
    def discovery_location(self) -> str:
        return self._serving_config_parts()["location"]

    @property
    def discovery_branch(self) -> str:
        """Where documents are imported, or "" if the settings do not say."""
        parts = self._serving_config_parts()
        store = parts["store"] or self.discovery_data_store
        return store and f"{parts['parent']}/dataStores/{store}/branches/default_branch"

    def _serving_config_parts(self) -> re.Match[str]:
        if (parts := _SERVING_CONFIG.fullmatch(self.discovery_serving_config)) is None:
            raise ValueError(_NEEDS_A_SERVING_CONFIG)
        return parts

    @model_validator(mode="before")
    @classmethod
    def _an_implied_store_implies_gemini(cls, given: dict[str, Any]) -> dict[str, Any]:
        named = {name.lower().removeprefix("cocite_"): value for name, value in given.items()}
        if "search_backend" in named or not (config := named.get("discovery_serving_config")):
            return given
        if (parts := _SERVING_CONFIG.fullmatch(config)) is None:
            raise ValueError(_NEEDS_A_SERVING_CONFIG)
        implied = {"llm": "gemini", "project_id": parts["project"]}
        return {name: value for name, value in implied.items() if name not in named} | given

    @model_validator(mode="after")
    def _retrieval_is_complete(self) -> Self:
        if self.summaries == "model" and self.llm == "none":
            raise ValueError("COCITE_SUMMARIES=model needs a language model: set COCITE_LLM")
        if self.uses_vertex and not (self.discovery_branch or self.external_collection):
            raise ValueError("the serving config is an app's, so name the store to fill in COCITE_DISCOVERY_DATA_STORE")
        return self
