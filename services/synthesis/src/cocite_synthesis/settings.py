"""Settings of the Synthesis service."""

from string import Template
from typing import Literal

from pydantic import Field, FilePath, PositiveInt

from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import ServerSettings, StorageSettings
from cocite_synthesis.generating.prompt import DEFAULT_TEMPLATE, parse_template
from cocite_synthesis.search.settings import RetrievalSettings


class SynthesisSettings(RetrievalSettings, ServerSettings, StorageSettings):
    generator: Literal["auto", "extractive"] = Field(
        default="auto", description="auto uses the language model if one is set; extractive never does."
    )
    answer_margin: float = Field(
        default=3.0,
        allow_inf_nan=False,
        description="How sure an answer must be, in logits of the reading model. Higher abstains more often.",
    )
    unsupported: Literal["drop", "mark"] = Field(
        default="drop", description="What becomes of a generated sentence that no passage supports."
    )
    instructions: str = Field(default="", description="Added to the instructions of every prompt.")
    prompt_template: FilePath | None = Field(default=None, description="A file that replaces the prompt's template.")
    prompt_tokens: PositiveInt = Field(default=8000, description="Whole passages are left out to keep within this.")
    max_evidence_chars: PositiveInt = Field(default=100_000, description="One passage that a caller brings.")

    preload_models: Literal["all", "embedder"] = Field(
        default="all", description="What a server loads before it is ready. One that takes no questions needs less."
    )

    def template(self) -> Template:
        try:
            path = self.prompt_template
            return parse_template(path.read_text(encoding="utf-8-sig") if path else DEFAULT_TEMPLATE)
        except (OSError, ValueError) as error:
            raise InvalidArgument(f"COCITE_PROMPT_TEMPLATE: {error}") from error
