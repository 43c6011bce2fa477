"""Whether evidence supports a claim, and what becomes of a generated sentence that it does not."""
