"""The servicer's handlers, through grpcio-testing."""

from types import SimpleNamespace

import grpc
import grpc_testing
import pytest

from cocite.v1 import knowledge_pb2
from cocite_knowledge.app import build
from cocite_knowledge.settings import KnowledgeSettings
from cocite_runtime.handlers import Guard
from tests.support.knowledge import claim

SERVICE = knowledge_pb2.DESCRIPTOR.services_by_name["KnowledgeTierService"]


@pytest.fixture
def server(tmp_path):
    service = build(KnowledgeSettings(data=tmp_path))
    guard = Guard(service.settings)
    handlers = {method.name: guard.wrap(method, handler) for method, handler in service.handlers.items()}
    assert set(handlers) == set(SERVICE.methods_by_name)
    yield grpc_testing.server_from_dictionary({SERVICE: SimpleNamespace(**handlers)}, grpc_testing.strict_real_time())
    for loop in service.loops:
        loop.stop(5)
    service.close()


def test_a_streamed_import_is_counted(server):
    adding = server.invoke_stream_unary(SERVICE.methods_by_name["AddTriplets"], (), 30)
    for source in "ab":
        adding.send_request(knowledge_pb2.AddTripletsRequest(claims=[claim(source, "Gull", "price", "$40")]))
    adding.requests_closed()
    assert adding.termination()[0].added == 2

    request = knowledge_pb2.GetVerificationStatsRequest()
    stats, _, code, _ = server.invoke_unary_unary(
        SERVICE.methods_by_name["GetVerificationStats"], (), request, 30
    ).termination()
    assert (code, stats.claims, stats.silver) == (grpc.StatusCode.OK, 2, 1)


def test_an_unknown_collection_is_not_found(server):
    request = knowledge_pb2.ListFactsRequest(collection="nowhere")
    _, _, code, details = server.invoke_unary_unary(SERVICE.methods_by_name["ListFacts"], (), request, 30).termination()
    assert code == grpc.StatusCode.NOT_FOUND
    assert details.startswith('collection: nothing has been added to "nowhere"')
