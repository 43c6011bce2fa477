"""Listing sources, and setting their origin, date and trust."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fields import fraction_of, name_of, text_of, time_of
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.heirs import inherit
from cocite_knowledge.store.origins import origin_names, origin_sizes, unplaced_copies
from cocite_knowledge.store.refresh import refresh_stale
from cocite_knowledge.store.scope import Row
from cocite_knowledge.store.sources import SourceSettings, listed_sources, put_settings, stored_settings, stored_sources
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument, NotFound, UnknownCollection
from cocite_runtime.paging import Page


@dataclass(frozen=True)
class SourceCalls:
    settings: KnowledgeSettings
    store: Store
    background: Background

    def ListSources(
        self, request: knowledge_pb2.ListSourcesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListSourcesResponse:
        page = Page.of(request, self.settings)
        validation.within("ids", len(request.ids), self.settings, "max_page_size")
        with self.store.read(request.collection) as scope:
            found = listed_sources(scope, page.after, page.size + 1, list(map(source_id, request.ids)))
            rows, token = page.cut(found, lambda row: row.name)
            return knowledge_pb2.ListSourcesResponse(sources=_messages(scope, rows), next_page_token=token)

    def GetSourceSettings(
        self, request: knowledge_pb2.GetSourceSettingsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.GetSourceSettingsResponse:
        response = knowledge_pb2.GetSourceSettingsResponse()
        with suppress(UnknownCollection), self.store.read(request.collection) as scope:
            for own in stored_settings(scope, map(source_id, request.ids)).values():
                response.settings[own.name].date, response.settings[own.name].origin = own.date, own.origin
        return response

    def ListAliases(
        self, request: knowledge_pb2.ListAliasesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListAliasesResponse:
        with self.store.read_or_empty(request.collection) as scope:
            key, listed = scope.rules.aliases.key, {name for pair in scope.rules.alias_pairs for name in pair}
            return knowledge_pb2.ListAliasesResponse(names=sorted(n for n in listed if key(n) == key(request.name)))

    def InheritSources(
        self, request: knowledge_pb2.InheritSourcesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.InheritSourcesResponse:
        with self.store.write(request.collection) as scope:
            inherit(scope, request.heirs)
        self.background.wake()
        return knowledge_pb2.InheritSourcesResponse()

    def UpdateSource(
        self, request: knowledge_pb2.UpdateSourceRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.UpdateSourceResponse:
        own = source_id(name_of("id", request.id, self.settings))
        changes: dict[str, Any] = {"trust": None} if request.clear_trust else {}
        if request.HasField("trust"):
            if request.clear_trust:
                raise InvalidArgument("trust: cannot be both set and cleared")
            changes["trust"] = fraction_of("trust", request.trust)
        if request.HasField("origin"):
            changes["origin"] = text_of("origin", request.origin, self.settings, required=False)
        if request.HasField("date"):
            changes["date"] = time_of("date", request.date)
        with self.store.write(request.collection) as scope:
            if not stored_sources(scope, [own]):
                raise NotFound(f'id: there is no source "{request.id}"')
            settings = stored_settings(scope, [own]).get(own) or SourceSettings(own, request.id)
            put_settings(scope, [settings._replace(**changes)])
            refresh_stale(scope)
            (source,) = _messages(scope, listed_sources(scope, "", 1, [own]))
        self.background.wake()
        return knowledge_pb2.UpdateSourceResponse(source=source)


def _messages(scope: Scope, rows: Sequence[Row]) -> list[knowledge_pb2.Source]:
    origins = origin_names(scope, (row.origin_id for row in rows))
    sizes, settings = origin_sizes(scope, origins), stored_settings(scope, (row.id for row in rows))
    copies = unplaced_copies(scope, {row.text_id for row in rows if row.label})
    return [
        knowledge_pb2.Source(
            id=row.name,
            is_document=row.is_document,
            origin=origins[row.origin_id],
            date=row.date,
            trust=row.trust,
            trust_set_by_user=row.set_trust is not None,
            claim_count=row.claim_count,
            origin_source_count=sizes[row.origin_id],
            tied_copy_count=copies.get(row.text_id, 0) if row.label else 0,
            set_origin=settings[row.id].origin if row.id in settings else "",
            set_date=settings[row.id].date if row.id in settings else "",
            stated_date=row.stated_date,
        )
        for row in rows
    ]
