"""Certificates for servers and channels, and the rule on serving without authentication."""

import ipaddress
from pathlib import Path

import grpc

from cocite_runtime.errors import FailedPrecondition
from cocite_runtime.settings import ServerSettings


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def require_authentication(settings: ServerSettings, *, checks_keys: bool) -> None:
    if not (is_loopback(settings.host) or checks_keys or settings.tls_client_ca or settings.allow_unauthenticated):
        raise FailedPrecondition(
            f"will not serve {settings.host} without authentication: set COCITE_REQUIRE_KEYS (gateway) or "
            "COCITE_TLS_CLIENT_CA (mutual TLS), or else COCITE_ALLOW_UNAUTHENTICATED=true"
        )


def server_credentials(settings: ServerSettings) -> grpc.ServerCredentials | None:
    if not (settings.tls_key and settings.tls_cert):
        return None
    authority = _read(settings.tls_client_ca) if settings.tls_client_ca else None
    pair = (_read(settings.tls_key), _read(settings.tls_cert))
    return grpc.ssl_server_credentials([pair], authority, require_client_auth=authority is not None)


def channel_credentials(authority: Path, cert: Path | None, key: Path | None) -> grpc.ChannelCredentials:
    return grpc.ssl_channel_credentials(_read(authority), _read(key) if key else None, _read(cert) if cert else None)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise FailedPrecondition(f"cannot read the TLS file {path}: {error.strerror}") from error
