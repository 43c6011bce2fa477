"""Scoring answers against the right ones that a user supplies."""
