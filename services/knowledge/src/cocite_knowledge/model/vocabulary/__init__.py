"""A collection's relations, and the folding of any predicate to one of them. Loads no model."""

from cocite_knowledge.model.vocabulary.lexicon import Folded, Vocabulary
from cocite_knowledge.model.vocabulary.relations import EntityType, Part, Relation, ValueType
from cocite_knowledge.model.vocabulary.vocabulary_file import VocabularyError, general_vocabulary, parse_vocabulary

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
