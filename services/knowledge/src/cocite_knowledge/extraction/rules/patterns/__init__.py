"""The constructions that state a claim, one to a module."""
