"""Work that goes on between calls. What is left of it is in the database, so any replica can take it up."""
