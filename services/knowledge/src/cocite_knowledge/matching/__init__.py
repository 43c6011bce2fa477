"""Runs a query plan on the indexes of the store."""
