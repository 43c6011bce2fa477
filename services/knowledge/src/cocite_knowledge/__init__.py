"""KnowledgeTier: turns claims into verified facts, and matches plans against them."""
