"""Settings of the HTTP side."""

from pydantic import Field

from cocite_gateway.access.settings import SignOnSettings
from cocite_runtime.settings import ServerSettings

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


class WebSettings(ServerSettings, SignOnSettings):
    http: bool = True
    http_port: int = Field(default=8080, ge=0, le=65535)
    # The names by which callers reach this server, comma-separated. Loopback's are always accepted.
    http_hosts: str = ""

    @property
    def accepted_hosts(self) -> frozenset[str]:
        named = (name.strip().lower() for name in (*self.http_hosts.split(","), self.host))
        return frozenset((*_LOOPBACK_NAMES, *named)) - {"", "0.0.0.0", "::"}
