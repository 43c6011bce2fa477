"""The gateway's handling of requests about documents, through grpcio-testing and with no other service running."""

import grpc
import grpc_testing
import pytest

from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.app import build
from cocite_gateway.settings import GatewaySettings
from cocite_runtime.handlers import Guard

SERVICE = pb.DESCRIPTOR.services_by_name["GatewayService"]


@pytest.fixture
def call(tmp_path):
    absent = {f"{name}_target": f"unix:{tmp_path}/absent" for name in ("resolver", "knowledge", "synthesis")}
    service = build(GatewaySettings(data=tmp_path, ingest_workers=0, max_file_bytes=100, **absent))
    guard = Guard(service.settings)
    own = {method.name: handler for method, handler in service.handlers.items() if method.containing_service is SERVICE}
    guarded = {name: staticmethod(guard.wrap(SERVICE.methods_by_name[name], handler)) for name, handler in own.items()}
    server = grpc_testing.server_from_dictionary(
        {SERVICE: type("Guarded", (), guarded)}, grpc_testing.strict_real_time()
    )

    def call(name, *messages):
        method = SERVICE.methods_by_name[name]
        if method.client_streaming:
            rpc = server.invoke_stream_unary(method, (), 60)
            for message in messages:
                rpc.send_request(message)
            rpc.requests_closed()
        else:
            rpc = server.invoke_unary_unary(method, (), *messages, 60)
        response, _, code, details = rpc.termination()
        return response if code is grpc.StatusCode.OK else (code, details)

    yield call
    service.close()


def test_files_come_in_pieces_and_are_listed_in_pages(call):
    for name in "cab":
        call(
            "AddDocument", pb.AddDocumentRequest(document_id=name, content=b"Te"), pb.AddDocumentRequest(content=b"xt.")
        )
    first = call("ListDocuments", pb.ListDocumentsRequest(page_size=2))
    last = call("ListDocuments", pb.ListDocumentsRequest(page_size=2, page_token=first.next_page_token))
    listed = [(each.id, each.size_bytes, each.state) for each in (*first.documents, *last.documents)]
    assert (listed, last.next_page_token) == ([(name, 5, pb.DOCUMENT_STATE_QUEUED) for name in "abc"], "")


def test_a_removal_that_meets_an_outage_is_kept_for_later(call):
    call("AddDocument", pb.AddDocumentRequest(document_id="a", content=b"Text."))
    code, details = call("RemoveDocuments", pb.RemoveDocumentsRequest(ids=["a"]))
    assert (code, "the removal is recorded" in details) == (grpc.StatusCode.UNAVAILABLE, True)
    assert [each.state for each in call("ListDocuments", pb.ListDocumentsRequest()).documents] == [
        pb.DOCUMENT_STATE_REMOVING
    ]


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("AddDocument", {"content": b"Text."}, "document_id: is empty"),
        ("AddDocument", {"document_id": "a", "content": b"Te", "size_bytes": 5}, "a: 2 bytes arrived"),
        ("AddDocument", {"document_id": "a", "size_bytes": 101}, "COCITE_MAX_FILE_BYTES"),
        ("AddDocument", {"document_id": "a", "content": b"x" * 101}, "COCITE_MAX_FILE_BYTES"),
        ("AddDocument", {"document_id": "a", "metadata": {"date": "soon"}}, "metadata.date"),
        ("AddDocument", {"document_id": "a", "metadata": {"language": "klingon"}}, "metadata.language"),
        ("ImportFile", {"content": b"name,alias"}, "kind: "),
        ("ImportFile", {"kind": "FILE_KIND_CLAIMS", "date_order": "ymd"}, "date_order: "),
        ("ImportFile", {"kind": "FILE_KIND_AXIOMS", "file_name": "a.yaml"}, "a.yaml: it is empty"),
        ("RemoveDocuments", {}, "ids: is empty"),
        ("RestoreCollection", {"content": b"Text."}, "the archive: it is damaged"),
    ],
)
def test_a_bad_request_names_its_cause_and_stores_nothing(call, name, fields, cause):
    code, details = call(name, getattr(pb, f"{name}Request")(**fields))
    assert (code, cause in details) == (grpc.StatusCode.INVALID_ARGUMENT, True), details
    assert call("ListDocuments", pb.ListDocumentsRequest())[0] is grpc.StatusCode.NOT_FOUND
