"""Putting documents, claims and rules into a collection, and taking them out."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from cocite._api import transfers, values
from cocite._api.transfers import File
from cocite._api.values import PAGE_SIZE, Choice, Fields
from cocite._operations import Exchange, Items, Listing, Operation, Steps, Upload, exchange
from cocite.files import printable_name
from cocite.v1 import gateway_pb2 as gateway
from cocite.v1 import knowledge_pb2 as knowledge
from cocite.v1 import synthesis_pb2 as synthesis
from cocite.v1.common_pb2 import Metadata, Triplet

# Even with the longest subjects, predicates and objects, so many claims fit in a message.
_CLAIMS_IN_A_MESSAGE = 500


class InputCalls:
    collection: str
    timeout: float

    @Operation
    def add_file(
        self,
        document_id: str,
        file: File,
        *,
        metadata: Metadata | Fields | None = None,
        replace: bool = False,
        wait: bool = True,
    ) -> Steps[list[str]]:
        """Like `add`, for one path, open binary file or `bytes`, under an id of your choice, which it replaces.

        Records of JSON Lines replace those that came under the same name, and with `replace` any others.
        """
        ids = yield from self._store(document_id, file, metadata, replace=replace)
        return (yield from self._await_ready(ids)) if wait else ids

    @Operation
    def add_text(
        self, document_id: str, text: str, *, metadata: Metadata | Fields | None = None, wait: bool = True
    ) -> Steps[list[str]]:
        """Like `add`, for text that is in no file."""
        ids = yield from self._store(document_id, text.encode(errors="replace"), metadata)
        return (yield from self._await_ready(ids)) if wait else ids

    @Operation
    def remove(self, *ids: str, wait: bool = True) -> Steps[gateway.RemoveDocumentsResponse]:
        """Removes documents, or sources of imported claims. If one id is unknown, nothing is removed."""
        request = gateway.RemoveDocumentsRequest(collection=self.collection, ids=ids)
        response = yield from exchange(request, gateway.RemoveDocumentsResponse)
        if wait:
            yield from transfers.finish_write(self.collection, self.timeout)
        return response

    @Listing
    def documents(
        self, *ids: str, state: Choice = None, query: str = "", order: Choice = None
    ) -> Items[gateway.Document]:
        """These documents, or all. `state` is "queued", "indexing", "ready", "failed" or "removing".

        `query` has words of the id, title, author or tags. They come by id, or by "date", "updated" or "size".
        """
        request = gateway.ListDocumentsRequest(
            collection=self.collection,
            page_size=PAGE_SIZE,
            ids=ids,
            state=values.choice(gateway.DocumentState, state, "state"),
            query=query,
            order=values.choice(gateway.DocumentOrder, order, "order"),
        )
        return Items(request, gateway.ListDocumentsResponse, lambda page: page.documents)

    @Listing
    def chunks(self, document_id: str, *, start: int = 0, end: int = 0) -> Items[synthesis.Chunk]:
        """A document's text as it was read, passage by passage: all of it, or that between two offsets."""
        request = synthesis.ListChunksRequest(
            collection=self.collection, document_id=document_id, start=start, end=end, page_size=PAGE_SIZE
        )
        return Items(request, synthesis.ListChunksResponse, lambda page: page.chunks)

    @Operation
    def page(
        self, document_id: str, number: int, *, start: int = 0, end: int = 0
    ) -> Steps[gateway.GetDocumentPageResponse]:
        """A picture of a PDF's page, with the places on it of the quote between a citation's offsets."""
        request = gateway.GetDocumentPageRequest(
            collection=self.collection, document_id=document_id, page=number, start=start, end=end
        )
        return exchange(request, gateway.GetDocumentPageResponse)

    @Operation
    def content(self, document_id: str) -> Steps[bytes]:
        """A document's bytes as they were added: those of the version that answers cite."""
        request = gateway.GetDocumentContentRequest(collection=self.collection, document_id=document_id)
        pieces: list[bytes] = []
        yield Exchange(request, gateway.GetDocumentContentResponse, lambda piece: pieces.append(piece.content))
        return b"".join(pieces)

    @Operation
    def retry(self, *ids: str, wait: bool = True) -> Steps[list[str]]:
        """Reads these failed documents again, or all of them, and returns their ids. It waits as `add` does."""
        request = gateway.RetryDocumentsRequest(collection=self.collection, ids=ids)
        queued = list((yield from exchange(request, gateway.RetryDocumentsResponse)).document_ids)
        return (yield from self._await_ready(queued)) if wait else queued

    @Operation
    def revert(self, *ids: str, wait: bool = True) -> Steps[list[str]]:
        """Discards these failed replacements, or all of them, and returns their ids. The earlier versions stay."""
        request = gateway.RevertDocumentsRequest(collection=self.collection, ids=ids)
        response = yield from exchange(request, gateway.RevertDocumentsResponse)
        if wait:
            yield from transfers.finish_write(self.collection, self.timeout)
        return list(response.document_ids)

    @Operation
    def import_file(
        self,
        file: File,
        kind: Choice = "claims",
        *,
        name: str = "",
        date_order: str = "",
        decimal_mark: str = "",
        wait: bool = True,
    ) -> Steps[gateway.ImportFileResponse]:
        """Reads a file of "claims", "aliases", "vocabulary" or "axioms", all or nothing.

        Claims add to their sources; the other kinds replace what the collection had. `name` stands for the file in
        messages, and hints at its format. `date_order` ("dmy" or "mdy") and `decimal_mark` ("." or ",") say how to
        read 03/04/2020 and 1,234 where the rest of the file does not show it.
        """
        first = gateway.ImportFileRequest(
            collection=self.collection,
            kind=values.choice(gateway.FileKind, kind, "kind"),
            file_name=name or (printable_name(Path(file).name) if isinstance(file, str | os.PathLike) else ""),
            date_order=date_order,
            decimal_mark=decimal_mark,
        )
        with transfers.opened(file) as stream:
            response = yield from exchange(transfers.upload(first, stream), gateway.ImportFileResponse)
        if wait:
            yield from transfers.finish_write(self.collection, self.timeout)
        return response

    @Operation
    def wait(
        self, *, timeout: float | None = None, progress: Callable[[gateway.SettleResponse], object] | None = None
    ) -> Steps[gateway.SettleResponse]:
        """Returns once earlier writes have taken their full effect. `progress` hears what is left, every second.

        The result's `problems` name work that had to be put off, such as judging while the judge is down.
        """
        return transfers.settle(self.collection, self.timeout, timeout, progress)

    @Operation
    def add_triplets(self, claims: Iterable[knowledge.ImportedClaim | Fields]) -> Steps[knowledge.AddTripletsResponse]:
        """Adds claims, all or none.

        Each has a `source`, `subject`, `predicate` and `object`, and perhaps `time`, `negated`, `confidence` and
        `origin`. Its place in `claims`, from 1, is the row that citations and errors give.
        """
        numbered = (_claim(claim, row) for row, claim in enumerate(claims, 1))
        # Made before the call, so that a bad claim cannot cut the stream short.
        requests = [
            knowledge.AddTripletsRequest(collection=self.collection, claims=batch, more=True)
            for batch in list(values.batches(numbered, _CLAIMS_IN_A_MESSAGE)) or [[]]
        ]
        requests[-1].more = False
        return exchange(Upload(requests), knowledge.AddTripletsResponse)

    @Operation
    def put_aliases(self, aliases: Mapping[str, str | Iterable[str]]) -> Steps[knowledge.PutAliasesResponse]:
        """Replaces the collection's aliases with the other spellings of each name."""
        pairs = [
            knowledge.Alias(name=name, alias=alias)
            for name, spellings in aliases.items()
            for alias in values.strings(spellings)
        ]
        request = knowledge.PutAliasesRequest(collection=self.collection, aliases=pairs)
        return exchange(request, knowledge.PutAliasesResponse)

    @Operation
    def put_vocabulary(self, text: str) -> Steps[knowledge.PutVocabularyResponse]:
        """Replaces the collection's own vocabulary with this YAML."""
        request = knowledge.PutVocabularyRequest(collection=self.collection, text=text)
        return exchange(request, knowledge.PutVocabularyResponse)

    @Operation
    def put_axioms(self, text: str) -> Steps[knowledge.PutAxiomsResponse]:
        """Replaces the collection's axioms with this YAML or JSON."""
        return exchange(knowledge.PutAxiomsRequest(collection=self.collection, text=text), knowledge.PutAxiomsResponse)

    def _store(
        self, document_id: str, file: File, metadata: Metadata | Fields | None, *, replace: bool = False
    ) -> Steps[list[str]]:
        first = gateway.AddDocumentRequest(
            collection=self.collection, document_id=document_id, metadata=values.metadata(metadata), replace=replace
        )
        with transfers.opened(file) as stream:
            response = yield from exchange(transfers.upload(first, stream), gateway.AddDocumentResponse)
        transfers.warn_of(response.kept_beside)
        return list(response.document_ids)

    def _await_ready(self, ids: list[str]) -> Steps[list[str]]:
        return transfers.await_ready(self.collection, self.timeout, ids)


def _claim(claim: knowledge.ImportedClaim | Fields, row: int) -> knowledge.ImportedClaim:
    if isinstance(claim, knowledge.ImportedClaim):
        return claim
    statement = {name: value for name, value in claim.items() if name in Triplet.DESCRIPTOR.fields_by_name}
    rest = {name: value for name, value in claim.items() if name not in statement}
    return values.message(knowledge.ImportedClaim, {"row": row, "triplet": statement, **rest})
