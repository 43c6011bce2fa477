"""The judge: rules in code, and every other axiom by the best model that is set."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from pydantic import Field, PositiveFloat

from cocite_knowledge.judging import rule_checks
from cocite_knowledge.judging.entailment import EntailmentJudge
from cocite_knowledge.judging.language_model import LanguageModelJudge
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.axioms import Axiom, JudgeError, Score, Scores
from cocite_knowledge.model.records import Statement
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_models import LocalModels
from cocite_models.llm import LanguageModelSettings, language_model

_NO_ALIASES = Aliases()


class JudgeSettings(LanguageModelSettings):
    judge_pass_score: float = Field(default=0.7, gt=0, le=1, description="What every relevant axiom must reach.")
    judge_seconds_a_fact: PositiveFloat = Field(default=5, description="How long a language model may take.")


class StatementJudge(Protocol):
    name: str

    def judge(
        self, statements: Sequence[Statement], axioms: Sequence[Axiom], vocabulary: Vocabulary
    ) -> list[Scores | JudgeError]: ...


class Judge:
    def __init__(self, statements: StatementJudge) -> None:
        self._statements = statements
        self.name = f"rules and {statements.name}"

    def judge(
        self,
        statements: Sequence[Statement],
        axioms: Sequence[Axiom],
        vocabulary: Vocabulary,
        aliases: Aliases = _NO_ALIASES,
    ) -> list[Scores | JudgeError]:
        """For each statement, the scores of the enabled axioms that concern it, or why there are none yet.

        No model is loaded or called if every axiom has a rule.
        """
        worded = [axiom for axiom in axioms if axiom.enabled and not axiom.rule]
        outcomes = self._statements.judge(statements, worded, vocabulary) if worded else [{} for _ in statements]
        for statement, scores in zip(statements, outcomes, strict=True):
            for axiom in axioms:
                if isinstance(scores, JudgeError) or not (axiom.enabled and axiom.rule):
                    continue
                if score := rule_checks.check(axiom.rule, statement, vocabulary, aliases):
                    scores[axiom.id] = score
        return outcomes


def make_judge(settings: JudgeSettings, models: LocalModels) -> Judge:
    """Loads nothing."""
    model = language_model(settings)
    return Judge(LanguageModelJudge(model, settings.judge_seconds_a_fact) if model else EntailmentJudge(models))


def summarize(scores: Mapping[str, Score], axioms: Sequence[Axiom], pass_score: float) -> tuple[bool, str]:
    """Whether the scores are a pass, and why: by the axioms that fail it, or else by all that concern it."""
    if not any(axiom.enabled for axiom in axioms):
        return False, "there are no axioms to judge by"
    concerned = [axiom.id for axiom in axioms if axiom.id in scores]
    failed = [axiom_id for axiom_id in concerned if scores[axiom_id].value < pass_score]
    reasoning = "; ".join(f"{axiom_id}: {scores[axiom_id].reasoning}" for axiom_id in failed or concerned)
    return not failed, reasoning or "no axiom concerns it"
