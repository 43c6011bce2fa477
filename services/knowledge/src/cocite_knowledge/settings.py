"""KnowledgeTier's settings. Each field is the variable COCITE_<FIELD>."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from cocite_knowledge.extraction.settings import ExtractionSettings
from cocite_knowledge.judging import JudgeSettings
from cocite_knowledge.matching.settings import MatchSettings
from cocite_knowledge.model.records import Strategy
from cocite_knowledge.weighing.policy import Policy
from cocite_models import ModelSettings
from cocite_runtime.cores import default_workers
from cocite_runtime.settings import SearchStoreSettings, ServerSettings, StorageSettings

_DEFAULT = Policy()


class KnowledgeSettings(
    ServerSettings,
    StorageSettings,
    SearchStoreSettings,
    ModelSettings,
    ExtractionSettings,
    JudgeSettings,
    MatchSettings,
):
    silver_origins: PositiveInt = _DEFAULT.silver_origins
    silver_confidence: float = Field(default=_DEFAULT.silver_confidence, ge=0, le=1)
    gold_origins: PositiveInt = _DEFAULT.gold_origins
    gold_confidence: float = Field(default=_DEFAULT.gold_confidence, ge=0, le=1)
    conflict_strategy: Literal["confidence", "sources", "recency", "manual"] = "confidence"
    # A rival with this share of the leader's weight keeps a conflict open.
    near_tie: float = Field(default=_DEFAULT.near_tie, gt=0, le=1)
    # Sources dated this close together speak of the same time.
    same_time_days: NonNegativeInt = _DEFAULT.same_time_days
    extraction_workers: NonNegativeInt = Field(default_factory=default_workers)

    @property
    def policy(self) -> Policy:
        return Policy(
            silver_origins=self.silver_origins,
            silver_confidence=self.silver_confidence,
            gold_origins=self.gold_origins,
            gold_confidence=self.gold_confidence,
            strategy=Strategy[self.conflict_strategy.upper()],
            near_tie=self.near_tie,
            same_time_days=self.same_time_days,
        )
