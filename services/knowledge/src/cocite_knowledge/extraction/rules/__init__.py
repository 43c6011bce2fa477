"""Extraction by rules over a dependency parse. `pipeline` has the steps in order."""
