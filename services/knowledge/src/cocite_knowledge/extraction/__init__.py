"""Claims from text. Importing this loads no model."""

from cocite_knowledge.extraction.extractor import Extractor, ParserExtractor
from cocite_knowledge.extraction.records import CLEAR, DOUBTFUL, LIKELY, ExtractedClaim, Passage

__all__ = ["CLEAR", "DOUBTFUL", "LIKELY", "ExtractedClaim", "Extractor", "ParserExtractor", "Passage"]
