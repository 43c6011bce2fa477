"""The calls of Synthesis that index and search."""

from collections.abc import Iterator
from itertools import chain

import grpc

from cocite.v1 import synthesis_pb2 as pb
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.paging import Page
from cocite_runtime.settings import Limits
from cocite_synthesis.api.search_messages import chunk_message, documents_from, summary_message
from cocite_synthesis.search.retrieval import Retrieval


class RetrievalCalls:
    settings: Limits
    retrieval: Retrieval

    def Search(self, request: pb.SearchRequest, _context: grpc.ServicerContext) -> pb.SearchResponse:
        validation.question("query", request.query, self.settings)
        k = validation.chunk_count(request.k, self.settings)
        results = self.retrieval.search(request.collection, request.query, k, request.filter)
        return pb.SearchResponse(
            summaries=[summary_message(summary, f"S{n}") for n, summary in enumerate(results.summaries, start=1)],
            chunks=[chunk_message(chunk, f"C{n}") for n, chunk in enumerate(results.chunks, start=1)],
            total_results=results.total,
            degraded=[pb.Degradation(missing=missing, reason=reason) for missing, reason in results.degraded.items()],
        )

    def GetChunk(self, request: pb.GetChunkRequest, _context: grpc.ServicerContext) -> pb.GetChunkResponse:
        chunk = self.retrieval.chunk_at(request.collection, request.document_id, request.offset)
        return pb.GetChunkResponse(chunk=chunk_message(chunk, ""))

    def ListChunks(self, request: pb.ListChunksRequest, _context: grpc.ServicerContext) -> pb.ListChunksResponse:
        start, end = validation.offsets(request.start, request.end)
        page = Page.of(request, self.settings)
        (start,) = page.position(start)
        found, length = self.retrieval.chunks_of(request.collection, request.document_id, start, end, page.size + 1)
        return pb.ListChunksResponse(
            chunks=[chunk_message(chunk, "") for chunk in found[: page.size]],
            next_page_token=page.token_at(found[-1].start) if len(found) > page.size else "",
            text_length=length,
        )

    def IndexDocuments(
        self, requests: Iterator[pb.IndexDocumentsRequest], _context: grpc.ServicerContext
    ) -> pb.IndexDocumentsResponse:
        if (first := next(requests, None)) is not None:
            parts = chain.from_iterable(request.parts for request in chain([first], requests))
            self.retrieval.put(validation.collection_name(first.collection), documents_from(parts, self.settings))
        return pb.IndexDocumentsResponse()

    def UnindexDocuments(
        self, request: pb.UnindexDocumentsRequest, _context: grpc.ServicerContext
    ) -> pb.UnindexDocumentsResponse:
        if not all(removal.document_id for removal in request.removals):
            raise InvalidArgument("removals.document_id: is empty")
        in_order = sorted(request.removals, key=lambda removal: removal.sequence)
        self.retrieval.remove(request.collection, {removal.document_id: removal.sequence for removal in in_order})
        return pb.UnindexDocumentsResponse()

    def SettleIndex(self, request: pb.SettleIndexRequest, _context: grpc.ServicerContext) -> pb.SettleIndexResponse:
        if request.only_count:
            return pb.SettleIndexResponse(pending=self.retrieval.pending(request.collection))
        pending = self.retrieval.settle(request.collection, request.wait_seconds)
        response = pb.SettleIndexResponse(pending=pending, problems=self.retrieval.problems(request.collection))
        if spent := self.retrieval.spent_on_summaries(request.collection):
            response.usage.add(job="summaries", input_tokens=spent.input_tokens, output_tokens=spent.output_tokens)
        return response
