"""What goes wrong with a local model."""


class ModelUnavailable(RuntimeError):
    """A model could not be fetched, converted or loaded. The message says what to do about it."""
