"""Settings of single sign-on: the issuers whose tokens count, and what their groups and subjects may do."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, FilePath, SecretStr, model_validator

from cocite_gateway.grants import EVERY_COLLECTION
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import Settings
from cocite_runtime.tls import is_loopback
from cocite_runtime.validation import collection_name


def secure_url(url: str) -> str:
    """Whoever could change an issuer's keys on their way here could sign in as anyone."""
    parts = urlsplit(url)
    if not (parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname)))):
        raise ValueError(f"{url!r} must be an https:// address")
    return url


def _collection(name: str) -> str:
    try:
        return name if name == EVERY_COLLECTION else collection_name(name)
    except InvalidArgument as error:
        raise ValueError(str(error)) from error


_Text = Annotated[str, Field(min_length=1)]
_Url = Annotated[str, AfterValidator(secure_url)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Rule(_Part):
    group: _Text | None = None
    subject: _Text | None = None
    access: Literal["read", "write", "admin"]
    collections: tuple[Annotated[_Text, AfterValidator(_collection)], ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _names_its_holder(self) -> Self:
        if (self.group is None) == (self.subject is None):
            raise ValueError("give either group or subject")
        return self


class Issuer(_Part):
    # Exactly as in its tokens' `iss`.
    issuer: _Url
    audience: _Text
    # They are the issuer's own, as another's group of the same name is another group.
    grants: tuple[Rule, ...] = Field(min_length=1)
    groups_claim: _Text = "groups"

    # In place of discovery.
    keys_url: _Url | None = None
    ca_file: FilePath | None = None
    # A bearer token for `keys_url`, which Kubernetes asks for.
    token_file: FilePath | None = None

    # The console signs in as this client.
    client_id: _Text | None = None
    scope: _Text = "openid"

    @model_validator(mode="after")
    def _token_has_one_recipient(self) -> Self:
        if self.token_file and not self.keys_url:
            raise ValueError("token_file needs keys_url, the one address that the token is sent to")
        return self


class SignOnSettings(Settings):
    oidc_issuers: tuple[Issuer, ...] = ()
    # For a provider that has no public clients.
    oidc_client_secret: SecretStr | None = None

    @property
    def console_issuer(self) -> Issuer | None:
        return next((issuer for issuer in self.oidc_issuers if issuer.client_id), None)

    @model_validator(mode="after")
    def _issuers_are_distinct(self) -> Self:
        if len({each.issuer for each in self.oidc_issuers}) < len(self.oidc_issuers):
            raise ValueError("COCITE_OIDC_ISSUERS names an issuer twice")
        if sum(bool(each.client_id) for each in self.oidc_issuers) > 1:
            raise ValueError("COCITE_OIDC_ISSUERS may give only one issuer a client_id, for the console")
        return self
