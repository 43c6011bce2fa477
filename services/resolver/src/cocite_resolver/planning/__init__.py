"""Turns a question and its mentions into a query plan, with a small grammar and no model."""
