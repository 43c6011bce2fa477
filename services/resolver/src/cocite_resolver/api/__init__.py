"""The servicer, and every conversion to and from protos."""
