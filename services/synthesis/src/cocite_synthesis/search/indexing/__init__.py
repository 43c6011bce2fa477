"""Storing documents, and the background work on them."""
