"""Who may call what: API keys and tokens, their grants and their rate limits."""
