"""KnowledgeTierService, assembled from its groups of calls."""

from cocite_knowledge.api.comparing_calls import ComparingCalls
from cocite_knowledge.api.conflict_calls import ConflictCalls
from cocite_knowledge.api.document_calls import DocumentCalls
from cocite_knowledge.api.fact_calls import FactCalls
from cocite_knowledge.api.import_calls import ImportCalls
from cocite_knowledge.api.input_calls import InputCalls
from cocite_knowledge.api.judging_calls import JudgingCalls
from cocite_knowledge.api.link_call import LinkingCalls
from cocite_knowledge.api.match_call import MatchingCalls
from cocite_knowledge.api.promotion_calls import PromotionCalls
from cocite_knowledge.api.source_calls import SourceCalls
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.judging import make_judge
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.scope import Regime
from cocite_models import local_models
from cocite_runtime.database import Database


class KnowledgeServicer(
    DocumentCalls,
    ImportCalls,
    InputCalls,
    SourceCalls,
    FactCalls,
    PromotionCalls,
    ConflictCalls,
    ComparingCalls,
    JudgingCalls,
    LinkingCalls,
    MatchingCalls,
):
    def __init__(self, settings: KnowledgeSettings, database: Database) -> None:
        self.settings = settings
        self.models = local_models(settings)
        self.judge = make_judge(settings, self.models)
        self.store = Store(database, Regime(settings.policy, self.judge.name, settings.judge_pass_score))
        self.background = Background(settings, self.store, self.models, self.judge)
