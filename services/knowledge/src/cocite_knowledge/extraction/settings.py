"""Which extractor reads documents."""

from typing import Literal, Self

from pydantic import NonNegativeInt, model_validator

from cocite_knowledge.extraction.extractor import Extractor, ParserExtractor
from cocite_knowledge.extraction.llm import LanguageModelExtractor
from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, LanguageModelSettings


class ExtractionSettings(LanguageModelSettings):
    extractor: Literal["parser", "llm"] = "parser"
    # The most that the language model may spend on reading one collection, input and output together.
    extraction_token_cap: NonNegativeInt | None = None

    @model_validator(mode="after")
    def _has_its_model(self) -> Self:
        if self.extractor == "llm" and self.llm == "none":
            raise ValueError("COCITE_EXTRACTOR=llm needs a language model; set COCITE_LLM to gemini or openai")
        return self


def make_extractor(settings: ExtractionSettings, models: LocalModels) -> Extractor:
    if settings.extractor == "llm":
        return LanguageModelExtractor(LanguageModel(settings))
    return ParserExtractor(models.parser)
