"""Records, ids, keys, aliases, axioms and the vocabulary: what every other layer speaks in."""
