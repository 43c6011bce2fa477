"""Every call of the API, by subject. See `cocite._operations` for how one method serves both clients."""
