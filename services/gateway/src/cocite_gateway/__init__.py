"""The gateway: the public API, which composes the three services for each request."""
