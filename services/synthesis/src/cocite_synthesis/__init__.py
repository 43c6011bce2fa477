"""Synthesis: retrieves passages, writes the answer and checks its citations."""
