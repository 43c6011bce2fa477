"""Readers turn a file's bytes into metadata and anchored passages. Nothing here knows gRPC or SQL."""
