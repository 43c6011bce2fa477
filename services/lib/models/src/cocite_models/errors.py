"""What goes wrong with a local model."""

from cocite_runtime.errors import FailedPrecondition


class ModelUnavailable(FailedPrecondition):
    """A model could not be fetched, converted or loaded. The message says what to do about it."""
