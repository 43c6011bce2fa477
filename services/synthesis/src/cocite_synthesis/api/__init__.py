"""The gRPC calls, and every conversion to and from their messages."""
