"""Claims and aliases from spreadsheets' CSV and from JSON Lines."""
