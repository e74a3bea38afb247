"""Pages that share a template, and wrappers that read the same place on each of them."""
