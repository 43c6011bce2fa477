"""GatewayService, assembled from its groups of calls."""

from dataclasses import dataclass

from cocite_gateway.access.gate import Gate
from cocite_gateway.access.key_calls import AccessCalls
from cocite_gateway.archive.archive_calls import ArchiveCalls
from cocite_gateway.asking.question_calls import AskCalls
from cocite_gateway.ingestion.document_calls import DocumentCalls
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.tabular.import_calls import ImportCalls
from cocite_runtime.database import Database


@dataclass
class GatewayServicer(AskCalls, DocumentCalls, ImportCalls, ArchiveCalls, AccessCalls):
    settings: GatewaySettings
    database: Database
    peers: Peers
    gate: Gate
    ingestion: Ingestion
