"""Makes a sentence easier to parse, and repairs the parse."""
