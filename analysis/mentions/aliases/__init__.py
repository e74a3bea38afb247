"""Which spellings are one entity, and which bearers of one spelling are not."""
