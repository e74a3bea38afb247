"""From a category's name to its members, and from members to a name."""
