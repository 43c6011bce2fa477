"""From claims to facts, conflicts, tiers and trust. Everything here is pure, and ignores the order of its input."""
