import grpc
import pytest

import cocite
import cocite_local
from cocite import errors
from cocite_gateway.access.gate import access_needed
from cocite_gateway.access.rates import RateLimiter
from cocite_gateway.grants import Access
from cocite_runtime.errors import RateLimited
from cocite_runtime.handlers import collection_holder
from tests.support.methods import METHODS, SERVICES, empty_request, status_of

ADMIN_KEY = "an-admin-key-for-these-tests"
REFUSALS = {grpc.StatusCode.UNAUTHENTICATED, grpc.StatusCode.PERMISSION_DENIED, grpc.StatusCode.UNIMPLEMENTED}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("keys")


@pytest.fixture(scope="module")
def target(folder):
    with cocite_local.Stack(folder, require_keys=True, admin_key=ADMIN_KEY) as stack:
        yield stack.target


@pytest.fixture(scope="module")
def owner(target):
    with cocite.Client(target, api_key=ADMIN_KEY, collection="ours") as client:
        for name in ("ours", "theirs"):
            client.using(collection=name).put_aliases({"Irene Rask": "the chemist"})
        yield client


@pytest.fixture(scope="module")
def secrets(owner):
    made = {level: owner.create_key(level.name, level.name.lower(), collections=["ours"]).secret for level in Access}
    return made | {"stranger": owner.create_key("stranger", "admin", collections=["theirs"]).secret}


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_no_method_serves_a_caller_without_the_right_key(method, target, owner, secrets):
    needed = access_needed(method)
    if needed is None:
        assert status_of(target, method, ADMIN_KEY) is grpc.StatusCode.UNIMPLEMENTED
        return
    assert status_of(target, method, None) is grpc.StatusCode.UNAUTHENTICATED
    assert status_of(target, method, "cocite_guess") is grpc.StatusCode.UNAUTHENTICATED
    for level in Access:
        if level < needed:
            assert status_of(target, method, secrets[level]) is grpc.StatusCode.PERMISSION_DENIED
    if collection_holder(empty_request(method)) is not None:
        assert status_of(target, method, secrets["stranger"]) is grpc.StatusCode.PERMISSION_DENIED
    enough = ADMIN_KEY if method.name == "SetQuota" else secrets[needed]
    assert status_of(target, method, enough) not in {*REFUSALS, grpc.StatusCode.INTERNAL}
    if method.name == "DeleteCollection":
        owner.put_aliases({"Irene Rask": "the chemist"})


def test_an_administrator_sees_and_changes_only_their_own_collections(owner, secrets):
    stranger = owner.using(api_key=secrets["stranger"])
    assert list(stranger.collections()) == ["theirs"]
    assert [key.name for key in stranger.keys()] == ["stranger"]  # noqa: SIM118
    for collections in (["ours"], ["*"], ["theirs", "ours"]):
        with pytest.raises(errors.PermissionDenied):
            stranger.create_key("wider", "read", collections=collections)
    with pytest.raises(errors.NotFound):
        stranger.revoke_key("READ")


def test_a_revoked_key_stops_at_once_and_its_secret_was_never_stored(owner, folder):
    secret = owner.create_key("brief", "read", collections=["ours"]).secret
    assert list(owner.using(api_key=secret).collections()) == ["ours"]
    assert not any(secret.encode() in path.read_bytes() for path in folder.glob("*.db*"))
    with pytest.raises(errors.InvalidArgument, match="is taken"):
        owner.create_key("brief", "read", collections=["ours"])
    owner.revoke_key("brief")
    with pytest.raises(errors.Unauthenticated):
        list(owner.using(api_key=secret).collections())


def test_each_key_has_its_own_rate_limit(owner, target, secrets):
    method = SERVICES[0].methods_by_name["ListCollections"]
    secret = owner.create_key("slow", "read", collections=["ours"], calls_per_minute=1).secret
    assert status_of(target, method, secret) is grpc.StatusCode.OK
    assert status_of(target, method, secret) is grpc.StatusCode.RESOURCE_EXHAUSTED
    assert status_of(target, method, secrets[Access.READ]) is grpc.StatusCode.OK


def test_an_administrator_makes_no_key_faster_than_their_own(owner):
    admin = owner.using(api_key=owner.create_key("steward", "admin", calls_per_minute=60).secret)
    with pytest.raises(errors.PermissionDenied, match="which is 60"):
        admin.create_key("faster", calls_per_minute=61)
    assert admin.create_key("slower", calls_per_minute=30).key.calls_per_minute == 30
    assert admin.create_key("unstated").key.calls_per_minute == 60
    assert owner.create_key("fastest", calls_per_minute=10**6).key.calls_per_minute == 10**6


def test_a_bucket_refills_evenly():
    limiter = RateLimiter("key")
    for _ in range(6):
        limiter.spend("key", 6, now=0)
    with pytest.raises(RateLimited, match="wait 5 s"):
        limiter.spend("key", 6, now=5)
    limiter.spend("key", 6, now=10)
