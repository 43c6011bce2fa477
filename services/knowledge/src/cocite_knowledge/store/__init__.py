"""Reading and writing KnowledgeTier's tables."""

from cocite_knowledge.store.collections import Store
from cocite_knowledge.store.scope import Scope

__all__ = ["Scope", "Store"]
