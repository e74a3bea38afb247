"""Pairs from examples: the set expander, with a pair in the place of a name."""
