"""Settings that all services share. Each field is the variable COCITE_<FIELD>."""

from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from platformdirs import user_data_path
from pydantic import (
    AliasChoices,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from cocite_runtime.errors import InvalidArgument

MEGABYTE = 1024 * 1024


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="COCITE_", env_ignore_empty=True, frozen=True, extra="ignore", defer_build=True
    )


class Limits(Settings):
    max_file_bytes: PositiveInt = 200 * MEGABYTE
    max_unpacked_bytes: PositiveInt = 1024 * MEGABYTE
    max_question_chars: PositiveInt = 4000
    max_history_turns: PositiveInt = 20
    max_k: PositiveInt = 100
    max_field_chars: PositiveInt = 2000
    max_message_bytes: PositiveInt = 16 * MEGABYTE
    max_page_size: PositiveInt = 1000
    max_nesting: PositiveInt = 32


class StorageSettings(Settings):
    data: Path = Field(default_factory=lambda: user_data_path("cocite"))
    # One PostgreSQL database can serve all three, as each keeps to a schema of its own.
    database_url: SecretStr | None = None
    gateway_database_url: SecretStr | None = None
    knowledge_database_url: SecretStr | None = None
    synthesis_database_url: SecretStr | None = None
    database_connections: PositiveInt = 20
    # Off in a cluster, where a job migrates.
    migrate: bool = True

    def database_url_of(self, service: str) -> str:
        chosen: SecretStr | None = getattr(self, f"{service}_database_url") or self.database_url
        return chosen.get_secret_value() if chosen else f"sqlite:///{self.data / service}.db"


class SearchStoreSettings(Settings):
    """Whether Vertex AI Search is used. The gateway needs this too, since no write creates an external collection."""

    search_backend: Literal["local", "vertex"] | None = None
    discovery_serving_config: str = Field(
        default="",
        validation_alias=AliasChoices("COCITE_DISCOVERY_SERVING_CONFIG", "discovery_serving_config"),
        description="The full name of a Vertex AI Search serving config.",
    )
    discovery_external_collection: str | None = Field(
        default=None, description="Others fill the store: serve it, read-only, as this collection. The rest stay local."
    )

    @property
    def store_is_implied(self) -> bool:
        """With no back end chosen, a serving config names a store that others fill."""
        return self.search_backend is None and bool(self.discovery_serving_config)

    @property
    def external_collection(self) -> str:
        return self.discovery_external_collection or ("default" if self.store_is_implied else "")


class ServerSettings(Limits):
    host: str = "127.0.0.1"
    port: int | None = Field(default=None, ge=0, le=65535)
    # Health alone, without TLS, which the kubelet's gRPC probe cannot speak.
    health_port: int | None = Field(default=None, ge=1, le=65535)
    allow_unauthenticated: bool = False

    tls_cert: Path | None = None
    tls_key: Path | None = None
    # Makes TLS mutual: callers need a certificate from this authority.
    tls_client_ca: Path | None = None

    max_running_calls: PositiveInt = 16
    max_queued_calls: NonNegativeInt = 32
    # Makes clients look again for replicas.
    max_connection_age_seconds: PositiveInt = 300
    # For a caller that gives no deadline.
    default_deadline_seconds: PositiveInt = 3600
    # After SIGTERM: how long to keep serving while unready, then how long calls in flight may take.
    drain_delay_seconds: NonNegativeFloat = 0
    drain_seconds: NonNegativeFloat = 25

    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    otlp_endpoint: str | None = None

    @model_validator(mode="after")
    def _tls_is_whole(self) -> Self:
        if (self.tls_key or self.tls_cert or self.tls_client_ca) and not (self.tls_key and self.tls_cert):
            raise ValueError("TLS needs both COCITE_TLS_CERT and COCITE_TLS_KEY")
        return self


_S = TypeVar("_S", bound=BaseSettings)


def load(kind: type[_S], **overrides: Any) -> _S:
    """Reads settings from the environment; an override of None is no override."""
    try:
        return kind(**{name: value for name, value in overrides.items() if value is not None})
    except SettingsError as error:
        raise InvalidArgument(str(error)) from error
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        if problem["loc"]:
            variable, *within = map(str, problem["loc"])
            message = ".".join([f"COCITE_{variable.upper().removeprefix('COCITE_')}", *within]) + f": {message}"
        raise InvalidArgument(message) from None
