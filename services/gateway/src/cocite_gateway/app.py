"""Wires the gateway together."""

from contextlib import AbstractContextManager
from pathlib import Path

from cocite.v1 import gateway_pb2
from cocite_gateway.access.gate import Gate
from cocite_gateway.access.key_calls import AccessCalls
from cocite_gateway.access.tenant_calls import TenantCalls
from cocite_gateway.archive.archive_calls import ArchiveCalls
from cocite_gateway.asking.corroboration_calls import CorroborationCalls
from cocite_gateway.asking.question_calls import AskCalls
from cocite_gateway.forwarding import forwarded
from cocite_gateway.ingestion.caveats import Caveats
from cocite_gateway.ingestion.document_calls import DocumentCalls
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import SURVEY, Peers
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.surveying.leading import LeadingCalls
from cocite_gateway.surveying.survey_calls import SurveyCalls
from cocite_gateway.tabular.import_calls import ImportCalls
from cocite_runtime import metrics
from cocite_runtime.database import Database
from cocite_runtime.handlers import handlers_of
from cocite_runtime.serving import Service


def build(settings: GatewaySettings) -> Service:
    database = Database.open("gateway", settings, Path(__file__).parent / "migrations")
    peers = Peers(settings)
    gate = Gate(settings, database)
    ingestion = Ingestion(settings, database, peers)
    metrics.watch_queue("documents", ingestion.queue.backlog)
    asking, documents = AskCalls(settings, peers), DocumentCalls(settings, peers, ingestion)
    surveys = SurveyCalls(settings, peers, asking.Ask, documents.ListDocuments)
    handlers = handlers_of(
        gateway_pb2.DESCRIPTOR.services_by_name["GatewayService"],
        LeadingCalls(asking, surveys),
        CorroborationCalls(settings, peers),
        documents,
        ImportCalls(settings, database, peers, ingestion),
        ArchiveCalls(settings, database, peers, ingestion),
        AccessCalls(settings, database, gate),
        TenantCalls(settings, database, gate, peers, ingestion),
    )
    handlers.update(handlers_of(SURVEY, surveys))
    handlers.update(forwarded(peers, database, ingestion))
    caveats = Caveats(settings, ingestion.store, peers)

    def close() -> None:
        ingestion.close()
        peers.close()
        database.close()

    def serve_http(target: str) -> AbstractContextManager[str]:
        from cocite_gateway.web.server import serving  # Embedded mode never pays for FastAPI.

        return serving(target, settings)

    return Service(
        "gateway",
        settings,
        {method: gate.guard(method, caveats.wrap(method, handler)) for method, handler in handlers.items()},
        loops=[ingestion.loop],
        check_ready=database.ping,
        close=close,
        serve_http=serve_http if settings.http else None,
        authenticate=gate.caller if settings.require_keys else None,
    )
