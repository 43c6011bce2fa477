"""Reading and writing through a language model, and checking what it says."""
