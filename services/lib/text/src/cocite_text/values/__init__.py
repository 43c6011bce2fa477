"""Dates, times, amounts and lists of people, and whether two texts give the same value."""
