"""Candidates grouped by value, and held against what KnowledgeTier knows."""
