"""The gateway's calls for documents."""

import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from more_itertools import chunked

from cocite.v1 import gateway_pb2, knowledge_pb2, synthesis_pb2
from cocite_gateway.ingestion import catalogue
from cocite_gateway.ingestion.intake import documents_in, file_fault, id_fault
from cocite_gateway.ingestion.messages import STATES, document_message, given_metadata
from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.ingestion.uploads import PIECE_BYTES, first_of, pieces_of, received
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import Peers
from cocite_gateway.readers.model import Quote
from cocite_gateway.store import collections
from cocite_gateway.store.documents import DocumentRow
from cocite_gateway.store.incoming import NewDocument, metadata_to_json
from cocite_gateway.store.naming import Arrival
from cocite_runtime import calls, validation
from cocite_runtime.errors import FailedPrecondition, InvalidArgument, NotFound, Unavailable, UnknownCollection
from cocite_runtime.paging import Page
from cocite_text.documents import Unreadable

_LONGEST_WAIT_SECONDS = 30.0
# Each page that is being drawn holds a whole file, and a process.
_DRAWING = threading.Semaphore(2)


@dataclass(frozen=True)
class DocumentCalls:
    settings: IngestionSettings
    peers: Peers
    ingestion: Ingestion

    def AddDocument(
        self, requests: Iterator[gateway_pb2.AddDocumentRequest], _context: object
    ) -> gateway_pb2.AddDocumentResponse:
        first = first_of(requests)
        if fault := id_fault(first.document_id):
            raise InvalidArgument(f"document_id: {fault}")
        if fault := file_fault(first.location, first.fingerprint) or file_fault(first.moved_from):
            raise InvalidArgument(fault)
        metadata = metadata_to_json(given_metadata(first.metadata, self.settings))

        def bequeath(heirs: dict[str, str]) -> None:
            request = knowledge_pb2.InheritSourcesRequest(collection=first.collection, heirs=heirs)
            self.peers.knowledge.InheritSources(request)

        with (
            received(first.document_id, first, requests, self.settings) as file,
            documents_in(first.document_id, file, metadata, self.settings) as found,
        ):
            documents = list(found)
            # The caller has named the file, and not its records, so they must not replace another file's.
            location = first.location or (first.document_id if all(each.is_records for each in documents) else "")
            documents = [replace(each, location=location, fingerprint=first.fingerprint) for each in documents]
            arrival = Arrival(first.document_id, location, first.moved_from, first.replace, first.keep_metadata)
            naming = self.ingestion.store.add(first.collection, documents, arrival, bequeath)
        self.ingestion.loop.wake()
        return gateway_pb2.AddDocumentResponse(
            document_ids=[document.id for document in naming.documents], kept_beside=naming.kept_beside
        )

    def RemoveDocuments(
        self, request: gateway_pb2.RemoveDocumentsRequest, _context: object
    ) -> gateway_pb2.RemoveDocumentsResponse:
        ids = _checked(request.ids)
        if not ids:
            raise InvalidArgument("ids: is empty")
        self._require(request.collection)
        not_documents = self.ingestion.store.missing(request.collection, ids)
        sources = self._sources_among(request.collection, not_documents)
        _refuse_unknown(
            [each for each in not_documents if each not in sources], "document or source", request.collection
        )
        self.ingestion.remove(request.collection, ids)
        return gateway_pb2.RemoveDocumentsResponse()

    def ListDocuments(
        self, request: gateway_pb2.ListDocumentsRequest, _context: object
    ) -> gateway_pb2.ListDocumentsResponse:
        page = Page.of(request, self.settings)
        state = next((state for state, number in STATES.items() if number == request.state), None)
        if request.state and not state:
            raise InvalidArgument(f"state: {request.state} is not a state")
        validation.within("fingerprints", len(request.fingerprints), self.settings, "max_page_size")
        for fingerprint in request.fingerprints or [""]:
            if fault := file_fault(request.location, fingerprint):
                raise InvalidArgument(fault)
        wanted = state, _checked(request.ids), request.location, list(request.fingerprints)
        store, collection = self.ingestion.store, request.collection
        if request.query or request.order:
            validation.within("query length", len(request.query), self.settings, "max_question_chars")
            found = catalogue.matching(store.outlines(collection, *wanted), request.query)
            ids, token = catalogue.page_of(found, request.order, page, partial(self.ingestion.set_dates, collection))
            rows = store.page(collection, "", len(ids), state, ids)
            shown: Sequence[DocumentRow] = sorted(rows, key=lambda row: ids.index(row.id))
            total = len(found)
        else:
            shown, token = page.cut(store.page(collection, page.after, page.size + 1, *wanted), lambda row: row.id)
            total = store.total(collection, *wanted) if token and not page.after else len(shown)
        return gateway_pb2.ListDocumentsResponse(
            documents=map(document_message, shown), next_page_token=token, total=None if page.after else total
        )

    def GetDocumentContent(
        self, request: gateway_pb2.GetDocumentContentRequest, _context: object
    ) -> Iterator[gateway_pb2.GetDocumentContentResponse]:
        # A slow caller must not hold a connection to the database.
        with tempfile.SpooledTemporaryFile(PIECE_BYTES) as file:
            with self._in_service(request.collection, request.document_id) as (version, document):
                for piece in document.pieces():
                    file.write(piece)
            yield gateway_pb2.GetDocumentContentResponse(version=version, size_bytes=document.size_bytes)
            yield from (gateway_pb2.GetDocumentContentResponse(content=piece) for piece in pieces_of(file))

    def GetDocumentPage(
        self, request: gateway_pb2.GetDocumentPageRequest, _context: object
    ) -> gateway_pb2.GetDocumentPageResponse:
        if request.page < 1:
            raise InvalidArgument("page: counts from 1")
        start, end = validation.offsets(request.start, request.end)
        with _DRAWING:
            with self._in_service(request.collection, request.document_id) as (version, document):
                content = b"".join(document.pieces())
            quote = self._quote(request.collection, request.document_id, start, end) if end else Quote()
            try:
                drawn = self.ingestion.sandbox.draw(content, request.page, quote)
            except Unreadable as error:
                raise FailedPrecondition(f"the page cannot be drawn: {error}") from error
        if not drawn.picture:
            raise NotFound(f"page: the document ends at page {drawn.page_count}")
        marks = [gateway_pb2.PageArea(**mark._asdict()) for mark in drawn.marks]
        return gateway_pb2.GetDocumentPageResponse(
            version=version, page_count=drawn.page_count, picture=drawn.picture, marks=marks
        )

    def RetryDocuments(
        self, request: gateway_pb2.RetryDocumentsRequest, _context: object
    ) -> gateway_pb2.RetryDocumentsResponse:
        queued = self.ingestion.store.retry(request.collection, self._known(request.collection, request.ids))
        self.ingestion.loop.wake()
        return gateway_pb2.RetryDocumentsResponse(document_ids=queued)

    def RevertDocuments(
        self, request: gateway_pb2.RevertDocumentsRequest, _context: object
    ) -> gateway_pb2.RevertDocumentsResponse:
        reverted = self.ingestion.store.revert(request.collection, self._known(request.collection, request.ids))
        self.ingestion.loop.wake()
        return gateway_pb2.RevertDocumentsResponse(document_ids=reverted)

    def Settle(self, request: gateway_pb2.SettleRequest, _context: object) -> gateway_pb2.SettleResponse:
        """Documents come first: the other services can be done only once nothing more is on its way to them."""
        if not request.wait_seconds >= 0:
            raise InvalidArgument("wait_seconds: is negative or not a number")
        collection = request.collection
        # Half of the caller's deadline is kept for replying.
        until = time.monotonic() + min(request.wait_seconds, calls.seconds_left(2 * _LONGEST_WAIT_SECONDS) / 2)

        def wait() -> float:
            return max(0.0, until - time.monotonic())

        documents = self._settle_documents(collection, wait())
        # Asking wakes Synthesis, which then works while KnowledgeTier is waited for.
        index = self._settle_index(collection, 0)
        knowledge = self._settle_knowledge(collection, wait())
        index = self._settle_index(collection, wait()) if index.pending else index
        return gateway_pb2.SettleResponse(
            settled=not (documents or index.pending or knowledge.pending),
            pending_documents=documents,
            pending_recording_seconds=documents and self.ingestion.store.seconds_to_transcribe(collection),
            pending_vectors=index.pending,
            pending_knowledge=knowledge.pending,
            problems=[*index.problems, *knowledge.problems],
            usage=[*knowledge.usage, *index.usage],
        )

    def _settle_documents(self, collection: str, seconds: float) -> int:
        started = time.time()
        pending = self.ingestion.loop.settle(lambda: self.ingestion.store.pending(collection), seconds)
        if pending and (error := self.ingestion.store.standing_error(collection, since=started)):
            raise Unavailable(f"the documents are stored, and will be indexed once this is mended: {error}")
        return pending

    def _settle_index(self, collection: str, seconds: float) -> synthesis_pb2.SettleIndexResponse:
        request = synthesis_pb2.SettleIndexRequest(collection=collection, wait_seconds=seconds)
        try:
            return self.peers.synthesis.SettleIndex(request)
        except UnknownCollection:  # Nothing has been sent to it.
            return synthesis_pb2.SettleIndexResponse()

    def _settle_knowledge(self, collection: str, seconds: float) -> knowledge_pb2.SettleKnowledgeResponse:
        request = knowledge_pb2.SettleKnowledgeRequest(collection=collection, wait_seconds=seconds)
        try:
            return self.peers.knowledge.SettleKnowledge(request)
        except UnknownCollection:
            return knowledge_pb2.SettleKnowledgeResponse()

    @contextmanager
    def _in_service(self, collection: str, document_id: str) -> Iterator[tuple[str, NewDocument]]:
        if fault := id_fault(document_id):
            raise InvalidArgument(f"document_id: {fault}")
        with self.ingestion.store.in_service(collection, document_id) as found:
            if found is None:
                raise NotFound(f"there is no document {document_id[:200]!r} in the collection {collection!r}")
            yield found

    def _quote(self, collection: str, document_id: str, start: int, end: int) -> Quote:
        request = synthesis_pb2.GetChunkRequest(collection=collection, document_id=document_id, offset=start)
        chunk = self.peers.synthesis.GetChunk(request).chunk
        start, end = start - chunk.start, end - chunk.start
        return Quote(chunk.text[:start], chunk.text[start:end], chunk.text[end:])

    def _known(self, collection: str, ids: Sequence[str]) -> list[str]:
        ids = _checked(ids)
        self._require(collection)
        _refuse_unknown(self.ingestion.store.missing(collection, ids), "document", collection)
        return ids

    def _require(self, collection: str) -> None:
        """These writes only change what is there, so they create no collection."""
        if not collections.exists(self.ingestion.store.database, collection):
            raise UnknownCollection(f"there is no collection {collection!r}")

    def _sources_among(self, collection: str, ids: Sequence[str]) -> set[str]:
        found: set[str] = set()
        for batch in chunked(ids, min(500, self.settings.max_page_size)):
            request = knowledge_pb2.ListSourcesRequest(collection=collection, ids=batch, page_size=len(batch))
            try:
                found.update(source.id for source in self.peers.knowledge.ListSources(request).sources)
            except UnknownCollection:
                break
        return found


def _checked(ids: Sequence[str]) -> list[str]:
    if any(not each or "\0" in each for each in ids):
        raise InvalidArgument("ids: one is empty or holds a NUL character")
    return list(dict.fromkeys(ids))


def _refuse_unknown(ids: Sequence[str], what: str, collection: str) -> None:
    if ids:
        others = f" (nor {len(ids) - 1} more of those given)" if len(ids) > 1 else ""
        raise NotFound(f"there is no {what} {ids[0][:200]!r} in the collection {collection!r}{others}")
