"""Words a graph answer by template, with no model."""

from cocite_synthesis.wording.templates import word_result

__all__ = ["word_result"]
