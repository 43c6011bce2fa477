import grpc
import pytest

from cocite.v1 import common_pb2
from cocite.v1 import synthesis_pb2 as pb
from tests.support.synthesis import synthesis


@pytest.fixture(scope="module")
def stub(tmp_path_factory):
    with synthesis(tmp_path_factory.mktemp("synthesis")) as stub:
        yield stub


def part(*texts, document_id=None, passage_count=1):
    header = None if document_id is None else {"document_id": document_id, "passage_count": passage_count}
    passages = [{"text": text, "start": 100 * page, "anchor": {"page": page}} for page, text in texts]
    return common_pb2.DocumentPart(header=header, passages=passages)


def index(stub, *parts, collection="c"):
    stub.IndexDocuments(pb.IndexDocumentsRequest(collection=collection, parts=[each]) for each in parts)


def test_a_document_in_several_messages_is_indexed_searched_and_removed(stub):
    index(
        stub,
        part((1, "The mill turns."), document_id="a", passage_count=2),
        part((2, "The weir holds.")),
        collection="",
    )
    assert any(stub.SettleIndex(pb.SettleIndexRequest(wait_seconds=30)).pending == 0 for _ in range(4))
    response = stub.Search(pb.SearchRequest(query="weir", k=1))
    assert [(chunk.label, chunk.anchor_text, chunk.start) for chunk in response.chunks] == [("C1", "[Page 2]", 200)]
    assert ([summary.label for summary in response.summaries], response.total_results) == (["S1"], 2)
    assert stub.GetChunk(pb.GetChunkRequest(document_id="a", offset=104)).chunk.text == "The mill turns."
    stub.UnindexDocuments(pb.UnindexDocumentsRequest(removals=[{"document_id": "a"}]))
    assert stub.Search(pb.SearchRequest(query="weir")).total_results == 0


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (part((1, "weir"), document_id="a", passage_count=2), "header.passage_count"),
        (part((1, "weir")), "no header"),
        (part((1, "weir"), document_id=""), "header.document_id"),
        (part((1, "weir\0"), document_id="a"), "NUL"),
    ],
)
def test_a_broken_stream_is_refused_and_stores_nothing(stub, bad, cause):
    with pytest.raises(grpc.RpcError, match=cause) as failure:
        index(stub, bad)
    assert failure.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert stub.Search(pb.SearchRequest(collection="c", query="weir")).total_results == 0


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"query": " "}, "query: is empty"), ({"k": 101}, "COCITE_MAX_K"), ({"filter": "youtube"}, "filter: cannot read")],
)
def test_a_bad_search_names_its_field(stub, fields, cause):
    with pytest.raises(grpc.RpcError, match=cause) as failure:
        stub.Search(pb.SearchRequest(**{"query": "weir"} | fields))
    assert failure.value.code() == grpc.StatusCode.INVALID_ARGUMENT
