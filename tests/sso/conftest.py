"""A real OpenID provider on loopback, which `make test-sso` installs, and a gateway that trusts it."""

import json
import secrets
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

import cocite
import cocite_local
from cocite_gateway.web.server import serving
from cocite_gateway.web.settings import WebSettings
from tests.support.processes import eventually, free_port

HERE = Path(__file__).parent
ADMIN_KEY = "an-admin-key-for-these-tests"
PEOPLE = {"irene": ["staff", "editors"], "tom": ["staff"], "visitor": []}
GRANTS = [
    {"group": "staff", "access": "read", "collections": ["ours", "handbook"]},
    {"group": "editors", "access": "admin", "collections": ["ours"]},
    {"subject": "robot", "access": "write", "collections": ["ours"]},
]


class Provider:
    audience = "https://cocite.example"

    def __init__(self, folder):
        self._folder, self._port, self.http_port = folder, free_port(), free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.settings = {"issuer": self.url, "audience": self.audience, "grants": GRANTS}
        self.change_key()

    def change_key(self):
        """It takes effect at the next start."""
        self.key, self.key_id = rsa.generate_private_key(65537, 2048), secrets.token_hex(4)

    @contextmanager
    def running(self):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(self.key, as_dict=True) | {"kid": self.key_id, "key_ops": None}
        settings = {
            "port": self._port,
            "keys": [{name: value for name, value in key.items() if value}],
            "people": PEOPLE,
            "redirect": f"http://127.0.0.1:{self.http_port}/",
            "modules": str(HERE.parents[1] / ".tools/oidc"),
        }
        (self._folder / "provider.json").write_text(json.dumps(settings))
        with subprocess.Popen(["node", HERE / "provider.mjs", self._folder / "provider.json"]) as process:
            try:
                eventually(lambda: process.poll() is not None or self._answers())
                assert process.poll() is None
                yield self
            finally:
                process.kill()

    def issue(self, audience=audience):
        """A service's token, from the provider itself."""
        form = {"grant_type": "client_credentials", "resource": audience}
        return httpx.post(f"{self.url}/token", data=form, auth=("robot", "secret")).json()["access_token"]

    def claims(self, **changes):
        claims = {"iss": self.url, "aud": self.audience, "sub": "irene", "groups": PEOPLE["irene"]}
        claims |= {"exp": int(time.time()) + 600, "jti": secrets.token_hex(4)} | changes
        return {name: value for name, value in claims.items() if value is not None}

    def sign(self, **changes):
        """With the provider's key, for the tokens that it would not issue on request."""
        return jwt.encode(self.claims(**changes), self.key, "RS256", {"kid": self.key_id})

    def _answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/jwks").is_success


@contextmanager
def _gateway(folder, issuers, http_port=0):
    with (
        cocite_local.Stack(folder, oidc_issuers=issuers, admin_key=ADMIN_KEY) as stack,
        cocite.Client(stack.target, api_key=ADMIN_KEY, collection="ours") as owner,
        serving(stack.target, WebSettings(http_port=http_port, oidc_issuers=issuers)) as url,
    ):
        for name in ("ours", "handbook", "payroll"):
            owner.using(collection=name).put_aliases({"Irene Rask": "the chemist"})
        yield SimpleNamespace(target=stack.target, url=url, owner=owner)


@pytest.fixture(scope="session")
def provider(tmp_path_factory):
    with Provider(tmp_path_factory.mktemp("provider")).running() as running:
        yield running


@pytest.fixture(scope="session")
def partner(tmp_path_factory):
    """Another issuer that the gateway trusts, for less."""
    with Provider(tmp_path_factory.mktemp("partner")).running() as running:
        running.settings["grants"] = [{"group": "staff", "access": "read", "collections": ["handbook"]}]
        yield running


@pytest.fixture(scope="session")
def gateway(provider, partner, tmp_path_factory):
    issuers = [provider.settings | {"client_id": "console", "scope": "openid groups"}, partner.settings]
    with _gateway(tmp_path_factory.mktemp("data"), issuers, provider.http_port) as running:
        yield running


@pytest.fixture
def fickle(tmp_path):
    """A provider that has yet to be started, and a client of a gateway that trusts it."""
    provider = Provider(tmp_path)
    with _gateway(tmp_path / "data", [provider.settings]) as running:
        yield provider, running.owner
