"""Where names stand in a page, and where two of them meet."""
