import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc

from cocite.v1 import knowledge_pb2 as pb
from cocite.v1.knowledge_pb2_grpc import KnowledgeTierServiceStub
from cocite_runtime import calls, errors, process, tls
from cocite_runtime.downstream import Peer
from cocite_runtime.serving import LIVENESS, Server, Service
from cocite_runtime.settings import ServerSettings, load
from tests.support.certificates import write_certificates
from tests.support.processes import eventually, is_healthy

METHODS = pb.DESCRIPTOR.services_by_name["KnowledgeTierService"].methods_by_name


@contextmanager
def serving(handler, method="Link", credentials=None, check_ready=lambda: None, **settings):
    handlers = {METHODS["Link"]: lambda request, _context: echo_collection(request)}
    handlers[METHODS[method]] = lambda request, _context: handler(request)
    server = Server(Service("knowledge", ServerSettings(port=0, **settings), handlers, check_ready=check_ready))
    server.address = process.listen_publicly(server)
    server.port = server.address.rpartition(":")[2]
    server.start()
    peer = Peer("knowledge", server.address, [], 2**20, credentials)
    try:
        yield server, peer.stub(KnowledgeTierServiceStub)
    finally:
        peer.close()
        server.stop()


def echo_collection(request):
    return pb.LinkResponse(mentions=[{"text": request.collection}])


def test_an_error_reaches_the_caller_with_its_reason():
    def refuse(_request):
        raise errors.LimitExceeded("k: too\nlarge")

    with serving(refuse) as (_, stub), pytest.raises(errors.LimitExceeded, match=r"^k: too large$"):
        stub.Link(pb.LinkRequest())


def test_a_bug_shows_a_request_id_and_nothing_else(caplog):
    with serving(lambda _: {}["secret"]) as (_, stub), pytest.raises(errors.ServiceError) as failure:
        stub.Link(pb.LinkRequest())
    assert "under request" in str(failure.value)
    assert "secret" not in str(failure.value)
    assert "KeyError" in caplog.text


def test_a_call_knows_its_collection_and_whether_it_is_a_question():
    seen = []

    def note(_request):
        seen.append((calls.current().collection, calls.current().is_question))
        return pb.AddTripletsResponse()

    with serving(note, "AddTriplets") as (_, stub):
        stub.AddTriplets(iter([pb.AddTripletsRequest(collection="large")]))
    with serving(note) as (_, stub):
        stub.Link(pb.LinkRequest(collection="small"))
    assert seen == [("large", False), ("small", True)]


def test_the_collection_is_defaulted_and_checked():
    with serving(echo_collection) as (_, stub):
        assert stub.Link(pb.LinkRequest()).mentions[0].text == "default"
        with pytest.raises(errors.InvalidArgument, match=r"^collection:"):
            stub.Link(pb.LinkRequest(collection="../other"))


def test_a_deadline_and_the_request_id_pass_downstream():
    seen = []

    def inner(_request):
        seen.append((calls.current().request_id, calls.seconds_left(1000)))
        return pb.LinkResponse()

    with serving(inner) as (_, inner_stub):

        def outer(request):
            seen.append((calls.current().request_id, calls.seconds_left(1000)))
            return inner_stub.Link(request)

        with serving(outer) as (_, stub):
            stub.Link(pb.LinkRequest(), timeout=50)
    assert seen[0][0] == seen[1][0]
    assert 0 < seen[1][1] < 52


def test_cancellation_stops_the_work_downstream():
    started, stopped = threading.Event(), threading.Event()

    def work(_request):
        started.set()
        try:
            eventually(calls.checkpoint)
        except errors.Cancelled:
            stopped.set()
            raise

    with (
        serving(work) as (_, inner),
        serving(inner.Link) as (outer, _),
        grpc.insecure_channel(outer.address) as channel,
    ):
        call = KnowledgeTierServiceStub(channel).Link.future(pb.LinkRequest())
        assert started.wait(30)
        call.cancel()
        assert stopped.wait(30)


def test_the_failure_of_a_request_stream_is_the_one_raised():
    def requests():
        yield pb.AddTripletsRequest()
        raise errors.InvalidArgument("line 7: is bad")

    with (
        serving(lambda stream: pb.AddTripletsResponse(added=len(list(stream))), "AddTriplets") as (_, stub),
        pytest.raises(errors.InvalidArgument, match="line 7"),
    ):
        stub.AddTriplets(requests())


def test_overload_is_refused_while_health_still_answers():
    release = threading.Event()

    def slow(_request):
        release.wait(60)
        return pb.LinkResponse()

    with serving(slow, max_running_calls=2, max_queued_calls=1) as (server, stub), ThreadPoolExecutor(30) as pool:
        sent = [pool.submit(stub.Link, pb.LinkRequest()) for _ in range(30)]
        eventually(lambda: sum(call.done() for call in sent) == 27)
        assert is_healthy(server.port)
        release.set()
        assert sum(isinstance(call.exception(), errors.Overloaded) for call in sent) == 27
        assert stub.Link(pb.LinkRequest()) == pb.LinkResponse()


def test_long_polls_do_not_take_the_places_of_questions():
    started, release = threading.Event(), threading.Event()

    def wait(_request):
        started.set()
        release.wait(60)
        return pb.SettleKnowledgeResponse()

    with (
        serving(wait, "SettleKnowledge", max_running_calls=1, max_queued_calls=0) as (_, stub),
        ThreadPoolExecutor(1) as pool,
    ):
        pool.submit(stub.SettleKnowledge, pb.SettleKnowledgeRequest())
        assert started.wait(30)
        assert stub.Link(pb.LinkRequest()).mentions
        release.set()


def test_draining_drops_readiness_and_finishes_calls_in_flight():
    started, release = threading.Event(), threading.Event()

    def slow(request):
        started.set()
        release.wait(60)
        return echo_collection(request)

    with serving(slow) as (server, stub), ThreadPoolExecutor(2) as pool:
        call = pool.submit(stub.Link, pb.LinkRequest())
        assert started.wait(30)
        server.become_unready()
        assert not is_healthy(server.port)
        assert is_healthy(server.port, LIVENESS)
        pool.submit(server.stop)
        eventually(lambda: not is_healthy(server.port, LIVENESS))
        release.set()
        assert call.result().mentions


def test_readiness_follows_the_database():
    is_down = threading.Event()

    def check():
        if is_down.is_set():
            raise errors.Unavailable("down")

    with serving(echo_collection, check_ready=check) as (server, _):
        is_down.set()
        server.start_background_work()
        eventually(lambda: not is_healthy(server.port))
        is_down.clear()
        eventually(lambda: is_healthy(server.port))


def test_a_server_is_not_ready_until_it_and_its_companions_have_warmed_up(caplog):
    is_missing, began, may_end = threading.Event(), threading.Event(), threading.Event()

    def load_models():
        if is_missing.is_set():
            raise errors.FailedPrecondition("the model is not in the cache")
        began.set()
        may_end.wait()

    settings = ServerSettings(port=0)
    front, back = Server(Service("gateway", settings, {})), Server(Service("back", settings, {}, warm_up=load_models))
    port = front.listen("127.0.0.1:0")
    is_missing.set()
    front.start(is_ready=False)
    try:
        front.start_background_work([back])
        eventually(lambda: "not ready: the model is not in the cache" in caplog.text)
        is_missing.clear()
        assert began.wait(60)
        assert (is_healthy(port), is_healthy(port, LIVENESS)) == (False, True)
        may_end.set()
        eventually(lambda: is_healthy(port))
    finally:
        may_end.set()
        front.stop()


@pytest.mark.parametrize("cheap_method", ["Link", "Match"])
def test_two_replicas_share_dear_calls_that_alternate_with_cheap_ones(cheap_method):
    dear = Counter()

    def replica(name):
        def link(request):
            dear[name] += request.question == "dear"
            return pb.LinkResponse()

        handlers = {METHODS["Link"]: lambda request, _: link(request), METHODS["Match"]: lambda *_: pb.MatchResponse()}
        return Server(Service("knowledge", ServerSettings(), handlers))

    servers = [replica(name) for name in "ab"]
    ports = [server.listen("127.0.0.1:0") for server in servers]
    peer = Peer("knowledge", "ipv4:" + ",".join(f"127.0.0.1:{port}" for port in ports), [], 2**20)
    stub = peer.stub(KnowledgeTierServiceStub)
    for server in servers:
        server.start()
    try:
        for _ in range(300):
            stub.Link(pb.LinkRequest(question="dear"))
            getattr(stub, cheap_method)(getattr(pb, f"{cheap_method}Request")())
    finally:
        peer.close()
        for server in servers:
            server.stop()
    assert min(dear["a"], dear["b"]) >= 90  # Seven standard deviations below half.


def test_reflection_lists_the_service():
    with serving(echo_collection) as (server, _), grpc.insecure_channel(server.address) as channel:
        ask = reflection_pb2.ServerReflectionRequest(list_services="")
        (reply,) = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(iter([ask]))
    assert "cocite.v1.KnowledgeTierService" in [service.name for service in reply.list_services_response.service]


def test_mutual_tls_admits_only_the_authoritys_certificates(tmp_path):
    ours, theirs = write_certificates(tmp_path / "ours"), write_certificates(tmp_path / "theirs")
    settings = {"tls_cert": ours / "tls.crt", "tls_key": ours / "tls.key", "tls_client_ca": ours / "ca.crt"}

    def call_as(holder):
        identity = (holder / "tls.crt", holder / "tls.key") if holder else (None, None)
        credentials = tls.channel_credentials(ours / "ca.crt", *identity)
        with serving(echo_collection, credentials=credentials, **settings) as (_, stub):
            return stub.Link(pb.LinkRequest())

    assert call_as(ours).mentions
    for holder in (theirs, None):
        with pytest.raises(errors.Unavailable):
            call_as(holder)


def test_another_address_needs_authentication_or_so_many_words():
    with pytest.raises(errors.FailedPrecondition, match="without authentication"):
        tls.require_authentication(ServerSettings(host="0.0.0.0"), checks_keys=False)
    tls.require_authentication(ServerSettings(host="0.0.0.0"), checks_keys=True)
    tls.require_authentication(ServerSettings(host="0.0.0.0", allow_unauthenticated=True), checks_keys=False)


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("COCITE_MAX_K", "many")
    with pytest.raises(errors.InvalidArgument, match=r"^COCITE_MAX_K: .*integer"):
        load(ServerSettings)


def test_a_caller_without_a_key_is_refused_before_any_of_the_request_is_read():
    def refuse(_context):
        raise errors.Unauthenticated("no key")

    def withheld():
        sent.wait(60)
        yield b""

    sent = threading.Event()
    server = Server(Service("knowledge", ServerSettings(), {METHODS["Link"]: pytest.fail}, authenticate=refuse))
    port = server.listen("127.0.0.1:0")
    server.start()
    with grpc.insecure_channel(f"127.0.0.1:{port}") as channel, pytest.raises(grpc.RpcError) as refusal:
        channel.stream_unary("/cocite.v1.KnowledgeTierService/Link")(withheld(), timeout=30)
    sent.set()
    server.stop()
    assert refusal.value.code() is grpc.StatusCode.UNAUTHENTICATED
