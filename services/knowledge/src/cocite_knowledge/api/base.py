"""What every group of calls has to work with."""

from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.judging import Judge
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_models import LocalModels


class Calls:
    settings: KnowledgeSettings
    store: Store
    models: LocalModels
    judge: Judge
    background: Background
