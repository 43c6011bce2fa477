"""Wires the KnowledgeTier service together."""

from pathlib import Path

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.choice_call import ChoiceCalls
from cocite_knowledge.api.comparing_calls import ComparingCalls
from cocite_knowledge.api.conflict_calls import ConflictCalls
from cocite_knowledge.api.document_calls import DocumentCalls
from cocite_knowledge.api.fact_calls import FactCalls
from cocite_knowledge.api.import_calls import ImportCalls
from cocite_knowledge.api.input_calls import InputCalls
from cocite_knowledge.api.judging_calls import JudgingCalls
from cocite_knowledge.api.link_call import LinkingCalls
from cocite_knowledge.api.match_call import MatchingCalls
from cocite_knowledge.api.name_calls import NameCalls
from cocite_knowledge.api.promotion_calls import PromotionCalls
from cocite_knowledge.api.source_calls import SourceCalls
from cocite_knowledge.api.weigh_call import WeighingCalls
from cocite_knowledge.comparing.question_sorts import QuestionSorter
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.judging import make_judge
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.scope import Regime
from cocite_models import local_models
from cocite_runtime import metrics
from cocite_runtime.database import Database
from cocite_runtime.handlers import handlers_of
from cocite_runtime.serving import Service

MIGRATIONS = Path(__file__).parent / "migrations"


def build(settings: KnowledgeSettings) -> Service:
    database = Database.open("knowledge", settings, MIGRATIONS)
    models = local_models(settings)
    judge = make_judge(settings, models)
    store = Store(database, Regime(settings.policy, judge.name, settings.judge_pass_score))
    background = Background(settings, store, models, judge)
    metrics.watch_queue("knowledge", background.backlog)

    def load_models() -> None:
        models.embedder.load()
        models.entailment.load()
        if settings.extraction_workers and settings.extractor == "parser":
            models.parser()

    def close() -> None:
        background.close()
        database.close()

    handlers = handlers_of(
        knowledge_pb2.DESCRIPTOR.services_by_name["KnowledgeTierService"],
        DocumentCalls(settings, store, background),
        ImportCalls(settings, store, background),
        InputCalls(settings, store, background),
        SourceCalls(settings, store, background),
        NameCalls(settings, store, background),
        FactCalls(settings, store),
        PromotionCalls(settings, store, models, background),
        ConflictCalls(settings, store, background),
        ComparingCalls(settings, store, models),
        JudgingCalls(settings, store, judge),
        LinkingCalls(settings, store, models, background),
        MatchingCalls(settings, store),
        WeighingCalls(settings, store, QuestionSorter(models)),
        ChoiceCalls(settings, store),
    )
    return Service(
        "knowledge",
        settings,
        handlers,
        loops=background.loops,
        check_ready=database.ping,
        warm_up=load_models,
        close=close,
    )
