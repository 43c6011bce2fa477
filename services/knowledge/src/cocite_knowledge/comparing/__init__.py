"""How statements relate when their keys alone do not say: code first, then the entailment model for the wording."""

from cocite_knowledge.comparing.comparison import Comparison, Relationship, compare
from cocite_knowledge.comparing.predicates import likeness
from cocite_knowledge.comparing.verbalising import ALIKE

__all__ = ["ALIKE", "Comparison", "Relationship", "compare", "likeness"]
