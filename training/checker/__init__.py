"""Trains the adapter that turns the entailment model into the checker."""
