"""Answers from tables. `grammar`, `line_items` and `by_model` write a `query`; `engine` and `results` carry it out."""
