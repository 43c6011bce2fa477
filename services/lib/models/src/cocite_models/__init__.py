"""Local models, and clients for language models."""
