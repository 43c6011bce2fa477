"""Fits the scorer."""
