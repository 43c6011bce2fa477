"""Answers from tables: `request` reads the question, `cells` finds what it names, and `arithmetic` works on that."""
