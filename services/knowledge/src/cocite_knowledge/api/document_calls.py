"""Putting and removing documents, and waiting for what follows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import grpc
from google.protobuf.json_format import MessageToDict
from more_itertools import constrained_batches

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.api.fields import name_of, storable, text_of, time_of
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model import copying
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.documents import Document, put_documents
from cocite_knowledge.store.forgetting import forget_removed
from cocite_knowledge.store.sources import remove_sources
from cocite_runtime import calls
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.parts import whole_documents
from cocite_runtime.precedence import giving_way
from cocite_runtime.settings import Limits
from cocite_runtime.table_messages import table_from
from cocite_text.tables import table_to_json

_CHARACTERS_IN_A_TRANSACTION = 500_000
_DOCUMENTS_IN_A_TRANSACTION = 500


@dataclass(frozen=True)
class DocumentCalls:
    settings: KnowledgeSettings
    store: Store
    background: Background

    def PutDocuments(
        self, requests: Iterator[knowledge_pb2.PutDocumentsRequest], context: grpc.ServicerContext
    ) -> knowledge_pb2.PutDocumentsResponse:
        first = next(requests)
        parts = (part for request in chain([first], requests) for part in request.parts)
        checked = giving_way(first.collection)(_document)
        documents = (checked(*whole, self.settings) for whole in whole_documents(parts, self.settings))
        with self.background.debounce.writing():
            for batch in _in_batches(documents):
                with self.store.write(first.collection, create=True) as scope:
                    put_documents(scope, batch)
                self.background.wake()
        return knowledge_pb2.PutDocumentsResponse()

    def RemoveSources(
        self, request: knowledge_pb2.RemoveSourcesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.RemoveSourcesResponse:
        sequences = {
            source_id(name_of("removals.document_id", removal.document_id, self.settings)): removal.sequence
            for removal in sorted(request.removals, key=lambda removal: removal.sequence)
        }
        # The removal is recorded even if it has overtaken the collection's first document.
        with self.store.write(request.collection, create=True) as scope:
            removed = remove_sources(scope, sequences)
        self.background.wake()
        forget_removed(self.store, request.collection)
        return knowledge_pb2.RemoveSourcesResponse(removed_ids=removed)

    def ClearCollection(
        self, request: knowledge_pb2.ClearCollectionRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ClearCollectionResponse:
        self.store.clear(request.collection)
        self.store.database.erase()
        return knowledge_pb2.ClearCollectionResponse()

    def SettleKnowledge(
        self, request: knowledge_pb2.SettleKnowledgeRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.SettleKnowledgeResponse:
        if not request.wait_seconds >= 0:
            raise InvalidArgument("wait_seconds: must be 0 or more")
        if request.only_count:
            return knowledge_pb2.SettleKnowledgeResponse(pending=self.background.pending(request.collection))
        pending = self.background.settle(request.collection, request.wait_seconds)
        problems = self.background.problems(request.collection)
        usage = [
            common_pb2.TokenUsage(job=job, input_tokens=sent, output_tokens=received)
            for job, (sent, received) in self.background.tokens_spent(request.collection).items()
        ]
        return knowledge_pb2.SettleKnowledgeResponse(pending=pending, problems=problems, usage=usage)


def _in_batches(documents: Iterable[Document]) -> Iterator[Sequence[Document]]:
    return constrained_batches(
        documents, _CHARACTERS_IN_A_TRANSACTION, _DOCUMENTS_IN_A_TRANSACTION, lambda each: each.size, strict=False
    )


def _document(header: common_pb2.DocumentHeader, passages: Sequence[common_pb2.Passage], limits: Limits) -> Document:
    calls.checkpoint()
    name, metadata = name_of("header.document_id", header.document_id, limits), header.metadata
    end = 0
    for passage in passages:
        if passage.start < end or not passage.text:
            raise InvalidArgument(f"{name}: passages must have text and come in order, without overlap")
        end = passage.start + len(storable(f"{name}: text", passage.text))
    return Document(
        name=name,
        version=storable(f"{name}: version", header.version),
        sequence=header.sequence,
        title=storable(f"{name}: title", metadata.title),
        url=storable(f"{name}: url", metadata.url),
        date=time_of(f"{name}: date", metadata.date),
        origin=text_of(f"{name}: origin", metadata.origin, limits, required=False),
        details=_json(MessageToDict(metadata, preserving_proto_field_name=True)),
        passages=list(map(_passage, passages)),
        sketch=copying.sketch((passage.text for passage in passages), metadata.title),
    )


def _passage(passage: common_pb2.Passage) -> tuple[int, str, str, str]:
    anchor = _json({field.name: value for field, value in passage.anchor.ListFields()})
    return passage.start, passage.text, anchor, table_to_json(table_from(passage.table)) or ""


def _json(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, sort_keys=True)
