"""A lone Synthesis service on a real channel, and short ways to write its requests."""

from contextlib import contextmanager

import grpc

from cocite.v1 import common_pb2, synthesis_pb2_grpc
from cocite.v1 import synthesis_pb2 as pb
from cocite_runtime.serving import Server
from cocite_synthesis.app import build
from cocite_synthesis.settings import SynthesisSettings


@contextmanager
def synthesis(folder, **settings):
    server = Server(build(SynthesisSettings(data=folder, **settings)))
    port = server.listen("127.0.0.1:0")
    server.start()
    try:
        with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
            yield synthesis_pb2_grpc.SynthesisServiceStub(channel)
    finally:
        server.stop()


def request(question, *passages, **fields):
    """A passage is a text, or a text and its metadata. The documents are named d1, d2 and so on."""
    results = []
    for number, passage in enumerate(passages, 1):
        text, metadata = (passage, {}) if isinstance(passage, str) else passage
        results.append(pb.SearchResult(id=f"d{number}", text=text, metadata=metadata))
    return pb.SynthesizeRequest(question=question, search_results=pb.SearchResults(results=results), **fields)


def fact(subject, predicate, object, status, document, quote, **fields):
    return common_pb2.KnownFact(
        triplet=common_pb2.Triplet(subject=subject, predicate=predicate, object=object, **fields),
        status=f"FACT_STATUS_{status}",
        tier="TIER_BRONZE",
        origin_count=1,
        conflict_id="k1",
        evidence=[common_pb2.Evidence(document_id=document, quote=quote, end=len(quote))],
    )


def streamed(stub, message, **options):
    """The pieces of text and the final response."""
    *pieces, last = stub.SynthesizeStream(pb.SynthesizeStreamRequest(request=message), **options)
    return [piece.text for piece in pieces], last.response
