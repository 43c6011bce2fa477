"""Settings of the language model, to be mixed into a service's own."""

from typing import Literal, Self

from pydantic import AliasChoices, Field, PositiveFloat, PositiveInt, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_GEMINI_MODEL = "gemini-3.8-flash"

_URL = r"^https?://[^\s/@?#]+(/[^\s?#]*)?$"


def _also_unprefixed(name: str) -> AliasChoices:
    """The variable with or without its prefix. Case is ignored there, so the field's own name covers the second."""
    return AliasChoices(f"COCITE_{name}", name.lower())


class LanguageModelSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COCITE_", env_ignore_empty=True, extra="ignore")

    llm: Literal["none", "gemini", "openai"] = Field(default="none", description="Which kind of model to call.")
    generation_model: str | None = Field(
        default=None,
        validation_alias=_also_unprefixed("GENERATION_MODEL"),
        description=f"The model's name. For Gemini the default is {DEFAULT_GEMINI_MODEL}.",
    )
    llm_url: str | None = Field(
        default=None,
        pattern=_URL,
        description="The address of an OpenAI-compatible server, up to /v1; or another endpoint for Gemini.",
    )
    llm_api_key: SecretStr | None = Field(default=None, description="The key of an OpenAI-compatible server.")
    project_id: str | None = Field(
        default=None,
        pattern=r"^[a-z0-9][a-z0-9.:-]*$",
        validation_alias=_also_unprefixed("PROJECT_ID"),
        description="The Google Cloud project.",
    )
    vertex_location: str = Field(
        default="global",
        pattern=r"^[a-z][a-z0-9-]*$",
        validation_alias=_also_unprefixed("VERTEX_LOCATION"),
        description="Where Gemini runs: global, us, eu or a region.",
    )

    llm_timeout_seconds: PositiveFloat = Field(default=60, description="For one reply, with all its attempts.")
    llm_rounds: int = Field(default=3, ge=1, le=10, description="How often it may read for one question.")
    llm_attempts: PositiveInt = Field(default=4, description="How often to try a server that is down or overloaded.")
    llm_backoff_seconds: PositiveFloat = Field(default=0.5, description="The first pause; each further one doubles.")
    llm_max_tokens: PositiveInt = Field(default=2048, description="The longest reply.")
    llm_thinking: Literal["minimal", "low", "medium", "high", "default"] | None = Field(
        default=None, description="How much a model may think. Unset: low for Gemini, and the server's own for others."
    )
    llm_temperature: float = Field(default=0.3, ge=0, le=2, description="Sent only to a model that takes it.")
    llm_top_p: float = Field(default=0.95, gt=0, le=1, description="Sent only to a model that takes it.")
    llm_top_k: PositiveInt = Field(default=40, description="Sent only to a model that takes it.")

    @model_validator(mode="after")
    def _provider_is_complete(self) -> Self:
        if self.llm == "gemini" and not self.project_id:
            raise ValueError("COCITE_LLM=gemini needs COCITE_PROJECT_ID, the Google Cloud project")
        if self.llm == "openai" and not (self.llm_url and self.generation_model):
            raise ValueError("COCITE_LLM=openai needs COCITE_LLM_URL and COCITE_GENERATION_MODEL")
        key = self.llm_api_key.get_secret_value() if self.llm_api_key else ""
        if not all("!" <= character <= "~" for character in key):
            raise ValueError("COCITE_LLM_API_KEY has a space, a line break or a character outside ASCII")
        return self
