"""Axioms, and the judge that holds facts to them before they can be Gold."""

from cocite_knowledge.judging.judge import Judge, JudgeSettings, make_judge, summarize
from cocite_knowledge.model.axioms import Axiom, JudgeError, Rule, Score, Scores
from cocite_knowledge.model.axioms_file import parse_axioms

__all__ = [
    "Axiom",
    "Judge",
    "JudgeError",
    "JudgeSettings",
    "Rule",
    "Score",
    "Scores",
    "make_judge",
    "parse_axioms",
    "summarize",
]
