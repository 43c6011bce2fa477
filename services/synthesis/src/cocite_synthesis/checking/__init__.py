"""Whether evidence supports a statement."""
