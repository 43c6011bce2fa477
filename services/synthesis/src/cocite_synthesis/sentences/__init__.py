"""Ranking sentences and stretches of passages for a question."""
