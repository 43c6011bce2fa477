"""Export and restore: a collection's inputs as one zip file."""
