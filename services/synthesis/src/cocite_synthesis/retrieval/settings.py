"""Settings of retrieval, mixed into those of Synthesis."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from cocite_runtime.settings import Settings


class RetrievalSettings(Settings):
    search_backend: Literal["local", "vertex"] = "local"
    search_summaries: NonNegativeInt = Field(default=3, le=100, description="The quota of tier 1; k is that of tier 2.")
    search_vectors: bool = Field(default=True, description="Search by meaning as well as by words.")
    search_cache_passages: PositiveInt = Field(
        default=500_000, description="Past this many passages in memory, the least recently searched collections leave."
    )
    rerank_depth: NonNegativeInt = Field(default=5, le=100, description="The most chunks to rerank; 0 turns it off.")
    summaries: Literal["picked", "model"] = Field(
        default="picked", description="Whether a summary is a document's own sentences, or a language model's."
    )
