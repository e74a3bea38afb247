"""Pages that need a browser: telling them from the rest, and running their scripts."""
