"""Writing an answer from retrieved passages, by quoting them or through a language model."""
