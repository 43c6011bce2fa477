"""Wires the KnowledgeTier service together."""

from pathlib import Path

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.servicer import KnowledgeServicer
from cocite_knowledge.settings import KnowledgeSettings
from cocite_runtime import metrics
from cocite_runtime.database import Database
from cocite_runtime.handlers import handlers_of
from cocite_runtime.serving import Service

MIGRATIONS = Path(__file__).parent / "migrations"


def build(settings: KnowledgeSettings) -> Service:
    database = Database.open("knowledge", settings, MIGRATIONS)
    servicer = KnowledgeServicer(settings, database)
    background = servicer.background
    metrics.watch_queue("knowledge", background.backlog)

    def close() -> None:
        background.close()
        database.close()

    handlers = handlers_of(knowledge_pb2.DESCRIPTOR.services_by_name["KnowledgeTierService"], servicer)
    return Service("knowledge", settings, handlers, loops=background.loops, check_ready=database.ping, close=close)
