"""Two tiers of retrieval: one summary for each document, and its passages."""
