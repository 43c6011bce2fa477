"""Who holds an OpenID Connect token, and what they may do."""

import hashlib
import math
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import jwt

from cocite_gateway.access.discovery import ALGORITHMS, signing_keys
from cocite_gateway.access.settings import Issuer
from cocite_gateway.grants import Access, Caller
from cocite_runtime.errors import PermissionDenied, Unauthenticated, Unavailable

# A key that the issuer has withdrawn counts for this long at most.
_KEYS_SECONDS = 60.0
# A new token is let in only on keys that are this fresh. It also spaces the requests that made-up tokens can cause.
_FRESH_SECONDS = 1.0
# For an issuer whose clock is ahead. Expiry gets none.
_CLOCK_SKEW_SECONDS = 60


class Tokens:
    def __init__(self, issuers: Sequence[Issuer]) -> None:
        self._verifiers = {issuer.issuer: _Verifier(issuer) for issuer in issuers}

    def caller(self, token: str) -> Caller:
        try:
            named = jwt.decode(token, options={"verify_signature": False}).get("iss")
            if not isinstance(named, str) or named not in self._verifiers:
                raise jwt.InvalidIssuerError("its issuer is not one of this server's")
            verifier = self._verifiers[named]
            claims = verifier.claims(token)
        except jwt.PyJWTError as error:
            raise Unauthenticated(f"the token is refused: {error}") from error
        return _caller(verifier.issuer, claims)


class _Verifier:
    """While the issuer is down, the tokens that have been let in go on until they expire, and no others join them."""

    def __init__(self, issuer: Issuer) -> None:
        self.issuer = issuer
        self._keys: list[jwt.PyJWK] = []
        self._asked_at = -math.inf
        self._outage = ""
        self._fetching = threading.Lock()
        self._expiries: dict[bytes, float] = {}

    def claims(self, token: str) -> dict[str, Any]:
        digest = hashlib.sha256(token.encode()).digest()
        if digest in self._expiries:
            self._refresh(_KEYS_SECONDS, may_wait=False)
        else:
            # Callers must not pile up behind an issuer that hangs.
            self._refresh(_FRESH_SECONDS, may_wait=not self._outage)
            if outage := self._outage:
                raise Unavailable(outage)
        claims = self._verified(token)
        self._expiries[digest] = int(claims["exp"])
        return claims

    def _verified(self, token: str) -> dict[str, Any]:
        issuer, key_id = self.issuer, jwt.get_unverified_header(token).get("kid")
        for key in (key for key in self._keys if key_id in (None, key.key_id)):
            with suppress(jwt.InvalidSignatureError, jwt.InvalidAlgorithmError):
                claims = jwt.decode(
                    token,
                    key,
                    ALGORITHMS,
                    options={"require": ["exp", "sub"]},
                    issuer=issuer.issuer,
                    audience=[issuer.audience, *filter(None, [issuer.client_id])],
                    leeway=_CLOCK_SKEW_SECONDS,
                )
                if int(claims["exp"]) <= time.time():
                    raise jwt.ExpiredSignatureError("Signature has expired")
                return claims
        raise jwt.InvalidSignatureError("it is not signed with a key of its issuer")

    def _refresh(self, oldest_seconds: float, *, may_wait: bool) -> None:
        if time.monotonic() - self._asked_at < oldest_seconds or not self._fetching.acquire(blocking=may_wait):
            return
        try:
            if time.monotonic() - self._asked_at >= oldest_seconds:
                self._fetch()
        finally:
            self._fetching.release()

    def _fetch(self) -> None:
        try:
            self._keys, self._outage = signing_keys(self.issuer), ""
        except Unavailable as error:
            self._outage = str(error)
        self._asked_at, now = time.monotonic(), time.time()
        for digest in [digest for digest, expiry in self._expiries.copy().items() if expiry <= now]:
            del self._expiries[digest]


def _caller(issuer: Issuer, claims: dict[str, Any]) -> Caller:
    subject, listed = claims["sub"], claims.get(issuer.groups_claim)
    groups = listed if isinstance(listed, list) else [listed]
    rights: dict[str, Access] = {}
    for rule in issuer.grants:
        if rule.group in groups if rule.group else rule.subject == subject:
            access = Access[rule.access.upper()]
            rights |= {name: max(access, rights.get(name, access)) for name in rule.collections}
    if not rights:
        raise PermissionDenied(f"the subject {subject!r} is signed in, but neither it nor its groups have any access")
    return Caller(f"{issuer.issuer}#{subject}", rights)
