"""The `cocite` command."""
