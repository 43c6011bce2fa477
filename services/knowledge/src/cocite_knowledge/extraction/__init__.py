"""Claims from text. Importing this loads no model."""

from cocite_knowledge.extraction.extracted import CLEAR, DOUBTFUL, LIKELY, ExtractedClaim, Passage
from cocite_knowledge.extraction.extractor import Extractor, ParserExtractor

__all__ = ["CLEAR", "DOUBTFUL", "LIKELY", "ExtractedClaim", "Extractor", "ParserExtractor", "Passage"]
