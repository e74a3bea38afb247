"""The page store, its index, import and export."""
