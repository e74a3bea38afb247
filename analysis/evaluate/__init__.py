"""Measures of a result against a gold file."""
