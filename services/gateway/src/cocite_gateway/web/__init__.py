"""The HTTP API and the review console: a thin layer over the gateway's own calls and keys."""
