"""One parse of a page, and what a reader would see in it."""
