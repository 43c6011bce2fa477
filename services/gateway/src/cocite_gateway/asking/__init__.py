"""Answering a question: by the graph where it can, and by passages otherwise."""
