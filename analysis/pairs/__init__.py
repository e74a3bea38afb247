"""Finding the pairs that are worth clustering."""
