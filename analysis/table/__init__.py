"""Tables: one row for each thing, from example rows, a saved extractor, a list of names, or the pages alone."""
