"""How a channel is set up: TLS, balancing, retries and the size of messages."""

import json
from dataclasses import dataclass
from pathlib import Path

import grpc

from cocite._methods import METHODS
from cocite.errors import InvalidArgument
from cocite.files import StrPath

MAX_MESSAGE_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class Tls:
    """PEM files for a TLS connection."""

    ca: StrPath | None = None
    """The authority that signed the server's certificate. By default, the public ones."""
    certificate: StrPath | None = None
    """With `key`, the client's own identity, for a server that asks for mutual TLS."""
    key: StrPath | None = None


def credentials(tls: bool | Tls) -> grpc.ChannelCredentials | None:
    if not isinstance(tls, Tls):
        return grpc.ssl_channel_credentials() if tls else None
    if (tls.certificate is None) != (tls.key is None):
        raise InvalidArgument("tls: a client certificate and its key go together")
    return grpc.ssl_channel_credentials(_read_pem(tls.ca), _read_pem(tls.key), _read_pem(tls.certificate))


def _read_pem(path: StrPath | None) -> bytes | None:
    if path is None:
        return None
    content = Path(path).read_bytes()
    if b"-----BEGIN " not in content:
        raise InvalidArgument(f"{path}: is not a PEM file")
    return content


_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [
        {
            "name": [{"service": m.service, "method": m.name} for m in METHODS.values() if m.safe_to_retry],
            # An overloaded server is not retried: more calls are the last thing that it needs.
            "retryPolicy": {
                "retryableStatusCodes": ["UNAVAILABLE"],
                "maxAttempts": 5,
                "initialBackoff": "0.1s",
                "maxBackoff": "1s",
                "backoffMultiplier": 2,
            },
        }
    ],
}

_OPTIONS = (
    ("grpc.service_config", json.dumps(_SERVICE_CONFIG)),
    ("grpc.service_config_disable_resolution", 1),
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # gRPC can only send again what it has kept.
    ("grpc.per_rpc_retry_buffer_size", MAX_MESSAGE_BYTES),
    # Reconnect within the retries above, and notice a restarted server soon.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
)


def keepalive(target: str) -> tuple[tuple[str, int], ...]:
    """Options that drop the connection to a frozen replica within 20 s of a call to it, so that the others are used."""
    if target.startswith("unix:"):  # The server is this process, and the two are suspended together.
        return ()
    return (
        ("grpc.keepalive_time_ms", 10_000),
        ("grpc.keepalive_timeout_ms", 10_000),
        ("grpc.http2.ping_timeout_ms", 10_000),
        ("grpc.http2.max_pings_without_data", 0),  # Or a long call would go unwatched after its second ping.
    )


def blocking_channel(target: str, tls: grpc.ChannelCredentials | None) -> grpc.Channel:
    options = (*_OPTIONS, *keepalive(target))
    return grpc.secure_channel(target, tls, options) if tls else grpc.insecure_channel(target, options)


def asynchronous_channel(target: str, tls: grpc.ChannelCredentials | None) -> grpc.aio.Channel:
    options = (*_OPTIONS, *keepalive(target))
    return grpc.aio.secure_channel(target, tls, options) if tls else grpc.aio.insecure_channel(target, options)
