"""The name under which migration 0001 knows the column type of a vector."""

from cocite_synthesis.search.vector_column import Embedding

__all__ = ["Embedding"]
