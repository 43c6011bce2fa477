"""Tables: `spans` and `columns` square a grid, `structure` reads it, and `cutting` makes passages of it."""
