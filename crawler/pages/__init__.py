"""One page, from its address to its record."""
