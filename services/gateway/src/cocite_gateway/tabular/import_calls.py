"""The gateway's call for files of claims, aliases, vocabulary and axioms."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, cast

from cocite.v1 import gateway_pb2, knowledge_pb2
from cocite_gateway.batching import message_loads
from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.ingestion.spool import spooled
from cocite_gateway.ingestion.uploads import first_of, received
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import Peers
from cocite_gateway.readers.conventions import Conventions, DecimalMark
from cocite_gateway.readers.unpacking import gunzipped
from cocite_gateway.store import collections
from cocite_gateway.tabular.claims import Claim, read_aliases, read_claims
from cocite_runtime.database import Database
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.validation import within
from cocite_text.documents import Unreadable
from cocite_text.encoding import decode
from cocite_text.values.dates import DateOrder


@dataclass(frozen=True)
class ImportCalls:
    settings: IngestionSettings
    database: Database
    peers: Peers
    ingestion: Ingestion

    def ImportFile(
        self, requests: Iterator[gateway_pb2.ImportFileRequest], _context: object
    ) -> gateway_pb2.ImportFileResponse:
        first = first_of(requests)
        load = {
            gateway_pb2.FILE_KIND_CLAIMS: self._import_claims,
            gateway_pb2.FILE_KIND_ALIASES: self._import_aliases,
            gateway_pb2.FILE_KIND_VOCABULARY: self._import_vocabulary,
            gateway_pb2.FILE_KIND_AXIOMS: self._import_axioms,
        }.get(first.kind)
        if load is None:
            raise InvalidArgument("kind: must say whether the file holds claims, aliases, vocabulary or axioms")
        with (
            received(first.file_name or "the file", first, requests, self.settings) as upload,
            gunzipped(upload, self.settings.max_unpacked_bytes) as file,
        ):
            response = load(first, file)
        collections.create(self.database, first.collection)
        return response

    def _import_claims(self, first: gateway_pb2.ImportFileRequest, file: IO[bytes]) -> gateway_pb2.ImportFileResponse:
        claims = read_claims(file, _stated(first), self.settings.line_limits, self.settings.max_field_chars)
        # KnowledgeTier hears nothing until the last row has proved good.
        with spooled(_requests(first.collection, claims)) as requests:
            self.ingestion.finish_removals(first.collection)
            opening = next(requests)
            opening.quota.CopyFrom(self.ingestion.imported.quota(first.collection))
            response = self.peers.knowledge.AddTriplets(chain([opening], requests))
        return gateway_pb2.ImportFileResponse(stored=response.added, skipped=response.skipped)

    def _import_aliases(self, first: gateway_pb2.ImportFileRequest, file: IO[bytes]) -> gateway_pb2.ImportFileResponse:
        within("size in bytes", file.seek(0, io.SEEK_END), self.settings, "max_message_bytes")
        request = knowledge_pb2.PutAliasesRequest(collection=first.collection)
        for name, alias in read_aliases(file, self.settings.line_limits, self.settings.max_field_chars):
            request.aliases.add(name=name, alias=alias)
        within("size in bytes", request.ByteSize(), self.settings, "max_message_bytes")
        return gateway_pb2.ImportFileResponse(stored=self.peers.knowledge.PutAliases(request).count)

    def _import_vocabulary(
        self, first: gateway_pb2.ImportFileRequest, file: IO[bytes]
    ) -> gateway_pb2.ImportFileResponse:
        request = knowledge_pb2.PutVocabularyRequest(collection=first.collection, text=self._text(file))
        return gateway_pb2.ImportFileResponse(stored=self.peers.knowledge.PutVocabulary(request).count)

    def _import_axioms(self, first: gateway_pb2.ImportFileRequest, file: IO[bytes]) -> gateway_pb2.ImportFileResponse:
        request = knowledge_pb2.PutAxiomsRequest(collection=first.collection, text=self._text(file))
        return gateway_pb2.ImportFileResponse(stored=self.peers.knowledge.PutAxioms(request).count)

    def _text(self, file: IO[bytes]) -> str:
        within("size in bytes", file.seek(0, io.SEEK_END), self.settings, "max_message_bytes")
        file.seek(0)
        text = decode(file.read()).replace("\0", "").rstrip("\x1a")
        if not text.strip():
            raise Unreadable("it is empty; to clear what the collection has, give a file that holds only a # comment")
        return text


def _stated(request: gateway_pb2.ImportFileRequest) -> Conventions:
    if request.date_order not in ("", "dmy", "mdy"):
        raise InvalidArgument('date_order: must be "dmy" or "mdy"')
    if request.decimal_mark not in ("", ".", ","):
        raise InvalidArgument('decimal_mark: must be "." or ","')
    return Conventions(cast(DateOrder, request.date_order) or None, cast(DecimalMark, request.decimal_mark) or None)


def _requests(collection: str, claims: Iterable[Claim]) -> Iterator[knowledge_pb2.AddTripletsRequest]:
    for load, more in message_loads(claims, _length):
        if not load:
            raise Unreadable("it holds no claims, only a header")
        request = knowledge_pb2.AddTripletsRequest(collection=collection, more=more)
        for claim in load:
            triplet = request.claims.add(
                source=claim.source, confidence=claim.confidence, origin=claim.origin, row=claim.line
            ).triplet
            triplet.subject, triplet.predicate, triplet.object = claim.subject, claim.predicate, claim.object
            triplet.time, triplet.negated = claim.time, claim.negated
        yield request


def _length(claim: Claim) -> int:
    return len(claim.source) + len(claim.subject) + len(claim.predicate) + len(claim.object) + len(claim.origin)
