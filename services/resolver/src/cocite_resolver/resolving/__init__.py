"""Reduces events to the answer that a plan asks for. The order of the input never matters."""
