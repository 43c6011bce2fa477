"""How likely a proposal is to answer the question."""
