"""Questions about a whole collection."""
