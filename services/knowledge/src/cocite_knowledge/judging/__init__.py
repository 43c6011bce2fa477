"""Axioms, and the judge that holds facts to them before they can be Gold."""

from cocite_knowledge.judging.axioms import Axiom, JudgeError, Rule, Score, Scores
from cocite_knowledge.judging.format import parse_axioms
from cocite_knowledge.judging.judge import Judge, JudgeSettings, make_judge, summarize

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
