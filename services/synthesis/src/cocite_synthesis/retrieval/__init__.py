"""Holds only what migration 0001 imports, as a released migration is never edited."""
