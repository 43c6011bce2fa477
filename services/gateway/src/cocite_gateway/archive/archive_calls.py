"""The gateway's calls for export and restore."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain

from more_itertools import side_effect

from cocite.v1 import gateway_pb2, knowledge_pb2
from cocite_gateway.archive.format import Archive, read_archive, write_archive
from cocite_gateway.batching import message_loads
from cocite_gateway.ingestion.delivery import Delivery
from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.ingestion.spool import spooled
from cocite_gateway.ingestion.uploads import first_of, pieces_of, received
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import Peers
from cocite_gateway.store import collections
from cocite_gateway.store.moments import held_still, unfinished_removals
from cocite_gateway.store.quotas import require_room
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition, Unavailable, UnknownCollection


@dataclass(frozen=True)
class ArchiveCalls:
    settings: IngestionSettings
    database: Database
    peers: Peers
    ingestion: Ingestion

    def ExportCollection(
        self, request: gateway_pb2.ExportCollectionRequest, _context: object
    ) -> Iterator[gateway_pb2.ExportCollectionResponse]:
        try:
            with tempfile.TemporaryFile() as file:
                with self._at_one_moment(request.collection) as archive:
                    write_archive(file, archive)
                yield from (gateway_pb2.ExportCollectionResponse(content=piece) for piece in pieces_of(file))
        except OSError as error:
            raise Unavailable(f"the server cannot use its temporary folder: {error.strerror}") from error

    def RestoreCollection(
        self, requests: Iterator[gateway_pb2.RestoreCollectionRequest], _context: object
    ) -> gateway_pb2.RestoreCollectionResponse:
        """Each step can be repeated, so running it again finishes a restore that was cut short."""
        first = first_of(requests)
        collection = first.collection
        with (
            received("the archive", first, requests, self.settings, "max_unpacked_bytes") as file,
            read_archive(file, self.settings.max_unpacked_bytes, self.settings.line_limits) as archive,
            spooled(_load_requests(collection, archive.knowledge)) as inputs,
        ):
            documents = list(archive.documents)
            self.ingestion.finish_removals(collection)
            held = {*self.ingestion.store.versions(collection).items(), *self._imported_sources(collection)}
            if held - {*((document.id, document.version) for document in documents), *archive.imported_sources}:
                raise FailedPrecondition(f"the collection {collection!r} holds other sources; restore into a new one")
            # Adding the documents would refuse them too, but only after the claims and rules were in.
            sizes = {document.id: document.size_bytes for document in documents}
            imported = self.ingestion.imported.counted(collection)
            with self.database.read() as connection:
                require_room(connection, collection, sizes, imported)
            opening = next(inputs)
            opening.quota.max_bytes = self.ingestion.imported.quota(collection).max_bytes
            opening.quota.document_bytes = sum(sizes.values())
            # The rules go first, so that each document is extracted only once.
            self.peers.knowledge.LoadInputs(chain([opening], inputs))
            collections.create(self.database, collection)
            self.ingestion.store.add(collection, documents)
        self.ingestion.loop.wake()
        return gateway_pb2.RestoreCollectionResponse(documents=len(documents))

    @contextmanager
    def _at_one_moment(self, collection: str) -> Iterator[Archive]:
        """KnowledgeTier takes its snapshot while the documents are held still, which is only until its first reply."""
        with ExitStack() as kept_open:
            with held_still(self.database, collection, kept_open) as snapshot:
                # These have left the documents, and must not be found among the claims.
                Delivery(self.peers).withdraw(unfinished_removals(snapshot, collection))
                dump = self.peers.knowledge.DumpInputs(knowledge_pb2.DumpInputsRequest(collection=collection))
                first = next(dump)
            sources: list[str] = []
            noted = side_effect(lambda message: sources.extend(message.imported_sources), chain([first], dump))
            records = (record for message in kept_open.enter_context(spooled(noted)) for record in message.records)
            yield Archive(self.ingestion.store.everything(snapshot, collection), records, sources)

    def _imported_sources(self, collection: str) -> list[str]:
        request = knowledge_pb2.ListSourcesRequest(collection=collection, page_size=self.settings.max_page_size)
        ids: list[str] = []
        while True:
            try:
                page = self.peers.knowledge.ListSources(request)
            except UnknownCollection:
                return ids
            ids += (source.id for source in page.sources if not source.is_document)
            if not page.next_page_token:
                return ids
            request.page_token = page.next_page_token


def _load_requests(collection: str, records: Iterable[str]) -> Iterator[knowledge_pb2.LoadInputsRequest]:
    for load, more in message_loads(records, len):
        yield knowledge_pb2.LoadInputsRequest(collection=collection, records=load, more=more)
