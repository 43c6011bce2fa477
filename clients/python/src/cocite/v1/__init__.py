"""The generated messages and stubs of the cocite.v1 API."""
