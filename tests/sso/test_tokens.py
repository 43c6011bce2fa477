import json
import re
import time

import grpc
import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

import cocite_local
from cocite import errors
from cocite_gateway.access import tokens
from cocite_gateway.access.gate import access_needed
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.web.application import create_app
from cocite_gateway.web.settings import WebSettings
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import load
from tests.support.methods import METHODS, status_of

PATHS = create_app("unused", WebSettings()).app.openapi()["paths"]
ROUTES = [(method.upper(), path) for path, methods in PATHS.items() for method in methods]
ROUTES += [("HEAD", path) for method, path in ROUTES if method == "GET"]


@pytest.fixture(scope="module")
def bad_tokens(provider, partner):
    """Each differs in one way from a token that administers the collection."""
    now, own_key = int(time.time()), {"kid": provider.key_id}
    header, _, signature = provider.sign(sub="tom").split(".")
    stranger = rsa.generate_private_key(65537, 2048)
    return {
        "none at all": None,
        "malformed": "not.a.token",
        "expired": provider.sign(exp=now - 1),
        "never expiring": provider.sign(exp=None),
        "not yet valid": provider.sign(nbf=now + 600),
        "without a subject": provider.sign(sub=None),
        "unsigned": jwt.encode(provider.claims(), None, "none", own_key),
        "signed with a shared secret": jwt.encode(provider.claims(), "s" * 32, "HS256", own_key),
        "signed with another key": jwt.encode(provider.claims(), stranger, "RS256", own_key),
        "signed with an unknown key": jwt.encode(provider.claims(), stranger, "RS256", {"kid": "new"}),
        "signed by the other issuer": partner.sign(iss=provider.url),
        "altered": ".".join([header, provider.sign().split(".")[1], signature]),
        "of an unknown issuer": provider.sign(iss=f"{provider.url}/other"),
        "of no issuer": provider.sign(iss=None),
        "for another audience": provider.issue("https://payroll.example"),
        "for no audience": provider.sign(aud=None),
    }


@pytest.mark.parametrize("method", list(filter(access_needed, METHODS)), ids=lambda method: method.name)
def test_no_method_takes_a_bad_token(gateway, provider, bad_tokens, method):
    statuses = {kind: status_of(gateway.target, method, token) for kind, token in bad_tokens.items()}
    assert statuses == dict.fromkeys(bad_tokens, grpc.StatusCode.UNAUTHENTICATED)
    assert status_of(gateway.target, method, provider.sign(groups=[])) is grpc.StatusCode.PERMISSION_DENIED


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_route_takes_a_bad_token(gateway, provider, bad_tokens, method, path):
    with httpx.Client(base_url=gateway.url, timeout=60) as http:

        def status(token):
            headers = {"authorization": f"Bearer {token}"} if token else {}
            return http.request(method, re.sub(r"{\w+}", "claims", path), headers=headers).status_code

        assert {kind: status(token) for kind, token in bad_tokens.items()} == dict.fromkeys(bad_tokens, 401)
        assert status(provider.sign(groups=[])) == 403
        assert status(provider.sign()) in (200, 400, 403, 404)


def test_a_sign_in_takes_no_large_body_and_no_other_origin(gateway):
    assert httpx.post(f"{gateway.url}/sign-in/token", json={"code": "x" * 70_000}).status_code == 413
    assert httpx.post(f"{gateway.url}/sign-in", headers={"origin": "https://elsewhere.example"}).status_code == 403


def test_a_services_token_works_over_grpc_and_http_and_the_log_names_it(gateway, provider):
    robot = gateway.owner.using(api_key=provider.issue)
    robot.put_aliases({"Tom Ek": "the pilot"})
    headers = {"authorization": f"Bearer {provider.issue()}"}
    assert httpx.get(f"{gateway.url}/collections", headers=headers).json()["collections"] == ["ours"]
    with pytest.raises(errors.PermissionDenied, match="needs admin access; you have write"):
        robot.delete_collection("ours")

    assert [(entry.key, entry.action, entry.outcome) for entry in gateway.owner.audit()][-2:] == [
        (f"{provider.url}#robot", "PutAliases", "OK"),
        (f"{provider.url}#robot", "DeleteCollection", "PERMISSION_DENIED"),
    ]


def test_each_group_gives_its_own_access_to_its_own_collections(gateway, provider):
    many = [f"a-group-with-a-long-name-{n}" for n in range(500)]
    irene = gateway.owner.using(api_key=provider.sign(groups=[*many, "staff", "editors"]))
    assert list(irene.collections()) == ["handbook", "ours"]
    assert irene.create_key("helpdesk").key.collections == ["ours"]
    for refused in (
        lambda: irene.using(collection="handbook").put_aliases({}),
        lambda: irene.using(collection="payroll").stats(),
        lambda: irene.create_key("wider", collections=["handbook"]),
        lambda: irene.set_quota(documents=1),
    ):
        with pytest.raises(errors.PermissionDenied):
            refused()


def test_one_issuers_groups_and_subjects_are_not_anothers(gateway, partner):
    assert list(gateway.owner.using(api_key=partner.sign()).collections()) == ["handbook"]
    with pytest.raises(errors.PermissionDenied, match="'robot' is signed in, but"):
        list(gateway.owner.using(api_key=partner.issue()).collections())


def test_keys_rotate_without_a_restart_and_an_outage_lets_nobody_new_in(fickle, monkeypatch):
    provider, owner = fickle
    monkeypatch.setattr(tokens, "_KEYS_SECONDS", 0)

    def collections(token):
        time.sleep(tokens._FRESH_SECONDS)
        return list(owner.using(api_key=token).collections())

    with pytest.raises(errors.Unavailable, match="nobody new"):
        collections(provider.sign())
    with provider.running():
        known, unused = provider.issue(), provider.issue()
        assert collections(known) == ["ours"]

    assert collections(known) == ["ours"]
    with pytest.raises(errors.Unavailable, match="nobody new"):
        collections(unused)
    assert "payroll" in owner.collections()  # Keys need no issuer.

    provider.change_key()
    with provider.running():
        assert collections(provider.issue()) == ["ours"]
        with pytest.raises(errors.Unauthenticated, match="not signed with a key of its issuer"):
            collections(known)


def test_a_token_that_was_let_in_stops_when_it_expires(gateway, provider):
    expiry = int(time.time()) + 3
    brief = gateway.owner.using(api_key=provider.sign(exp=expiry))
    assert list(brief.collections())
    time.sleep(max(0, expiry - time.time()))
    with pytest.raises(errors.Unauthenticated, match="expired"):
        list(brief.collections())


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"issuer": "http://login.example"}, r"COCITE_OIDC_ISSUERS\.0\.issuer: .* must be an https:// address"),
        ({"audience": ""}, "audience"),
        ({"grants": [{"access": "read", "collections": ["*"]}]}, "give either group or subject"),
        ({"grants": [{"group": "a", "access": "read", "collections": ["No Such"]}]}, "collections"),
        ({"audiences": "cocite"}, "audiences"),
    ],
)
def test_unsafe_or_misspelt_settings_stop_the_start(provider, monkeypatch, change, complaint):
    monkeypatch.setenv("COCITE_OIDC_ISSUERS", json.dumps([provider.settings | change]))
    with pytest.raises(InvalidArgument, match=complaint):
        load(GatewaySettings)


def test_naming_an_issuer_shuts_strangers_out_but_not_the_data_folders_owner(provider, monkeypatch, tmp_path):
    monkeypatch.setenv("COCITE_OIDC_ISSUERS", json.dumps([provider.settings]))
    assert load(GatewaySettings).require_keys
    with cocite_local.open(tmp_path) as client:
        assert list(client.collections()) == []
