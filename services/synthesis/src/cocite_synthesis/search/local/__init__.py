"""Search of the service's own database."""
