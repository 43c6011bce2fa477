"""KnowledgeTierService, assembled from its groups of calls."""

from cocite_knowledge.calls.conflicts import ConflictCalls
from cocite_knowledge.calls.documents import DocumentCalls
from cocite_knowledge.calls.facts import FactCalls
from cocite_knowledge.calls.imports import ImportCalls
from cocite_knowledge.calls.inputs import InputCalls
from cocite_knowledge.calls.promotion import PromotionCalls
from cocite_knowledge.calls.sources import SourceCalls
from cocite_knowledge.comparing.servicer import ComparingCalls
from cocite_knowledge.judging import make_judge
from cocite_knowledge.judging.servicer import JudgingCalls
from cocite_knowledge.linking.servicer import LinkingCalls
from cocite_knowledge.matching.servicer import MatchingCalls
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.scope import Regime
from cocite_knowledge.work.background import Background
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
