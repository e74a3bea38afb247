"""Lists of any hashable items to scores, and the cut."""
