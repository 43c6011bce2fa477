"""Who may call what: API keys, their grants and their rate limits."""
