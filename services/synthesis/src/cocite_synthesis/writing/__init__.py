"""Citations, and the words around them."""
