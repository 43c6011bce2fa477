"""Passages, questions and answers, as every layer of Synthesis sees them."""
