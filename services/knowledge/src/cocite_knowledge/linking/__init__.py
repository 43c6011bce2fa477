"""Finds the entities and relations that a question mentions."""
