"""A collection's relations, and the folding of any predicate to one of them. Loads no model."""

from cocite_knowledge.vocabulary.format import VocabularyError, general_vocabulary, parse_vocabulary
from cocite_knowledge.vocabulary.lexicon import Folded, Vocabulary
from cocite_knowledge.vocabulary.relations import EntityType, Part, Relation, ValueType

__all__ = [
    "EntityType",
    "Folded",
    "Part",
    "Relation",
    "ValueType",
    "Vocabulary",
    "VocabularyError",
    "general_vocabulary",
    "parse_vocabulary",
]
