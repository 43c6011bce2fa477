"""Wires the Synthesis service together."""

import logging
from pathlib import Path

from cocite.v1 import survey_pb2, synthesis_pb2
from cocite_models import local_models
from cocite_models.llm import language_model
from cocite_runtime import metrics
from cocite_runtime.database import Database
from cocite_runtime.handlers import handlers_of
from cocite_runtime.serving import Service
from cocite_synthesis.answering.writer import Writer
from cocite_synthesis.api.servicer import SynthesisServicer
from cocite_synthesis.api.survey_calls import SurveyCalls
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.settings import SynthesisSettings

_log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parent / "migrations"


def build(settings: SynthesisSettings) -> Service:
    if settings.notice:
        _log.warning(settings.notice)
    models = local_models(settings)
    llm = language_model(settings)
    writer = Writer(settings, models, llm)
    database = Database.open("synthesis", settings, MIGRATIONS)
    retrieval = Retrieval(settings, database, models, llm)
    metrics.watch_queue("indexing", retrieval.pending)

    def load_models() -> None:
        if settings.search_vectors:
            models.embedder.load()
        if settings.preload_models == "all":
            for model in (models.reranker, models.reader, models.entailment, models.checker):
                model.load()

    def close() -> None:
        retrieval.close()
        database.close()

    servicer = SynthesisServicer(settings, retrieval, writer, models)
    handlers = handlers_of(synthesis_pb2.DESCRIPTOR.services_by_name["SynthesisService"], servicer)
    surveys = SurveyCalls(settings, retrieval, models, llm)
    handlers |= handlers_of(survey_pb2.DESCRIPTOR.services_by_name["SurveyReadingService"], surveys)
    return Service(
        "synthesis",
        settings,
        handlers,
        loops=retrieval.loops,
        check_ready=database.ping,
        warm_up=load_models,
        close=close,
    )
