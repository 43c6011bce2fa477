"""The Python client of cocite."""
