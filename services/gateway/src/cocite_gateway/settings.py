"""The gateway's settings."""

from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr, model_validator

from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.web.settings import WebSettings
from cocite_runtime.process import DEFAULT_PORTS
from cocite_runtime.settings import SearchStoreSettings, StorageSettings


class GatewaySettings(WebSettings, StorageSettings, SearchStoreSettings, IngestionSettings):
    resolver_target: str = f"127.0.0.1:{DEFAULT_PORTS['resolver']}"
    knowledge_target: str = f"127.0.0.1:{DEFAULT_PORTS['knowledge']}"
    synthesis_target: str = f"127.0.0.1:{DEFAULT_PORTS['synthesis']}"
    # The authority that signed those services' certificates, and the certificate to show them.
    peer_tls_ca: Path | None = None
    peer_tls_cert: Path | None = None
    peer_tls_key: Path | None = None

    # How long the graph may take over a question before passages answer instead.
    graph_seconds: PositiveFloat = 10
    max_draft_chars: PositiveInt = 100_000
    max_draft_sentences: PositiveInt = 500
    max_grid_questions: PositiveInt = 20
    max_grid_cells: PositiveInt = 10_000
    # Of a language model, for one survey.
    max_survey_tokens: int = Field(default=500_000, gt=0, lt=2**30)

    require_keys: bool = False
    # Administers every collection, so that the first stored key can be made.
    admin_key: SecretStr | None = Field(default=None, min_length=20)
    # Whether to keep the audit log. By default, where keys are required.
    audit: bool | None = None
    # For a key without a limit of its own. 0 means none.
    calls_per_minute: NonNegativeInt = 6000

    @model_validator(mode="before")
    @classmethod
    def _issuers_close_the_door(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Whoever names an issuer does not mean to serve those who have not signed in."""
        return values | {"require_keys": True} if values.get("oidc_issuers") else values
