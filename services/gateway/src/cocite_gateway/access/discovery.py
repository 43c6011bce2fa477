"""What an OpenID Connect provider publishes: its addresses and its keys."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
import jwt

from cocite_gateway.access.settings import Issuer, secure_url
from cocite_runtime.errors import Unavailable

_log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
# With a shared secret, such as HS256 has, anyone who can read the keys could sign.
ALGORITHMS = [*(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA"]


def trust_for(issuer: Issuer) -> ssl.SSLContext | bool:
    return ssl.create_default_context(cafile=issuer.ca_file) if issuer.ca_file else True


@contextmanager
def reaching(issuer: Issuer) -> Iterator[None]:
    """The cause goes to the log, as the caller is a stranger so far."""
    try:
        yield
    except (httpx2.HTTPError, httpx2.InvalidURL, jwt.PyJWTError, OSError, LookupError, TypeError, ValueError) as error:
        _log.error("the issuer %s failed: %r", issuer.issuer, error)
        raise Unavailable(f"the issuer {issuer.issuer} cannot be reached, so nobody new can sign in") from error


def endpoint(issuer: Issuer, name: str) -> str:
    with reaching(issuer):
        described = _get(issuer, f"{issuer.issuer.rstrip('/')}/.well-known/openid-configuration")
        if described["issuer"] != issuer.issuer:
            raise ValueError(f"it calls itself {described['issuer']}")
        return secure_url(described[name])


def signing_keys(issuer: Issuer) -> list[jwt.PyJWK]:
    url = issuer.keys_url or endpoint(issuer, "jwks_uri")
    with reaching(issuer):
        # Read each time, since Kubernetes replaces it.
        token = issuer.token_file.read_text().strip() if issuer.token_file else ""
        keys = jwt.PyJWKSet(_get(issuer, url, token)["keys"]).keys
    return [key for key in keys if key.algorithm_name in ALGORITHMS and key.public_key_use in (None, "sig")]


def _get(issuer: Issuer, url: str, token: str = "") -> Any:
    headers = {"authorization": f"Bearer {token}"} if token else {}
    return httpx2.get(url, headers=headers, verify=trust_for(issuer), timeout=TIMEOUT_SECONDS).raise_for_status().json()
