"""Results, evidence, reviews and errors: plain data that every layer may import."""
