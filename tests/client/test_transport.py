"""Both clients against a scripted server on loopback, for the faults that a healthy one never shows."""

import asyncio
import datetime
import io
import ipaddress
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import cocite
from cocite import errors
from cocite.v1 import common_pb2, gateway_pb2, gateway_pb2_grpc

MEGABYTE = 1024 * 1024


@pytest.fixture
def serve():
    servers = []

    def start(credentials=None, **methods):
        servicer = gateway_pb2_grpc.GatewayServiceServicer()
        vars(servicer).update(methods)
        server = grpc.server(ThreadPoolExecutor(4), options=[("grpc.max_receive_message_length", 16 * MEGABYTE)])
        gateway_pb2_grpc.add_GatewayServiceServicer_to_server(servicer, server)
        address = "127.0.0.1:0"
        port = server.add_secure_port(address, credentials) if credentials else server.add_insecure_port(address)
        server.start()
        servers.append(server)
        return f"127.0.0.1:{port}"

    yield start
    for server in servers:
        server.stop(None)


def refuse(context, code, reason, message="no"):
    context.set_trailing_metadata([("cocite-reason", reason)])
    context.abort(code, message)


def answer(text):
    return lambda request, context: gateway_pb2.AskResponse(answer=text)


def failing(times, reply):
    """A method that is unavailable at first, and the list of the requests that it got."""
    calls = []

    def method(request, context):
        calls.append(request if hasattr(request, "DESCRIPTOR") else list(request))
        if len(calls) <= times:
            refuse(context, grpc.StatusCode.UNAVAILABLE, "UNAVAILABLE", "the database is restarting")
        return reply

    return method, calls


def test_every_reason_has_its_own_exception(serve, connect):
    client = connect(serve(Ask=lambda r, context: refuse(context, grpc.StatusCode.ABORTED, r.question, "two\nlines")))
    for name in common_pb2.ErrorReason.keys()[1:]:
        reason = name.removeprefix("ERROR_REASON_")
        with pytest.raises(cocite.CociteError, match=r"^two lines$") as caught:
            client.ask(reason)
        assert caught.value.reason == reason


def test_a_reason_from_a_newer_server_falls_back_on_the_status(serve, connect):
    client = connect(serve(Ask=lambda _, context: refuse(context, grpc.StatusCode.NOT_FOUND, "UNHEARD_OF")))
    with pytest.raises(errors.NotFound):
        client.ask("Who?")


def test_a_read_is_retried(serve, connect):
    method, calls = failing(2, gateway_pb2.AskResponse(answer="at last"))
    assert connect(serve(Ask=method)).ask("Who?").answer == "at last"
    assert len(calls) == 3


def test_an_upload_is_retried_whole(serve, connect):
    method, calls = failing(1, gateway_pb2.AddDocumentResponse(document_ids=["a"]))
    content = bytes(range(256)) * 10_000
    assert connect(serve(AddDocument=method)).add_file("a", content, wait=False) == ["a"]
    assert [b"".join(piece.content for piece in call) == content for call in calls] == [True, True]


def test_a_write_that_is_not_idempotent_is_never_retried(serve, connect):
    method, calls = failing(1, gateway_pb2.CreateKeyResponse())
    with pytest.raises(errors.Unavailable, match=r"^the database is restarting$"):
        connect(serve(CreateKey=method)).create_key("reporter")
    assert len(calls) == 1


def test_an_unreachable_server_gives_one_clear_line(connect):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        target = f"127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(errors.Unavailable) as caught:
            connect(target).revoke_key("reporter")
    assert str(caught.value) == f"cannot reach the server at {target}: nothing is listening there"


def test_a_call_to_the_wrong_service_says_whose_it_is(serve, connect):
    with pytest.raises(errors.Unimplemented, match=r"does not serve Search, which belongs to .*SynthesisService"):
        connect(serve()).search("kilns")


def test_every_call_has_a_deadline(serve, connect):
    def stall(request, context):
        ended = threading.Event()
        if context.add_callback(ended.set):
            ended.wait()
        return gateway_pb2.AskResponse()

    with pytest.raises(errors.DeadlineExceeded, match=r"did not finish Ask within 0\.2 s"):
        connect(serve(Ask=stall), timeout=0.2).ask("Who?")


def test_the_key_and_the_collection_go_with_each_call(serve, connect):
    def echo(request, context):
        return gateway_pb2.AskResponse(
            values=[request.collection, dict(context.invocation_metadata())["authorization"]]
        )

    client = connect(serve(Ask=echo), collection="mill", api_key="s3cret\n")
    assert client.ask("Who?").values == ["mill", "Bearer s3cret"]


def test_other_options_share_the_connection_and_leave_the_first_client_alone(serve):
    with cocite.Client(
        serve(Ask=lambda r, _: gateway_pb2.AskResponse(answer=r.collection)), api_key="s3cret"
    ) as client:
        assert client.using(collection="mill").ask("Who?").answer == "mill"
        assert client.ask("Who?").answer == "default"
        assert "s3cret" not in repr(client)


def test_calls_take_turns_among_replicas(serve, connect):
    client = connect(f"ipv4:{serve(Ask=answer('one'))},{serve(Ask=answer('two'))}")
    seen = set()
    while len(seen) < 2:  # The second connection may still be opening.
        seen.add(client.ask("Who?").answer)
    assert sorted(client.ask("Who?").answer for _ in range(4)) == ["one", "one", "two", "two"]


def test_pages_are_fetched_only_as_they_are_needed(serve, connect):
    tokens = []

    def page(request, context):
        tokens.append(request.page_token)
        names, following = {"": (["a", "b"], "2"), "2": ([], "3"), "3": (["c"], "")}[request.page_token]
        return gateway_pb2.ListCollectionsResponse(collections=names, next_page_token=following)

    names = connect(serve(ListCollections=page)).collections()
    assert (next(names), tokens) == ("a", [""])
    assert (list(names), tokens) == (["b", "c"], ["", "2", "3"])


def test_messages_go_up_to_sixteen_megabytes(serve, connect):
    client = connect(serve(Ask=lambda request, _: gateway_pb2.AskResponse(answer=request.question)))
    assert len(client.ask("x" * 15 * MEGABYTE).answer) == 15 * MEGABYTE
    with pytest.raises(errors.LimitExceeded, match="past the limit"):
        client.ask("x" * 17 * MEGABYTE)


def test_a_refusal_in_the_middle_of_an_upload_keeps_its_reason(serve, connect):
    def too_large(requests, context):
        refuse(context, grpc.StatusCode.INVALID_ARGUMENT, "LIMIT_EXCEEDED", f"{next(requests).size_bytes} is too much")

    client = connect(serve(AddDocument=too_large))
    for _ in range(10):  # It races with the writes.
        with pytest.raises(errors.LimitExceeded, match=f"{40 * MEGABYTE} is too much"):
            client.add_file("big.txt", bytes(40 * MEGABYTE))


def test_a_file_that_fails_while_it_is_sent_raises_its_own_error(serve, connect):
    class Failing(io.BytesIO):
        def read(self, size):
            if self.tell():
                raise OSError("the disk is gone")
            return super().read(size)

    method, _ = failing(0, gateway_pb2.AddDocumentResponse())
    with pytest.raises(OSError, match="the disk is gone"):
        connect(serve(AddDocument=method)).add_file("a", Failing(bytes(3 * MEGABYTE)))


def test_leaving_a_stream_cancels_it(serve, connect):
    ended = threading.Event()

    def endless(request, context):
        context.add_callback(ended.set)
        yield gateway_pb2.AskStreamResponse(text="One.")
        ended.wait()

    updates = connect(serve(AskStream=endless)).ask_stream("Who?")
    assert next(updates).text == "One."
    updates.close()
    assert ended.wait(30)


def test_a_failed_export_leaves_the_earlier_archive(serve, connect, tmp_path):
    def cut_short(request, context):
        yield gateway_pb2.ExportCollectionResponse(content=b"half")
        refuse(context, grpc.StatusCode.INTERNAL, "INTERNAL")

    (archive := tmp_path / "backup").write_bytes(b"whole")
    with pytest.raises(errors.Internal):
        connect(serve(ExportCollection=cut_short)).export(archive)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"backup": b"whole"}


def test_waiting_reports_progress_and_can_give_up(serve, connect):
    left = iter([2, 1, 0, 5])

    def settle(request, context):
        return gateway_pb2.SettleResponse(pending_documents=(pending := next(left)), settled=not pending)

    client, heard = connect(serve(Settle=settle)), []
    client.wait(progress=lambda progress: heard.append(progress.pending_documents))
    assert heard == [2, 1, 0]
    with pytest.raises(errors.DeadlineExceeded, match="has not settled"):
        client.wait(timeout=0)


def test_work_that_was_put_off_is_a_warning(serve, connect):
    target = serve(
        RemoveDocuments=lambda *_: gateway_pb2.RemoveDocumentsResponse(),
        Settle=lambda *_: gateway_pb2.SettleResponse(settled=True, problems=["the judge is down"]),
    )
    with pytest.warns(RuntimeWarning, match="the judge is down"):
        connect(target).remove("a")


def self_signed(folder, name):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject, day = x509.Name.from_rfc4514_string(f"CN={name}"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, certificate_file, key_file = serialization.Encoding.PEM, folder / f"{name}.crt", folder / f"{name}.key"
    certificate_file.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    return certificate_file, key_file


def test_tls_checks_the_server_and_can_prove_the_client(serve, connect, tmp_path):
    (server_certificate, server_key), (certificate, key) = (self_signed(tmp_path, n) for n in ("server", "client"))
    pair = (server_key.read_bytes(), server_certificate.read_bytes())
    credentials = grpc.ssl_server_credentials([pair], certificate.read_bytes(), require_client_auth=True)
    target = serve(credentials, Ask=answer("safe"))

    assert connect(target, tls=cocite.Tls(server_certificate, certificate, key)).ask("Who?").answer == "safe"
    with pytest.raises(errors.Unavailable, match="certificate is not trusted"):
        connect(target, tls=True).revoke_key("reporter")
    with pytest.raises(errors.Unavailable, match="expect TLS"):
        connect(target).revoke_key("reporter")


def test_cancelling_an_awaited_upload_ends_the_call(serve):
    arrived, ended = threading.Event(), threading.Event()

    def stall(requests, context):
        context.add_callback(ended.set)
        arrived.set()
        ended.wait()
        return gateway_pb2.AddDocumentResponse()

    async def give_up(target):
        async with cocite.AsyncClient(target) as client:
            upload = asyncio.create_task(client.add_file("a", b"text"))
            await asyncio.to_thread(arrived.wait)
            upload.cancel()
            return await asyncio.to_thread(ended.wait, 30)

    assert asyncio.run(give_up(serve(AddDocument=stall)))
