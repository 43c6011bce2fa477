"""Listing sources, and setting their origin, date and trust."""

from collections.abc import Sequence
from typing import Any

import grpc
import sqlalchemy as sa

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.base import Calls
from cocite_knowledge.api.fields import fraction_of, name_of, text_of, time_of
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.store import Scope
from cocite_knowledge.store.origins import origin_names
from cocite_knowledge.store.refresh import refresh_stale
from cocite_knowledge.store.rows import trust, with_settings
from cocite_knowledge.store.scope import Row
from cocite_knowledge.store.sources import SourceSettings, put_settings, stored_settings, stored_sources
from cocite_knowledge.store.tables import source_settings, sources
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument, NotFound
from cocite_runtime.paging import Page


class SourceCalls(Calls):
    def ListSources(
        self, request: knowledge_pb2.ListSourcesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.ListSourcesResponse:
        page = Page.of(request, self.settings)
        validation.within("ids", len(request.ids), self.settings, "max_page_size")
        with self.store.read(request.collection) as scope:
            query = _query(scope).where(sources.c.name > page.after).order_by(sources.c.name).limit(page.size + 1)
            if request.ids:
                query = query.where(sources.c.id.in_(list(map(source_id, request.ids))))
            rows, token = page.cut(scope.rows(query), lambda row: row.name)
            return knowledge_pb2.ListSourcesResponse(sources=_messages(scope, rows), next_page_token=token)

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
            (source,) = _messages(scope, scope.rows(_query(scope).where(sources.c.id == own)))
        self.background.wake()
        return knowledge_pb2.UpdateSourceResponse(source=source)


def _query(scope: Scope) -> sa.Select[*tuple[Any, ...]]:
    columns = (sources.c[name] for name in ("name", "is_document", "origin_id", "date", "claim_count"))
    return with_settings(scope, *columns, trust().label("trust"), source_settings.c.trust.label("set_trust"))


def _messages(scope: Scope, rows: Sequence[Row]) -> list[knowledge_pb2.Source]:
    origins = origin_names(scope, (row.origin_id for row in rows))
    return [
        knowledge_pb2.Source(
            id=row.name,
            is_document=row.is_document,
            origin=origins[row.origin_id],
            date=row.date,
            trust=row.trust,
            trust_set_by_user=row.set_trust is not None,
            claim_count=row.claim_count,
        )
        for row in rows
    ]
